"""The documents that were opened together, from files, folders, ZIPs or spreadsheets."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from threading import get_ident
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Signal

from cptp_core.errors import CptpError
from cptp_core.messages import Message, message
from reviewer_app import operations, preferences
from reviewer_app.launch import SAMPLES, ReadAhead

if TYPE_CHECKING:
    from cptp_core.files import Document, Failure

LIMIT = 500  # beyond this a list to step through is no use


class Inbox(QObject):
    """What is open stays open until the new files yield a document."""

    changed = Signal()
    chosen = Signal(object)  # a Document or a Failure
    troubled = Signal(object, str)  # a Message and its tone

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.items: list[Document | Failure] = []
        self.position = 0
        self.opening = False
        self._reader = 0  # the thread
        self._ahead: ReadAhead | None = None

    def open(self, wanted: list[Path] | ReadAhead) -> None:
        ahead, paths = (wanted, wanted.paths) if isinstance(wanted, ReadAhead) else (None, wanted)

        def read() -> Iterator[Document | Failure]:
            from cptp_core.files import read_documents

            self._reader = get_ident()
            return islice(ahead or read_documents(paths), LIMIT + 1)

        self._give_up()
        self._ahead = ahead
        arrived: list[Document | Failure] = []
        each, done = partial(self._add, arrived), partial(self._finish, arrived, paths)
        operations.stream(self, read, each, done, self._fail, lane=operations.Lane.FILES, key="open")
        self.opening = True
        self.changed.emit()

    def go_to(self, position: int) -> None:
        if 0 <= position < len(self.items):
            self.position = position
            self.chosen.emit(self.items[position])
            self.changed.emit()

    def step(self, by: int) -> None:
        self.go_to(self.position + by)

    def replace_text(self, text: str) -> None:
        if self.items:
            self.items[self.position] = replace(cast("Document", self.items[self.position]), text=text)

    def clear(self) -> None:
        self._give_up()
        self.items, self.position, self.opening = [], 0, False
        self.changed.emit()

    def _give_up(self) -> None:
        """A long scan, or a parser that hangs, would keep the next file waiting."""
        if self.opening:
            from cptp_core.files.isolation import abandon

            operations.dispatcher().cancel(self, "open")
            abandon(self._reader)
            if self._ahead and self._ahead.is_alive():
                abandon(self._ahead.ident or 0)

    def _add(self, arrived: list[Document | Failure], item: Document | Failure) -> None:
        arrived.append(item)
        if self.items is arrived:
            self.changed.emit()
        elif not cause_of(item):
            self.items = arrived
            self.go_to(len(arrived) - 1)

    def _finish(self, arrived: list[Document | Failure], paths: list[Path]) -> None:
        self.opening = False
        self.changed.emit()
        if self.items is arrived:
            recent = [path for path in paths if path != SAMPLES and path.exists()]
            operations.run(self, partial(preferences.add_recent_files, recent), lane=operations.Lane.DRAFTS)
        failures = [(item.id, cause) for item in arrived if (cause := cause_of(item))]
        if len(arrived) > LIMIT:
            del arrived[LIMIT:]
            self.changed.emit()
            self.troubled.emit(message("window.too-many-documents", limit=LIMIT), "warning")
        elif failures:
            (name, cause), count = failures[0], len(failures)
            code = "window.unreadable" if count == 1 else "window.several-unreadable"
            self.troubled.emit(message(code, name=name, cause=cause, count=count), "error")
        elif not arrived:
            self.troubled.emit(message("window.no-documents"), "error")

    def _fail(self, error: CptpError) -> None:
        self.opening = False
        self.changed.emit()
        self.troubled.emit(error.message, "error")


def cause_of(item: Document | Failure) -> Message | None:
    """Why an item could not be read, or None for a document."""
    from cptp_core.files import Failure

    return item.error.message if isinstance(item, Failure) else None
