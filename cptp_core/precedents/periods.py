"""The stretch of time over which a charge's penalties and thresholds stayed the same."""

from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from cptp_core.law.bands import Version, versions_of
from cptp_core.law.thresholds import all_scales, scales_of


class Period(NamedTuple):
    first: date = date.min
    last: date = date.max

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


def period_of(charge: str, day: date) -> Period:
    changes = _changes(charge)
    later = [change - timedelta(days=1) for change in changes if change > day]
    return Period(max((c for c in changes if c <= day), default=date.min), min(later, default=date.max))


@cache
def _changes(charge: str) -> list[date]:
    """A text that restates the figures in force changes nothing."""

    def limits(version: Version) -> list[tuple]:
        return [(band.penalties, band.min_months, band.max_months) for band in version.bands]

    def figures(day: date) -> list[tuple]:
        return [(scale.measure, scale.starts) for scale in scales_of(charge, day)]

    amended = [new.since for old, new in pairwise(versions_of(charge)) if limits(old) != limits(new)]
    days = {scale.since for scale in all_scales().get(charge, ())}
    return amended + [day for day in days if figures(day) != figures(day - timedelta(days=1))]
