"""The general part's figures and citations, on each date."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from cptp_core.law.bands import versions_of
from cptp_core.law.tables import read_table

CODE_IN_FORCE = date(1997, 10, 1)


@dataclass(frozen=True, slots=True)
class Provision:
    """The table's head explains each field."""

    since: date
    citation: str
    low: int = 0
    high: int = 0
    charges: Sequence[str] = ()
    articles: Sequence[str] = ()

    def covers(self, charge: str | None) -> bool:
        """Whether the charge stands in one of `articles`."""
        return any(version.bands[0].article in self.articles for version in versions_of(charge or ""))


def provision(name: str, on: date = date.max) -> Provision:
    """The row in force on that day. Before its first row, that row: compare `since` where it matters."""
    rows = _table()[name]
    return next((row for row in reversed(rows) if row.since <= on), rows[0])


def imprisonment_cap(added_months: float, last_offence: date) -> Provision:
    """On a total of several terms that add up to so many months."""
    long = provision("combined-long")
    reached = added_months >= long.low and last_offence >= long.since
    return long if reached else provision("combined-imprisonment")


def newest_provision() -> date:
    return max(rows[-1].since for rows in _table().values())


@cache
def _table() -> dict[str, list[Provision]]:
    table = read_table("general")
    return {name: [Provision(**row) for row in rows] for name, rows in table.items()}
