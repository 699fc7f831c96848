"""The stretch of time over which a charge's penalties and thresholds stayed the same."""

from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from cptp_core.law.bands import versions_of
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


def _changes(charge: str) -> list[date]:
    """A text that restates the figures in force changes nothing."""

    def limits(version_index: int) -> list[tuple]:
        return [(b.penalties, b.min_months, b.max_months) for b in versions[version_index].bands]

    def figures(day: date) -> list[tuple]:
        return [(scale.measure, scale.starts) for scale in scales_of(charge, day)]

    versions = versions_of(charge)
    amended = [versions[b].since for a, b in pairwise(range(len(versions))) if limits(a) != limits(b)]
    days = {scale.since for scale in all_scales().get(charge, ())}
    return amended + [day for day in days if figures(day) != figures(day - timedelta(days=1))]
