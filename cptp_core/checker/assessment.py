"""The checker's opinion on one charge, with its reasons for doubting itself."""

from dataclasses import dataclass

from cptp_core.checker.inputs import MEASURES, Period, inputs_of, law_of, magnitude
from cptp_core.checker.model import Answer, Checker
from cptp_core.checker.vocabulary import Words
from cptp_core.judgment.facts import Profile
from cptp_core.messages import Message, message

FEWEST_CASES = 20
FEWEST_UNDER_ONE_LAW = 10
FEWEST_WORDS = 8


@dataclass(frozen=True, slots=True)
class Assessment:
    answer: Answer
    unsupported: Message | None  # why a review must not rely on the answer
    cautions: tuple[Message, ...]


def assess(checker: Checker, words: Words, period: Period, charge: str, profile: Profile) -> Assessment:
    answer = checker.answer(words, charge, inputs_of(charge, profile, period))
    unsupported = _unsupported(checker, words, period, charge)
    return Assessment(answer, unsupported, () if unsupported else _cautions(checker, words, charge, profile))


def _unsupported(checker: Checker, words: Words, period: Period, charge: str) -> Message | None:
    experience = checker.card.charges.get(charge)
    if experience is None or experience.cases < FEWEST_CASES:
        return message(
            "checker.rare-charge", cases=experience.cases if experience else 0, fewest=FEWEST_CASES
        )
    if len(words.ids) < FEWEST_WORDS:
        return message("checker.no-facts")
    if all(
        experience.periods.get(law_of(charge, day), 0) < FEWEST_UNDER_ONE_LAW
        for day in (period.earliest, period.latest)
    ):
        return message("checker.law-changed")
    return None


def _cautions(checker: Checker, words: Words, charge: str, profile: Profile) -> tuple[Message, ...]:
    largest = checker.card.charges[charge].largest
    cautions = [
        message("checker.beyond-data", measure=message(f"facts.{measure}"))
        for measure in MEASURES
        if measure in largest and magnitude(profile, measure) > largest[measure]
    ]
    if words.known < checker.card.least_known:
        cautions.append(message("checker.unfamiliar"))
    return tuple(cautions)
