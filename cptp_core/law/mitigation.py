"""The statutory grounds for going below a band, and how far they lead (art. 63)."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from cptp_core.judgment.facts import Factor
from cptp_core.law.bands import Band
from cptp_core.law.general import CODE_IN_FORCE
from cptp_core.law.ladders import Ladder, heaviest, lightest, severity
from cptp_core.law.tables import read_table


@dataclass(frozen=True, slots=True)
class Ground:
    """The table's head explains each field."""

    article: str
    words: str
    factor: Factor | None = None
    name: str = ""
    since: date = CODE_IN_FORCE
    charges: tuple[str, ...] = ()
    exempts: bool = False
    must: bool = False
    up_to: int = 180


def grounds_for(charge: str, band: Band, trial: date) -> list[Ground]:
    return [
        ground
        for ground in all_grounds()
        if ground.since <= trial
        and band.min_months <= ground.up_to
        and (not ground.charges or charge in ground.charges)
    ]


def band_below(band: Band, ladder: Ladder) -> Band | None:
    """The next band down. Where bands overlap, the one that reaches lowest of those that meet this one."""
    floor = severity(lightest(band))
    meeting = [each for each in ladder if severity(lightest(each)) < floor <= severity(heaviest(each))]
    return min(meeting, key=lambda each: severity(lightest(each)), default=None)


@cache
def all_grounds() -> tuple[Ground, ...]:
    rows = read_table("mitigation")["ground"]
    typed = {"factor": Factor, "charges": tuple}
    return tuple(Ground(**row | {key: typed[key](row[key]) for key in typed.keys() & row}) for row in rows)
