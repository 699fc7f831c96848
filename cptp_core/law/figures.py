"""The bands that a case's amount, weight or injuries put it in."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from cptp_core.judgment.facts import Amount, Factor, Measure, Part, Profile
from cptp_core.law.bands import Band, bands_of, versions_of
from cptp_core.law.figure_wording import describe_standing
from cptp_core.law.ladders import weight
from cptp_core.law.provincial import Figures
from cptp_core.law.thresholds import Scale, Threshold, all_scales, heroin_equivalent, scales_of
from cptp_core.law.wording import joined
from cptp_core.messages import Message, message


@dataclass(frozen=True, slots=True)
class Measured:
    """One figure of the case beside the threshold that decides it."""

    amount: Amount
    threshold: Threshold
    citation: str
    message: Message


@dataclass(frozen=True, slots=True)
class Reach:
    """Several bands where the figures leave it open. Another circumstance may lead to a heavier one."""

    bands: tuple[Band, ...]
    figures: tuple[Measured, ...]

    @property
    def why(self) -> Message:
        return joined((each.message for each in self.figures), "then")

    @property
    def is_stated(self) -> bool:
        """Whether the court gives each figure in its reasoning."""
        return all(each.amount.part is Part.REASONING and not each.amount.summed for each in self.figures)


def place_by_figures(
    charge: str, profile: Profile, offence: date | None, decided: date | None, provincial: Figures
) -> Reach | None:
    """Under the law at the offence, unless that at the trial is lighter.

    That is the rule of art. 12 for statutes, and of 高检发释字〔2001〕5号 for interpretations, by which
    one also reaches back to a time that had none. An unknown date may be any date.
    """
    changes = {each.since for each in versions_of(charge)}
    changes |= {scale.since for scale in all_scales().get(charge, ())}
    first, last = offence or date.min, decided or date.max
    between = sorted(day for day in changes | {offence} if day and first <= day <= last)
    reach_on = {day: bands_by_figures(charge, profile, day, provincial) for day in [*between, last]}
    outcomes = [
        _lighter(reach_on.get(then) or _unknown_then(charge, now, trial), now)
        for then in ([offence] if offence else between)
        for trial in ([decided] if decided else between)
        if (now := reach_on[trial]) and then <= trial
    ]
    return _joined(outcomes) if outcomes else None


def bands_by_figures(charge: str, profile: Profile, on: date, provincial: Figures) -> Reach | None:
    """Under one day's law. None where no figure of the case can be held against a threshold."""
    bands, floor, ceiling, bounded, figures = bands_of(charge, on), 0, 0, False, []
    scales = scales_of(charge, on)
    for scale in scales:
        if not (on_scale := _on_scale(profile, scale, on)):
            continue
        value, whole = on_scale
        thresholds = [_local(threshold, provincial) for threshold in scale.thresholds]
        if scale.by_fault and (value < thresholds[0].highest or Factor.FULL_FAULT in profile.factors):
            thresholds = [replace(each, highest=each.lowest) for each in thresholds]
        certain = [each.band for each in thresholds if value >= each.highest and not each.may]
        possible = [each for each in thresholds if value >= each.lowest]
        if scale.raises_only and not possible:
            continue
        floor = max([floor, *certain])
        ceiling = max([ceiling, *(each.band for each in possible)])
        past_the_last = scale.open_above and possible[-1:] == thresholds[-1:]
        bounded |= whole and not scale.raises_only and not past_the_last
        deciding = (possible or thresholds[:1])[-1]
        words = describe_standing(profile, scale.measure, value, thresholds)
        figures.append(Measured(profile.amounts[scale.measure], deciding, scale.citation, words))
    if not figures or not bands:
        return None
    by_minimum = {0: bands[0]} | {band.min_months: band for band in reversed(bands[1:])}
    measured = {floor} | {each.band for scale in scales for each in scale.thresholds}
    reached = [
        band
        for minimum, band in by_minimum.items()
        if minimum >= floor and (not bounded or (minimum <= ceiling and minimum in measured))
    ]
    return Reach(lightest_first(reached), tuple(figures))


def lightest_first(bands: Iterable[Band]) -> tuple[Band, ...]:
    """One band of each weight."""
    return tuple(band for _, band in sorted({weight(band): band for band in bands}.items()))


def _on_scale(profile: Profile, scale: Scale, on: date) -> tuple[float, bool] | None:
    """The amount's value on the scale, and whether that value takes in the whole of it."""
    amount = profile.amounts.get(scale.measure)
    if not amount or amount.inferred or (scale.detail and amount.detail != scale.detail):
        return None
    if scale.measure is not Measure.DRUG:
        return amount.value, True
    weights = [heroin_equivalent(drug, on) for drug in (amount, *profile.other_drugs)]
    known = [grams for grams in weights if grams is not None]
    return (round(sum(known), 6), None not in weights) if known else None


def _local(threshold: Threshold, provincial: Figures) -> Threshold:
    yuan = provincial.get(threshold.provincial)
    return threshold if yuan is None else replace(threshold, lowest=yuan, highest=yuan)


def _unknown_then(charge: str, now: Reach, trial: date) -> Reach | None:
    """Some drugs had higher thresholds before they came into the table, in a text that is not in hand."""
    if all(each.amount.measure is not Measure.DRUG for each in now.figures):
        return None
    bands = lightest_first(band for band in bands_of(charge, trial) if weight(band) <= weight(now.bands[-1]))
    doubt = partial(message, "guidelines.older-standard")
    return Reach(bands, tuple(replace(each, message=doubt(standing=each.message)) for each in now.figures))


def _lighter(then: Reach | None, now: Reach) -> Reach:
    if then is None:
        return now
    bands = lightest_first(min(old, new, key=weight) for old in then.bands for new in now.bands)
    applied = [reach for reach in (then, now) if any(band is each for band in bands for each in reach.bands)]
    if then.bands == bands:
        applied = [then]
    return Reach(bands, _joined(applied).figures)


def _joined(reaches: list[Reach]) -> Reach:
    return Reach(
        lightest_first(band for reach in reaches for band in reach.bands),
        tuple(dict.fromkeys(each for reach in reaches for each in reach.figures)),
    )
