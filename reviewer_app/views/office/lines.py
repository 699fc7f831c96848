"""What the docket's and the log's tables list, and in what words. None of it touches a widget."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from cptp_core.log.model import Case, Trouble, is_undecided, label, trouble_of, worst_first
from cptp_core.settings import Settings
from reviewer_app.words import say, say_time, tr

if TYPE_CHECKING:
    from cptp_core.docket.queue import Failed

    Line = Case | Failed


@dataclass(frozen=True, slots=True)
class Shelf:
    """The log's cases as last read."""

    history: str = ""
    cases: dict[str, Case] = field(default_factory=dict)
    changed: int = 0
    failures: Sequence[Failed] = ()
    waiting: int = 0  # decisions that have yet to reach a server
    outdated: frozenset[str | None] = frozenset()  # the drafts that have a later one


@dataclass(frozen=True, slots=True)
class Listing:
    lines: Sequence[Line] = ()
    everything: int = 0  # how many there are without the search and the filters
    outdated: frozenset[str | None] = frozenset()
    hiding: bool = False


class Cell(NamedTuple):
    words: str
    tone: str = ""  # a colour of the theme


class Column(NamedTuple):
    title: str
    width: int  # 0 shares what is left
    cell: Callable[[Case, Listing], Cell]
    order: Callable[[Case], Any]
    of_failed: Callable[[Failed], Cell] = lambda failed: Cell("")


def refreshed(shelf: Shelf, settings: Settings) -> Shelf:
    """Reads only the cases that have changed. Returns the same shelf if nothing has."""
    from cptp_core.docket.queue import failures
    from cptp_core.log.log import open_log

    log = open_log(settings)
    history = log.history()
    known = shelf if shelf.history == history else Shelf()
    fresh, failed, waiting = log.cases(known.changed), failures(log), log.waiting()
    if known is shelf and not fresh and (failed, waiting) == (shelf.failures, shelf.waiting):
        return shelf
    changed = max((case.changed for case in fresh), default=known.changed)
    cases = known.cases | {case.key: case for case in fresh}
    outdated = known.outdated | {case.revises for case in fresh}
    return Shelf(history, cases, changed, failed, waiting, outdated)


def identity_of(line: Line) -> str | int:
    return line.key if isinstance(line, Case) else line.number


def searched(lines: Sequence[Line], typed: str) -> Sequence[Line]:
    """Those with every word, whatever the width of its brackets and digits."""
    words = _folded(typed).split()
    return [line for line in lines if all(map(_text_of(line).__contains__, words))] if words else lines


def sorted_by(lines: Sequence[Line], column: Column, descending: bool) -> list[Line]:
    """Files that were not reviewed have nothing to be sorted by, and come last."""
    cases = sorted((line for line in lines if isinstance(line, Case)), key=column.order, reverse=descending)
    return [*cases, *(line for line in lines if not isinstance(line, Case))]


def title_of(case: Case) -> str:
    return tr("office.erased-case", key=case.key[:8]) if case.erased else case.case_number or case.name


def is_hidden(case: Case, hiding: bool) -> bool:
    return hiding and is_undecided(case)


def _text_of(line: Line) -> str:
    if not isinstance(line, Case):
        return _folded(f"{line.name} {say(line.cause)}")
    return _folded(
        f"{line.name} {line.case_number} {line.court} {line.defendants} {line.charges} {line.decided}"
    ) + (f" {line.key[:8]}" if line.erased else "")


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()


_TONES = dict(zip(Trouble, ("error", "warning", "accent", "text", "muted"), strict=True))


def _found(case: Case, listing: Listing) -> Cell:
    counts = {"errors": case.errors, "flags": case.flags, "unread": case.unread, "warnings": case.warnings}
    parts = [tr(f"office.count-{name}", count=count) for name, count in counts.items() if count]
    if is_hidden(case, listing.hiding):
        parts.append(tr("office.hidden"))
    elif not parts:
        parts.append(tr("office.no-estimate" if case.lowest_s is None else "office.nothing-found"))
    return Cell(" · ".join(parts), _TONES[trouble_of(case)])


def _status(case: Case, listing: Listing) -> Cell:
    if case.key in listing.outdated and case.status == "pending":
        return Cell(tr("office.outdated"), "muted")
    tone = {"open": "warning", "answered": "accent", "agreed": "good", "closed": "good"}.get(case.status, "")
    return Cell(say(label(case.status)), tone)


def _title(case: Case, listing: Listing) -> Cell:
    revised = tr("office.revised-mark") if case.revises and not case.erased else ""
    return Cell(title_of(case) + revised, "muted" if case.erased or case.key in listing.outdated else "")


FOUND = Column("found", 150, _found, worst_first, lambda failed: Cell(tr("office.not-reviewed"), "accent"))
CASE = Column(
    "case", 216, _title, lambda case: case.case_number or case.name, lambda failed: Cell(failed.name)
)
DEFENDANTS = Column("defendants", 96, lambda case, _: Cell(case.defendants), lambda case: case.defendants)
CHARGES = Column(
    "charges",
    0,
    lambda case, _: Cell(case.charges),
    lambda case: case.charges,
    lambda failed: Cell(say(failed.cause), "muted"),
)
LOWEST_S = Column(
    "s",
    48,
    lambda case, _: Cell("" if case.lowest_s is None else f"{case.lowest_s:.1f}"),
    lambda case: 2 if case.lowest_s is None else case.lowest_s,
)
STATUS = Column("status", 124, _status, lambda case: list(type(case.status)).index(case.status))
SAVED = Column("saved", 128, lambda case, _: Cell(say_time(case.saved), "muted"), lambda case: case.saved)
SPARE = (SAVED, LOWEST_S, DEFENDANTS, CHARGES, STATUS)  # left out of a narrow table, in this order
