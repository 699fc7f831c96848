"""The value at which a reviewer fixes a step, as typed."""

from cptp_core.errors import CptpError
from cptp_core.judgment.terms import parse_duration
from cptp_core.law.guidelines.model import Step
from cptp_core.law.guidelines.wording import describe_range
from cptp_core.messages import message
from cptp_core.text.clean import normalise
from cptp_core.text.patterns import lazy

_PERCENT = lazy(r"([-+]?)(\d{1,3}(?:\.\d{1,2})?)%?")
_SIGNS = str.maketrans("−–—减增加", "----++")


def parse_fixed(step: Step, typed: str) -> float | None:
    """None for nothing. A bare percentage goes the step's own way: 30 for a surrender is −30."""
    if not (words := normalise(typed)) or not step.allowed:
        return None
    low, high = step.allowed
    value, allowed = None, message("guidelines.between", low=f"{low:+g}%", high=f"{high:+g}%")
    if not step.in_percent:
        value, allowed = parse_duration(words).in_months, describe_range(step.allowed)
    elif found := _PERCENT.fullmatch(words.translate(_SIGNS)):
        value = float((found[1] or "-" * (high <= 0)) + found[2])
    if value is None or not low <= value <= high:
        raise CptpError("guidelines.not-allowed", typed=words[:20], range=allowed)
    return value
