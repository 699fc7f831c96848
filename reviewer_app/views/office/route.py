"""Opening a line of the docket or the log, and going on to the next without leaving the review."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from cptp_core.log.model import Case, is_undecided
from cptp_core.messages import Message, message
from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.office import office_of
from reviewer_app.operations import Lane
from reviewer_app.session import Session
from reviewer_app.views.office.lines import Shelf, is_hidden, refreshed
from reviewer_app.words import say_time

if TYPE_CHECKING:
    from cptp_core.docket.queue import Failed
    from cptp_core.files import Document, Failure
    from cptp_core.review.model import Review
    from reviewer_app.views.office.lines import Line


@dataclass(slots=True)
class Route:
    """Its order holds while cases are decided and new ones arrive."""

    lines: Sequence[Line]
    place: int


def follow(session: Session, route: Route) -> None:
    office_of(session).route, line = route, route.lines[route.place]
    if isinstance(line, Case):
        origin = message("office.on-route", place=route.place + 1, of=len(route.lines))
        open_saved(session, line.review, origin, revealed=False, key=line.key)
    else:
        work = partial(_document, line)
        operations.run(office_of(session), work, session.open_document, lane=Lane.FILES, key="open")


def open_case(session: Session, case: Case) -> None:
    origin = message("office.saved-on", time=say_time(case.saved))
    open_saved(session, case.review, origin, revealed=not is_hidden(case, session.settings.hide_estimate))


def open_saved(session: Session, review: str, origin: Message, *, revealed: bool, key: str = "") -> None:
    """With its case's `key`, whichever review is by now the current one."""
    work = partial(_reopen, session.settings, review, key)
    show = partial(session.open_review, origin=origin, revealed=revealed)
    operations.run(office_of(session), work, show, lane=Lane.DATABASE, key="open")


def next_case(session: Session, window: QWidget) -> None:
    _step(session, 1)


def previous_case(session: Session, window: QWidget) -> None:
    _step(session, -1)


def _step(session: Session, by: int) -> None:
    office = office_of(session)
    if (route := office.route) is None:
        work = partial(_undecided, session.settings)
        operations.run(office, work, partial(_set_out, session), lane=Lane.SEARCH, key="open")
    elif route.place + by in range(len(route.lines)):
        route.place += by
        follow(session, route)
    else:
        session.notify(message("office.route-end"), "accent")


def _set_out(session: Session, lines: list[Line]) -> None:
    if lines:
        follow(session, Route(lines, 0))
    else:
        session.notify(message("office.nothing-undecided"), "accent")


def _undecided(settings: Settings) -> list[Line]:
    from cptp_core.docket.listing import docket, without_estimate

    cases = refreshed(Shelf(), settings).cases.values()
    listed = docket(map(without_estimate, cases) if settings.hide_estimate else cases, ())
    return [line for line in listed if isinstance(line, Case) and is_undecided(line)]


def _reopen(settings: Settings, review: str, key: str) -> Review:
    from cptp_core.log.log import open_log

    log = open_log(settings)
    return log.reopen(log.case(key).review if key else review)


def _document(failed: Failed) -> Document | Failure:
    from cptp_core.docket.intake import find_document

    return find_document(failed)
