"""What reaches the estimate beside the text: amounts, circumstances, and the law of the case's period."""

import math
from bisect import bisect
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.metrics import LONGEST_TERM
from cptp_core.judgment.facts import Amount, Factor, Measure, Money, Profile
from cptp_core.law.bands import bands_of
from cptp_core.law.thresholds import heroin_equivalent, scales_of

# These tables fix the layout of a network's inputs: changing one changes the model folder's format.
MEASURES = (
    Measure.MONEY,
    Measure.DRUG,
    Measure.BLOOD_ALCOHOL,
    Measure.DEATHS,
    Measure.SERIOUS_INJURIES,
    Measure.MINOR_INJURIES,
    Measure.SLIGHT_INJURIES,
    Measure.TIMES,
    Measure.QUANTITY,
)
_F = Factor
# Each input is on when any of its factors is, so a stronger factor never switches a weaker one off.
_LIGHTER = (
    {_F.SURRENDER},
    {_F.SURRENDER, _F.CONFESSION},
    {_F.SURRENDER, _F.CONFESSION, _F.COURT_ADMISSION, _F.PLEA},
    {_F.PLEA},
    {_F.MERIT, _F.MAJOR_MERIT},
    {_F.MAJOR_MERIT},
    {_F.RESTITUTION},
    {_F.COMPENSATION, _F.RECONCILIATION},
    {_F.FORGIVENESS, _F.RECONCILIATION},
    {_F.RECONCILIATION},
    {_F.ACCESSORY, _F.COERCED},
    {_F.ATTEMPT, _F.PREPARATION, _F.DISCONTINUATION},
    {_F.MINOR},
    {_F.ELDERLY, _F.DEAF_OR_BLIND, _F.DIMINISHED_CAPACITY},
    {_F.EXCESSIVE_DEFENCE},
    {_F.VICTIM_FAULT, _F.EXCESSIVE_DEFENCE},
    # The statute allows a lower band for any of these.
    {_F.SURRENDER, _F.MERIT, _F.MAJOR_MERIT, _F.ACCESSORY, _F.COERCED, _F.ATTEMPT, _F.PREPARATION}
    | {
        _F.DISCONTINUATION,
        _F.MINOR,
        _F.ELDERLY,
        _F.DEAF_OR_BLIND,
        _F.DIMINISHED_CAPACITY,
        _F.EXCESSIVE_DEFENCE,
    },
)
_HEAVIER = (
    {_F.RECIDIVISM},
    {_F.DRUG_RECIDIVISM},
    {_F.RECIDIVISM, _F.DRUG_RECIDIVISM, _F.PRIOR_RECORD},
    {_F.PRINCIPAL, _F.RINGLEADER},
    {_F.RINGLEADER},
    {_F.FLIGHT},
    {_F.UNDER_SENTENCE},
    {_F.HOME_ENTRY},
    {_F.WEAPON},
    {_F.PICKPOCKETING},
    {_F.CHILD_VICTIM},
    {_F.GANG_RAPE},
    {_F.SOLICITED},
    {_F.TELECOM},
    {_F.FULL_FAULT},
)
_GRADED = (Measure.SERIOUS_INJURIES, Measure.MINOR_INJURIES)
_MONEY_KINDS = (Money.LOSS, Money.TAX, Money.TURNOVER, Money.STAKES, Money.GAIN)
_BAND_CLASSES = (24, 84, 150)  # a threshold's slot goes by the months at which its band starts
# Amendment IX rewrote the penalties for corruption late in 2015; new thresholds followed in 2016 and 2018.
_TURNS = (date(2014, 7, 1), date(2015, 3, 1), date(2015, 11, 1), date(2016, 4, 18), date(2018, 8, 22))

ABSENT = -30.0
THRESHOLDS = 2 * 2 * (len(_BAND_CLASSES) + 1)  # two dates, and the two ends of each national range
SIGNED_SIZE = len(_LIGHTER) + len(_HEAVIER) + len(_GRADED)
BAND_LIMITS = 6
CONTEXT_SIZE = 5 + len(_TURNS) + len(MEASURES) + len(_MONEY_KINDS)

_TYPICAL = date(2017, 1, 1)  # of the training data; stands in where the facts give no date
_UNTIL_TRIAL = timedelta(days=3 * 365)


class Inputs(NamedTuple):
    context: NDArray[np.float32]  # may move the estimate either way
    limits: NDArray[np.float32]  # months; a term above one lies in or beyond its band
    amounts: NDArray[np.float32]  # logarithms; more never lowers it
    signed: NDArray[np.float32]  # -1 never raises it, and +1 never lowers it
    thresholds: NDArray[np.float32]  # logarithms; a row for money and a row for drugs


@dataclass(frozen=True, slots=True)
class Period:
    """The dates that tell which law applied."""

    latest_event: date | None  # the last date mentioned, which the trial cannot precede
    decided: date | None

    @property
    def earliest(self) -> date:
        return self.decided or self.latest_event or _TYPICAL

    @property
    def latest(self) -> date:
        return self.decided or self.earliest + _UNTIL_TRIAL


def inputs_of(charge: str, profile: Profile, period: Period) -> Inputs:
    amounts = profile.amounts
    days = period.earliest, period.latest
    money = amounts.get(Measure.MONEY)
    context = [
        (min(max(period.earliest.year, 2010), 2021) - 2015) / 3,
        period.decided is not None,
        period.decided is None and period.latest_event is None,
        *(period.earliest >= turn for turn in _TURNS),
        period.latest >= _TURNS[2],
        *(measure in amounts for measure in MEASURES),
        money is not None and money.inferred,
        *(money is not None and money.detail == kind for kind in _MONEY_KINDS),
    ]
    signed = [
        *(-bool(group & profile.factors) for group in _LIGHTER),
        *(bool(group & profile.factors) for group in _HEAVIER),
        *(measure in amounts and amounts[measure].detail == "一级" for measure in _GRADED),
    ]
    logs = [math.log(size) if (size := magnitude(profile, measure)) else ABSENT for measure in MEASURES]
    thresholds = [
        [log for day in days for log in _thresholds(charge, measure, day)] for measure in MEASURES[:2]
    ]
    rows = context, _band_limits(charge, period.earliest), logs, signed, thresholds
    return Inputs(*(np.array(row, dtype=np.float32) for row in rows))


def magnitude(profile: Profile, measure: Measure) -> float:
    """0 where unknown. Drugs of all kinds add up as grams of heroin."""
    if measure not in profile.amounts:
        return 0.0
    if measure is Measure.DRUG:
        return sum(map(_as_heroin, (profile.amounts[measure], *profile.other_drugs)))
    return profile.amounts[measure].value


@lru_cache(maxsize=4096)
def law_of(charge: str, on: date) -> str:
    """The same words for two dates exactly when the charge's bands and their thresholds are the same."""
    bands = {(band.min_months, band.max_months) for band in bands_of(charge, on)}
    starts = {
        (threshold.band, threshold.lowest)
        for scale in scales_of(charge, on)
        if scale.measure is Measure.MONEY
        for threshold in scale.thresholds
        if threshold.band
    }
    return " ".join([*(f"{a}-{b}" for a, b in sorted(bands)), *(f"{a}@{b:.0f}" for a, b in sorted(starts))])


def _as_heroin(drug: Amount) -> float:
    return heroin_equivalent(drug) or drug.value


@lru_cache(maxsize=4096)
def _band_limits(charge: str, on: date) -> tuple[float, ...]:
    """Of the lightest band, the next and the heaviest."""
    bands = bands_of(charge, on) or bands_of(charge, date.max)
    if not bands:
        return (0, LONGEST_TERM) * 3
    chosen = bands[0], bands[min(1, len(bands) - 1)], bands[-1]
    return tuple(months for band in chosen for months in (band.min_months - 0.5, band.max_months))


@lru_cache(maxsize=4096)
def _thresholds(charge: str, measure: Measure, on: date) -> tuple[float, ...]:
    slots = [-ABSENT] * (THRESHOLDS // 2)
    for scale in scales_of(charge, on):
        for threshold in scale.thresholds if scale.measure is measure else ():
            slot = 2 * bisect(_BAND_CLASSES, threshold.band)
            # A little under the figure, since reaching it counts.
            slots[slot : slot + 2] = math.log(threshold.lowest) - 1e-4, math.log(threshold.highest) - 1e-4
    return tuple(slots)
