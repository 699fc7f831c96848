"""The office's work in the background: the docket's import, and the log's upkeep. It outlives the pages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from cptp_core.errors import CptpError
from cptp_core.messages import Message, message
from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.operations import Lane
from reviewer_app.session import Session

if TYPE_CHECKING:
    from cptp_core.docket.intake import Progress
    from reviewer_app.views.office.route import Route

_UPKEEP_MS = 10 * 60_000
_DELIVERY_MS = 20_000


def office_of(session: Session) -> Office:
    return session.findChild(Office) or Office(session)


class Office(QObject):
    progressed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.importing = False
        self.interrupted = False  # by an error; the queue is still there
        self.expected = 0
        self.progress: Progress | None = None
        self.route: Route | None = None  # the docket as it was listed when a case was opened from it
        self._told: list[Message] = []

    def start(self) -> None:
        """Once the window is up."""
        for interval, chore in ((_UPKEEP_MS, self.look_after), (_DELIVERY_MS, self._deliver)):
            timer = QTimer(self, interval=interval)
            timer.timeout.connect(chore)
            timer.start()
        self.resume()

    def add(self, paths: list[Path]) -> None:
        """A running import takes them in."""
        operations.run(self, partial(_enqueue, paths), self._grow, lane=Lane.FILES)

    def resume(self) -> None:
        if not self.importing:
            operations.run(self, _count_queued, self._begin, lane=Lane.FILES, key="queue")

    def cancel(self) -> None:
        for key in ("queue", "import"):
            operations.dispatcher().cancel(self, key)
        operations.run(self, _forget_queue, lambda _: self._session.log_changed.emit(), lane=Lane.FILES)
        self._stop(interrupted=False)

    def leave_log(self) -> None:
        """Before another log takes this one's place."""
        self.route = None
        if self.importing:
            self.cancel()

    def look_after(self) -> None:
        work = partial(_look_after, self._session.settings)
        operations.run(self, work, self._tell, lane=Lane.BATCH, key="upkeep")

    def _grow(self, count: int) -> None:
        self.expected += count
        self.resume()

    def _begin(self, expected: int | None) -> None:
        if expected is None:
            self.look_after()
            return
        self.importing, self.interrupted, self.expected, self.progress = True, False, expected, None
        work = partial(_import, self._session.settings)
        operations.stream(self, work, self._advance, self._finish, self._fail, key="import")
        self.progressed.emit()

    def _advance(self, progress: Progress) -> None:
        self.progress = progress
        if progress.latest:
            self.progressed.emit()

    def _finish(self) -> None:
        self._stop(interrupted=False)
        if self.progress:
            self._session.notify(self.progress.summary, "warning" if self.progress.failed else "good")
        self.resume()  # something may have been added just as it ended

    def _fail(self, error: CptpError) -> None:
        self._stop(interrupted=True)
        self._session.notify(message("office.interrupted", cause=error.message), "error")

    def _stop(self, interrupted: bool) -> None:
        self.importing, self.interrupted = False, interrupted
        self.progressed.emit()

    def _tell(self, problems: list[Message]) -> None:
        if problems and problems != self._told:
            self._session.notify(problems[0], "warning")
        self._told = problems

    def _deliver(self) -> None:
        if self._session.settings.database:
            work = partial(_deliver, self._session.settings)
            operations.run(self, work, self._delivered, lane=Lane.SEARCH, key="deliver")

    def _delivered(self, count: int) -> None:
        if count:
            self._session.notify(message("office.delivered", count=count))
            self._session.log_changed.emit()


def _enqueue(paths: list[Path]) -> int:
    from cptp_core.docket.queue import enqueue
    from cptp_core.docket.size import expected

    enqueue(paths)
    return expected(paths)


def _count_queued() -> int | None:
    from cptp_core.docket.queue import queued
    from cptp_core.docket.size import expected

    return expected(paths) if (paths := queued()) else None


def _forget_queue() -> None:
    from cptp_core.docket.queue import cancel

    cancel()


def _import(settings: Settings) -> Iterator[Progress]:
    from cptp_core.docket.intake import work_through

    return work_through(settings)


def _look_after(settings: Settings) -> list[Message]:
    from cptp_core.log.log import open_log
    from cptp_core.log.upkeep import look_after

    return look_after(open_log(settings))


def _deliver(settings: Settings) -> int:
    from cptp_core.log.log import open_log

    with suppress(CptpError):  # they go on waiting, and the log's page says so
        return len(open_log(settings).deliver())
    return 0
