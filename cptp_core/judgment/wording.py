"""An amount in words for people."""

from cptp_core.judgment.facts import Amount, Measure
from cptp_core.messages import Message, message

_GRADES = {"一级": 1, "二级": 2}


def describe_amount(amount: Amount) -> Message:
    """Such as 3,200元, 甲基苯丙胺12.6克 or 轻伤二级1人. A figure that we worked out says so."""
    value = f"{amount.value:,.12g}"
    if amount.measure is Measure.QUANTITY:
        words = message(f"facts.in-{amount.detail}", value=value)
    elif amount.measure is Measure.DRUG and amount.detail:
        words = message("facts.in-named-drug", value=value, kind=amount.detail)
    elif amount.detail in _GRADES:
        words = message(f"facts.in-{amount.measure}-{_GRADES[amount.detail]}", value=value)
    else:
        words = message(f"facts.in-{amount.measure}", value=value)
    if amount.approximate:
        words = message("facts.about", amount=words)
    if amount.inferred or amount.summed:
        words = message("facts.inferred" if amount.inferred else "facts.summed", amount=words)
    return words
