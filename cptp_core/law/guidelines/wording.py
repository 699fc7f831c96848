"""The guideline's results in words for people."""

from collections.abc import Iterable

from cptp_core.judgment.facts import Factor
from cptp_core.judgment.terms import Duration, describe
from cptp_core.law.bands import Band
from cptp_core.law.guidelines.model import Guideline, Range
from cptp_core.law.wording import joined
from cptp_core.messages import Message, message


def describe_guideline(guideline: Guideline) -> Message:
    """The range in one line, or why there is none."""
    if guideline.months is None:
        return guideline.notes[0]
    code = "guidelines.range-for-reference" if guideline.reference_only else "guidelines.range"
    return message(code, range=describe_range(guideline.months))


def describe_bands(bands: Iterable[Band]) -> Message:
    first, *others = (joined([band]) for band in bands)
    for other in others:
        first = message("guidelines.or-band", first=first, second=other)
    return first


def describe_range(months: Range) -> Message:
    """To the day, so that a step's arithmetic can be followed."""
    low, high = (describe(Duration(*divmod(round(each * 30), 30))) for each in months)
    return low if low == high else message("guidelines.between", low=low, high=high)


def circumstance_name(name: str) -> Message:
    return message(f"facts.{name}" if name in set(Factor) else f"guidelines.{name}")
