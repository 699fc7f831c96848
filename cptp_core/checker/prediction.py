"""The checker's best figure for every charge of a record, as researchers and benchmarks ask for it."""

from dataclasses import dataclass

from cptp_core.checker.assessment import Assessment, assess
from cptp_core.checker.estimate import Painting
from cptp_core.checker.metrics import BENCHMARK_CAP, total_term
from cptp_core.checker.model import Checker
from cptp_core.checker.painting import paint
from cptp_core.checker.records import BlindCase
from cptp_core.checker.vocabulary import Words
from cptp_core.judgment.facts import Profile


@dataclass(frozen=True, slots=True)
class ChargePrediction:
    name: str
    months: int
    low: int
    high: int
    supported: bool  # false where a review would abstain
    assessment: Assessment
    words: Words
    profile: Profile

    @property
    def painting(self) -> Painting:
        return paint(self.words, self.assessment.answer.gates, self.profile)


@dataclass(frozen=True, slots=True)
class Prediction:
    charges: tuple[ChargePrediction, ...]

    @property
    def total_months(self) -> int:
        return total_term([charge.months for charge in self.charges], BENCHMARK_CAP)


def predict_case(checker: Checker, case: BlindCase) -> Prediction:
    words = checker.vocabulary.encode(case.facts)
    charges = []
    for name, profile in case.charges:
        assessment = assess(checker, words, case.facts.period, name, profile)
        estimate, supported = assessment.answer.estimate, assessment.unsupported is None
        charges.append(
            ChargePrediction(
                name, estimate.months, estimate.low, estimate.high, supported, assessment, words, profile
            )
        )
    return Prediction(tuple(charges))
