"""The figures at which each band of a charge starts, on each date."""

import csv
from dataclasses import dataclass
from datetime import date
from functools import cache

from cptp_core.judgment.facts import Amount, Measure
from cptp_core.law.tables import read_table
from cptp_core.paths import RESOURCES

HEROIN_CONSIDERABLE, HEROIN_LARGE = 10, 50  # grams: 数量较大 and 数量大 (art. 347)


@dataclass(frozen=True, slots=True)
class Threshold:
    """The table's head explains each field."""

    band: int
    term: str
    lowest: float
    highest: float
    provincial: str = ""
    may: bool = False


@dataclass(frozen=True, slots=True)
class Scale:
    """One measure's thresholds for one period, lightest band first. Drugs are in grams of heroin."""

    measure: Measure
    thresholds: tuple[Threshold, ...]
    citation: str
    since: date
    until: date = date.max
    detail: str = ""
    raises_only: bool = False
    open_above: bool = False
    by_fault: bool = False

    @property
    def starts(self) -> tuple[tuple[float, float], ...]:
        return tuple((threshold.lowest, threshold.highest) for threshold in self.thresholds)


def scales_of(charge: str, on: date) -> tuple[Scale, ...]:
    return tuple(scale for scale in all_scales().get(charge, ()) if scale.since <= on < scale.until)


@cache
def all_scales() -> dict[str, tuple[Scale, ...]]:
    scales: dict[str, tuple[Scale, ...]] = {}
    for row in read_table("thresholds")["scale"]:
        charges = row.pop("charges")
        thresholds = tuple(Threshold(**threshold) for threshold in row.pop("thresholds"))
        scale = Scale(Measure(row.pop("measure")), thresholds, **row)
        for charge in charges:
            scales[charge] = (*scales.get(charge, ()), scale)
    return scales


def newest_scale() -> date:
    return max(scale.since for scales in all_scales().values() for scale in scales)


def heroin_equivalent(amount: Amount, on: date = date.max) -> float | None:
    """The grams of heroin that stand at the same place among the thresholds; None for an unlisted drug."""
    for since, considerable, large in reversed(_drugs().get(amount.detail, [])):
        if since <= on:
            if amount.value >= large:
                return amount.value / large * HEROIN_LARGE
            return amount.value / considerable * HEROIN_CONSIDERABLE
    return None


@cache
def _drugs() -> dict[str, list[tuple[date, float, float]]]:
    drugs: dict[str, list[tuple[date, float, float]]] = {}
    with (RESOURCES / "law" / "drugs.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            limits = float(row["considerable_grams"]), float(row["large_grams"])
            drugs.setdefault(row["drug"], []).append((date.fromisoformat(row["since"]), *limits))
    return drugs
