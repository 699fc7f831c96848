"""The checker's reasons for doubting itself on one charge."""

from cptp_core.checker.card import Card
from cptp_core.checker.inputs import MEASURES, Period, law_of, magnitude
from cptp_core.checker.model import MOST_WORDS
from cptp_core.checker.vocabulary import Words
from cptp_core.judgment.facts import Profile
from cptp_core.messages import Message, message

FEWEST_CASES = 20
FEWEST_UNDER_ONE_LAW = 10
FEWEST_WORDS = 8


def why_unsupported(card: Card, words: Words, period: Period, charge: str) -> Message | None:
    """Why a review must not rely on its answer."""
    experience = card.charges.get(charge)
    if experience is None or experience.cases < FEWEST_CASES:
        return message(
            "checker.rare-charge", cases=experience.cases if experience else 0, fewest=FEWEST_CASES
        )
    if len(words.ids) < FEWEST_WORDS:
        return message("checker.no-facts")
    if len(words.ids) > MOST_WORDS:
        return message("checker.too-long", limit=MOST_WORDS)
    if all(
        experience.periods.get(law_of(charge, day), 0) < FEWEST_UNDER_ONE_LAW
        for day in (period.earliest, period.latest)
    ):
        return message("checker.law-changed")
    return None


def cautions_for(card: Card, words: Words, charge: str, profile: Profile) -> tuple[Message, ...]:
    largest = card.charges[charge].largest
    cautions = [
        message("checker.beyond-data", measure=message(f"facts.{measure}"))
        for measure in MEASURES
        if measure in largest and magnitude(profile, measure) > largest[measure]
    ]
    if words.known < card.least_known:
        cautions.append(message("checker.unfamiliar"))
    return tuple(cautions)
