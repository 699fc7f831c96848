"""The checker's best figure for every charge of a record, as researchers and benchmarks ask for it."""

from dataclasses import dataclass, field
from functools import cache

from cptp_core.checker.doubts import why_unsupported
from cptp_core.checker.estimate import Estimate, Painting
from cptp_core.checker.inputs import inputs_of
from cptp_core.checker.metrics import BENCHMARK_CAP, total_term
from cptp_core.checker.model import Answer, Checker
from cptp_core.checker.painting import paint
from cptp_core.checker.records import BlindCase
from cptp_core.checker.vocabulary import Words
from cptp_core.judgment.facts import Profile
from cptp_core.messages import Message


@dataclass(frozen=True, slots=True)
class ChargePrediction:
    name: str
    estimate: Estimate
    unsupported: Message | None  # why a review would abstain
    answer: Answer = field(repr=False)
    words: Words = field(repr=False)
    profile: Profile = field(repr=False)

    @property
    def months(self) -> int:
        return self.estimate.months

    @property
    def low(self) -> int:
        return self.estimate.low

    @property
    def high(self) -> int:
        return self.estimate.high

    @property
    def supported(self) -> bool:
        return self.unsupported is None

    @property
    def painting(self) -> Painting:
        return paint(self.words, self.answer.gates, self.profile)


@dataclass(frozen=True, slots=True)
class Prediction:
    charges: tuple[ChargePrediction, ...]

    @property
    def total_months(self) -> int:
        return total_term([charge.months for charge in self.charges], BENCHMARK_CAP)


def predict_case(checker: Checker, case: BlindCase) -> Prediction:
    encode, period = cache(checker.vocabulary.encode), case.facts.period

    def predict(name: str, profile: Profile) -> ChargePrediction:
        words = encode(case.facts.for_charge(name))
        answer = checker.answer(words, name, inputs_of(name, profile, period))
        unsupported = why_unsupported(checker.card, words, period, name)
        return ChargePrediction(name, checker.estimate(answer, name), unsupported, answer, words, profile)

    return Prediction(tuple(predict(*charge) for charge in case.charges))
