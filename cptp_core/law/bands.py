"""The penalties that the Criminal Law sets for each charge, on each date."""

import csv
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache

from cptp_core.judgment.terms import Penalty
from cptp_core.paths import RESOURCES

TABLE = RESOURCES / "law" / "penalties.csv"


class Property(StrEnum):
    """What a band requires besides the principal penalty."""

    OPTIONAL = "optional"  # 可以并处, or a fine as an alternative
    NONE = "none"
    FINE = "fine"
    FINE_OR_CONFISCATION = "fine-or-confiscation"
    CONFISCATION = "confiscation"


@dataclass(frozen=True, slots=True)
class Band:
    """One 量刑幅度. Its limits are inclusive (art. 99)."""

    penalties: tuple[Penalty, ...]  # lightest first
    min_months: int  # of custody: 0 where 管制 or a fine alone is allowed, 1 for 拘役
    max_months: int  # of a fixed term; both are 180 where only life or death is allowed
    article: str  # "264", or "133-1" for 第一百三十三条之一
    paragraph: int
    citation: str
    terms: tuple[str, ...] = ()  # that put a case in it, such as 数额巨大
    property: Property = Property.NONE
    fine_yuan: tuple[int, int] | None = None
    fine_share: tuple[float, float] | None = None  # of `fine_basis`
    fine_basis: str = ""


@dataclass(frozen=True, slots=True)
class Version:
    """A charge's bands from one date until the next version, lightest first."""

    since: date
    bands: tuple[Band, ...]
    officers: tuple[Band, ...]  # for those responsible for a unit's offence, where theirs differ


def bands_of(charge: str, on: date) -> tuple[Band, ...]:
    """Lightest first. Empty for an unknown name, or a day before the charge was enacted."""
    version = version_of(charge, on)
    return version.bands if version else ()


def version_of(charge: str, on: date) -> Version | None:
    return next((version for version in reversed(versions_of(charge)) if version.since <= on), None)


@cache
def versions_of(charge: str) -> tuple[Version, ...]:
    """Oldest first. `charge` is today's official name, also for the time before a renaming."""
    rows = _rows().get(charge, [])

    def bands(since: str, subject: str) -> tuple[Band, ...]:
        return tuple(_band(*rest) for day, whose, *rest in rows if (day, whose) == (since, subject))

    return tuple(
        Version(date.fromisoformat(since), bands(since, "person"), bands(since, "officer"))
        for since in sorted({row[0] for row in rows})
    )


def charges() -> tuple[str, ...]:
    return tuple(_rows())


def newest_amendment() -> date:
    return date.fromisoformat(max(row[0] for rows in _rows().values() for row in rows))


@cache
def _rows() -> dict[str, list[list[str]]]:
    rows: dict[str, list[list[str]]] = {}
    with TABLE.open(encoding="utf-8", newline="") as table:
        next(table)
        for charge, *row in csv.reader(table):
            rows.setdefault(charge, []).append(row)
    return rows


def _band(*row: str) -> Band:
    article, paragraph, terms, penalties, low, high, property_, fine_low, fine_high, basis, citation = row
    return Band(
        penalties=tuple(map(Penalty, penalties.split())),
        min_months=int(low),
        max_months=int(high),
        article=article,
        paragraph=int(paragraph),
        citation=citation,
        terms=tuple(terms.split()),
        property=Property(property_),
        fine_yuan=(int(fine_low), int(fine_high)) if fine_low and not basis else None,
        fine_share=(float(fine_low), float(fine_high)) if basis else None,
        fine_basis=basis,
    )
