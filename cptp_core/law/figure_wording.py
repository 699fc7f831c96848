"""Where a figure stands among its thresholds, in words for people."""

from cptp_core.judgment.facts import Amount, Measure, Profile
from cptp_core.judgment.wording import describe_amount
from cptp_core.law.thresholds import Threshold
from cptp_core.law.wording import joined
from cptp_core.messages import Message, message


def describe_standing(profile: Profile, measure: Measure, value: float, scale: list[Threshold]) -> Message:
    """The last threshold that the value has come to, and the next. `value` is on the scale."""
    passed = [each for each in scale if value >= each.lowest]
    standings = [_standing(measure, value, each) for each in (*passed[-1:], *scale[len(passed) :][:1])]
    words = standings[0]
    if len(standings) > 1:
        words = message("guidelines.then", first=words, second=standings[1])
    return message("guidelines.standing", figure=_figure(profile, measure, value), standing=words)


def _figure(profile: Profile, measure: Measure, value: float) -> Message:
    amount = profile.amounts[measure]
    if measure is not Measure.DRUG or (value == amount.value and not profile.other_drugs):
        return describe_amount(amount)
    drugs = joined(map(describe_amount, (amount, *profile.other_drugs)))
    return message("guidelines.as-heroin", drugs=drugs, weight=describe_amount(Amount(measure, value)))


def _standing(measure: Measure, value: float, threshold: Threshold) -> Message:
    start, highest = (describe_amount(Amount(measure, end)) for end in (threshold.lowest, threshold.highest))
    if threshold.lowest < threshold.highest:
        start = message("guidelines.between", low=start, high=highest)
    elif threshold.provincial:
        start = message("guidelines.own-figure", figure=start)
    if value < threshold.lowest:
        code = "below"
    elif value < threshold.highest:
        code = "within-provincial" if threshold.provincial else "within"
    elif threshold.may:
        code = "may-reach"
    else:
        code = "is-case-of" if threshold.highest == 1 else "reaches"
    return message(f"guidelines.{code}", term=threshold.term, start=start)
