"""Which bands govern a charge: those at the offence, unless those at the trial are lighter (art. 12)."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.law.bands import Band, Version, version_of, versions_of

Ladder = tuple[Band, ...]  # lightest first
_RANK = {penalty: rank for rank, penalty in enumerate(Penalty)}


@dataclass(frozen=True, slots=True)
class Period:
    """The days on which something can have happened."""

    first: date
    last: date


def severity(term: Term) -> tuple[int, float]:
    """Orders penalties by kind, and then by length."""
    return _RANK[term.penalty], term.length.in_months


def lightest(band: Band) -> Term:
    penalty = band.penalties[0]
    return Term(penalty, Duration(band.min_months if penalty is Penalty.IMPRISONMENT else 0))


def heaviest(band: Band) -> Term:
    penalty = band.penalties[-1]
    return Term(penalty, Duration(band.max_months if Term(penalty).is_fixed else 0))


def is_below(term: Term, band: Band) -> bool:
    return severity(term) < severity(lightest(band))


def is_above(term: Term, band: Band) -> bool:
    return severity(term) > severity(heaviest(band))


def weight(band: Band) -> tuple[tuple[int, float], ...]:
    """The maximum decides which band is lighter, and then the minimum (法释〔1997〕12号)."""
    return severity(heaviest(band)), severity(lightest(band))


@lru_cache(maxsize=1024)
def ladders_of(charge: str, offence: Period, trial: Period, officer: bool) -> tuple[Ladder, ...]:
    """Every set of bands that can govern. A finding is certain only if it holds under all of them.

    `officer` adds the bands of those responsible for a unit's offence.
    """
    found: list[Ladder] = []
    for then in _versions_during(charge, offence):
        for now in _versions_during(charge, trial):
            if now and (then is None or then.since <= now.since):
                old = then or now  # conduct once punished under another name takes the new one if lighter
                found += _lighter(old.bands, now.bands)
                if officer:
                    found += _lighter(old.officers or old.bands, now.officers or now.bands)
    return tuple(dict.fromkeys(filter(None, found)))


def _versions_during(charge: str, period: Period) -> list[Version | None]:
    """None stands for the time before the charge was enacted."""
    later = (version for version in versions_of(charge) if period.first < version.since <= period.last)
    return [version_of(charge, period.first), *later]


def _lighter(old: Ladder, new: Ladder) -> list[Ladder]:
    """Band by band where the two laws draw the same lines; else either law, up to the lighter maximum."""
    if len(old) == len(new) and all(map(_same_line, old, new)):
        return [tuple(min(pair, key=weight) for pair in zip(old, new, strict=True))]
    top = min(severity(heaviest(old[-1])), severity(heaviest(new[-1])))
    old, new = (tuple(band for band in each if severity(heaviest(band)) <= top) for each in (old, new))
    return [old] if [*map(weight, old)] == [*map(weight, new)] else [old, new]


def _same_line(old: Band, new: Band) -> bool:
    return not old.terms or not new.terms or not set(old.terms).isdisjoint(new.terms)
