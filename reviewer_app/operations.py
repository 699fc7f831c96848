"""The one way to do slow work: off the window's thread, with the outcome delivered back on it.

The work touches no widget. Its outcome is dropped if it was cancelled or its owner is gone.
"""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from cptp_core.errors import CptpError, wordless_trace

T = TypeVar("T")
OnFailure = Callable[[CptpError], object]


class Lane(Enum):
    """Each lane has one worker, so its operations run in the order given."""

    REVIEW = auto()  # what the reviewer is waiting for
    FILES = auto()
    DATABASE = auto()
    DRAFTS = auto()  # small local files; apart, as a server that does not answer holds up the database lane
    SEARCH = auto()
    BATCH = auto()  # whatever may take minutes


@dataclass(eq=False, slots=True)
class Operation:
    owner: QObject
    key: str | None
    lane: Lane
    cancelled: bool = False

    def cancel(self) -> None:
        """Work that has begun runs to its end, or to a stream's next item."""
        self.cancelled = True


class Dispatcher(QObject):
    busy_changed = Signal(bool)
    failed = Signal(object)  # a CptpError that its operation left to the window to show
    _arrived = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pending: list[Operation] = []
        self._workers = {lane: ThreadPoolExecutor(1, lane.name) for lane in Lane}
        self._arrived.connect(self._call)  # queued, as only the workers emit it

    def start(self, operation: Operation, work: Callable[[], None], failed: OnFailure | None) -> None:
        if operation.key is not None:
            self.cancel(operation.owner, operation.key)
        self.pending.append(operation)
        self.busy_changed.emit(True)
        self._workers[operation.lane].submit(self._perform, operation, work, failed or self.failed.emit)

    def cancel(self, owner: QObject, key: str) -> None:
        for operation in self.pending:
            if operation.owner is owner and operation.key == key:
                operation.cancel()

    def wind_down(self) -> None:
        """Before the program ends: what is bound for the database is still written."""
        for operation in self.pending:
            if operation.lane not in (Lane.DATABASE, Lane.DRAFTS):
                operation.cancel()

    def deliver(self, operation: Operation, call: Callable[[], object]) -> None:
        self._arrived.emit(lambda: not operation.cancelled and isValid(operation.owner) and call())

    def _perform(self, operation: Operation, work: Callable[[], None], failed: OnFailure) -> None:
        try:
            if not operation.cancelled:
                work()
        except Exception as error:
            self.deliver(operation, partial(failed, explained(error)))
        finally:
            self._arrived.emit(partial(self._finish, operation))

    def _finish(self, operation: Operation) -> None:
        self.pending.remove(operation)
        self.busy_changed.emit(bool(self.pending))

    def _call(self, call: Callable[[], object]) -> None:
        call()


@cache
def dispatcher() -> Dispatcher:
    return Dispatcher()


def explained(error: BaseException) -> CptpError:
    """Any error, as one that can be shown."""
    if isinstance(error, CptpError):
        return error
    if isinstance(error, OSError) and error.strerror:
        return CptpError("window.system-error", cause=error.strerror, path=str(error.filename or ""))
    print(wordless_trace(error), file=sys.stderr)
    return CptpError("window.unexpected", kind=type(error).__name__)


def run(
    owner: QObject,
    work: Callable[[], T],
    done: Callable[[T], object] | None = None,
    failed: OnFailure | None = None,
    *,
    lane: Lane = Lane.REVIEW,
    key: str | None = None,
) -> Operation:
    """Hand what `work` returns to `done`. Cancels the owner's earlier operation with the same `key`."""
    return stream(owner, lambda: [work()], done or (lambda _: None), None, failed, lane=lane, key=key)


def stream(
    owner: QObject,
    work: Callable[[], Iterable[T]],
    each: Callable[[T], object],
    done: Callable[[], object] | None = None,
    failed: OnFailure | None = None,
    *,
    lane: Lane = Lane.BATCH,
    key: str | None = None,
) -> Operation:
    """Hand each item to `each` as it comes, which serves for progress, and then call `done`."""
    operation = Operation(owner, key, lane)
    courier = dispatcher()

    def perform() -> None:
        for item in work():
            if operation.cancelled or not isValid(owner):
                return
            courier.deliver(operation, partial(each, item))
        if done:
            courier.deliver(operation, done)

    courier.start(operation, perform, failed)
    return operation
