"""Whose record is sealed."""

from cptp_core.judgment.facts import Factor, Stance
from cptp_core.judgment.model import Judgment
from cptp_core.judgment.sections import words_of
from cptp_core.text.patterns import lazy

_CLOSED_TRIAL = lazy(
    "未成年[^。]{0,20}不公开|封存(?:犯罪)?记录|犯罪记录[^。]{0,6}封存|被告人[^。]{0,12}(?:系|为|是)未成年人"
)


def is_sealed(judgment: Judgment) -> bool:
    """Whether a defendant may have been under 18 at the offence (Criminal Procedure Law art. 286).

    The article seals sentences of up to five years. This seals any, as a draft's term can still change.
    """
    ages = (person.age_at_offence for person in judgment.defendants)
    stances = (found.stance for found in judgment.circumstances if found.factor is Factor.MINOR)
    return (
        any(age is not None and age < 18 for age in ages)
        or any(stance is not Stance.REJECTED for stance in stances)
        or bool(_CLOSED_TRIAL.search(words_of(judgment.text, judgment.sections.parties)))
    )
