"""Whose record is sealed."""

from cptp_core.judgment.facts import Factor, Stance
from cptp_core.judgment.model import Judgment


def is_sealed(judgment: Judgment) -> bool:
    """Whether a defendant may have been under 18 at the offence (Criminal Procedure Law art. 286).

    The article seals sentences of up to five years. This seals any, as a draft's term can still change.
    """
    ages = (person.age_at_offence for person in judgment.defendants)
    return any(age is not None and age < 18 for age in ages) or any(
        found.factor is Factor.MINOR and found.stance is not Stance.REJECTED
        for found in judgment.circumstances
    )
