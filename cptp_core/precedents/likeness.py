"""How far apart two defendants' amounts and circumstances are."""

from math import log1p

from cptp_core.judgment.facts import Factor, Measure, Profile
from cptp_core.law.thresholds import heroin_equivalent

# Roughly how much each difference moves the logarithm of a term. Chosen on the validation judgments.
MEASURE_WEIGHTS = {
    Measure.MONEY: 0.22,
    Measure.DRUG: 0.28,
    Measure.BLOOD_ALCOHOL: 1.0,
    Measure.DEATHS: 1.2,
    Measure.SERIOUS_INJURIES: 0.9,
    Measure.MINOR_INJURIES: 0.3,
    Measure.SLIGHT_INJURIES: 0.05,
    Measure.TIMES: 0.2,
    Measure.QUANTITY: 0.3,
}
_FACTOR_WEIGHTS = {
    Factor.FLIGHT: 0.5,
    Factor.ACCESSORY: 0.3,
    Factor.ATTEMPT: 0.2,
    Factor.MINOR: 0.3,
    Factor.SURRENDER: 0.12,
    Factor.RECIDIVISM: 0.12,
    Factor.FORGIVENESS: 0.1,
    Factor.EXCESSIVE_DEFENCE: 0.4,
    Factor.DISCONTINUATION: 0.4,
    Factor.PREPARATION: 0.4,
    Factor.COERCED: 0.4,
    Factor.MAJOR_MERIT: 0.3,
}
_OTHER_FACTOR = 0.02
_SIZES = (Measure.MONEY, Measure.DRUG, Measure.BLOOD_ALCOHOL, Measure.QUANTITY)  # unknown when absent
_UNKNOWN = 0.25
_CLOSE = 1.35
_STEPS = 4  # to a unit of the logarithm, in the index
_REACH = 1.5  # the difference in the logarithm at which amounts stop counting as close


def level(profile: Profile, measure: Measure) -> float | None:
    """On a logarithmic scale, with drugs as their equivalent in heroin."""
    amount = profile.amounts.get(measure)
    if amount is None:
        return None if measure in _SIZES else float(measure is Measure.TIMES) * log1p(1)
    return log1p(measure is Measure.DRUG and heroin_equivalent(amount) or amount.value)


def factor_weight(factor: Factor) -> float:
    return _FACTOR_WEIGHTS.get(factor, _OTHER_FACTOR)


def distance(one: Profile, other: Profile) -> float:
    total = sum(map(factor_weight, sorted(one.factors ^ other.factors)))
    for measure in sorted(one.amounts.keys() | other.amounts.keys()):
        a, b = level(one, measure), level(other, measure)
        total += _UNKNOWN if a is None or b is None else MEASURE_WEIGHTS[measure] * abs(a - b)
    return total


def are_close(one: Profile, other: Profile, measure: Measure) -> bool:
    """Sizes within about a third of each other, and counts that are equal. Both profiles have the measure."""
    a, b = one.amounts[measure], other.amounts[measure]
    if measure not in _SIZES:
        return a.value == b.value and (a.detail == b.detail or not a.detail or not b.detail)
    alike = a.detail == b.detail or measure in (Measure.MONEY, Measure.BLOOD_ALCOHOL)
    return alike and max(a.value, b.value) <= _CLOSE * min(a.value, b.value)


def traits(profile: Profile) -> list[str]:
    """Terms for the index."""
    steps = [f"{measure}:{_step(profile, measure)}" for measure in profile.amounts]
    return [*steps, *profile.factors, _outline(profile)]


def wanted_traits(profile: Profile) -> dict[str, float]:
    """Terms whose weights add up to about how close a case is, so that the engine can shortlist."""
    wanted = {str(factor): factor_weight(factor) for factor in sorted(profile.factors)} | {
        _outline(profile): 0.4
    }
    reach = int(_REACH * _STEPS)
    for measure in profile.amounts:
        for offset in range(1 - reach, reach):
            weight = MEASURE_WEIGHTS[measure] * (reach - abs(offset)) / _STEPS
            wanted[f"{measure}:{_step(profile, measure) + offset}"] = weight
    return wanted


def _step(profile: Profile, measure: Measure) -> int:
    return round((level(profile, measure) or 0) * _STEPS)


def _outline(profile: Profile) -> str:
    """The weighty things that a case has, and so also those that it lacks."""
    measures = [measure for measure in profile.amounts if MEASURE_WEIGHTS[measure] > 0.2]
    return "outline:" + "+".join(
        sorted([*measures, *(f for f in profile.factors if factor_weight(f) >= 0.2)])
    )
