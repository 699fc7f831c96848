"""Adding cases to the library: the buttons, the progress, and the way to cancel or resume."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QProgressBar, QWidget

from cptp_core.errors import CptpError
from cptp_core.precedents import model
from cptp_core.precedents.jobs import SAMPLES, Import, forget_import, unfinished_import
from cptp_core.precedents.model import Authority
from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog
from reviewer_app.views.opening import ask_files, ask_folder
from reviewer_app.widgets import Elided, button, label, row
from reviewer_app.words import say, tr

if TYPE_CHECKING:
    from cptp_core.messages import Message

Step = tuple[str, str, "Message | None"]  # what became of a document, its name, and why
_KINDS = ("added", "not-final", "duplicate", "left-out")
_LISTED = 2000


class Importer(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._running: operations.Operation | None = None
        self._counts = Counter[str]()
        self._remarks: list[str] = []
        self._authority = QComboBox()
        self._authority.setAccessibleName(tr("library.import-as"))
        for authority in Authority:
            words = tr("library.as-found") if authority is Authority.JUDGMENT else say(model.label(authority))
            self._authority.addItem(words, str(authority))
        self._starters = [
            button(
                tr("library.add-files"), partial(ask_files, self, "library.add-files", self.add), "primary"
            ),
            button(tr("library.add-folder"), partial(ask_folder, self, "library.add-folder", self.add)),
        ]
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._bar.setFixedSize(120, 6)
        self._progress = Elided("", "muted")
        self._details = button(tr("library.details"), self._show_details, "link")
        self._cancel = button(tr("dialogs.cancel"), self.cancel)
        self._resume = button(tr("library.resume"), self.resume)
        self._forget = button(tr("library.give-up"), self._give_up, "link")
        starting = (*self._starters, label(tr("library.import-as"), "muted", wrap=False), self._authority)
        running = (self._bar, self._progress, self._details, self._cancel, self._resume, self._forget)
        self.progress = row(*running)  # for the page to place
        self.setLayout(row(*starting, None))
        self._settle()

    @property
    def running(self) -> bool:
        return self._running is not None

    def add(self, paths: list[Path]) -> None:
        authority = Authority(self._authority.currentData())
        self._start(Import(paths, authority=None if authority is Authority.JUDGMENT else authority))

    def add_samples(self) -> None:
        self._start(Import([SAMPLES]))

    def resume(self) -> None:
        if job := unfinished_import():
            self._start(job)

    def cancel(self) -> None:
        if self._running:
            self._running.cancel()
            self._finish()

    def _start(self, job: Import) -> None:
        if self._running is None:
            self._counts, self._remarks = Counter(), []
            work = partial(_steps, self._session.settings, job)
            self._running = operations.stream(self, work, self._count, self._finish, self._fail)
            self._settle()
            self.changed.emit()

    def _count(self, step: Step) -> None:
        kind, name, reason = step
        self._counts[kind] += 1
        if reason and len(self._remarks) < _LISTED:
            self._remarks.append(f"{name}: {say(reason)}")
            self._details.show()
        self._progress.setText(self._tally())

    def _finish(self) -> None:
        self._running = None
        self._settle()
        self.changed.emit()

    def _fail(self, error: CptpError) -> None:
        self._session.notify(error.message, "error")
        self._finish()

    def _give_up(self) -> None:
        forget_import()
        self._settle()

    def _settle(self) -> None:
        running = self.running
        unfinished = not running and unfinished_import() is not None
        for widget, shown in [
            (self._bar, running),
            (self._cancel, running),
            (self._details, bool(self._remarks)),
        ]:
            widget.setVisible(shown)
        for widget in (self._resume, self._forget):
            widget.setVisible(unfinished)
        for starter in self._starters:
            starter.setEnabled(not running)
        words = [tr("library.unfinished")] * unfinished + [self._tally()] * bool(running or self._counts)
        self._progress.setText(" ".join(words))

    def _tally(self) -> str:
        return tr("library.tally", **{kind.replace("-", "_"): self._counts[kind] for kind in _KINDS})

    def _show_details(self) -> None:
        Dialog(self, tr("library.details"), QPlainTextEdit("\n".join(self._remarks), readOnly=True)).present(
            760, 420
        )


def _steps(settings: Settings, job: Import) -> Iterator[Step]:
    from cptp_core.docket.parallel import map_documents
    from cptp_core.files import Failure
    from cptp_core.precedents.importing import run_import
    from cptp_core.precedents.library import Outcome, open_library

    for result in run_import(open_library(settings), job, map_documents):
        if isinstance(result, Failure):
            yield "left-out", result.id, result.error.message
        elif result.outcome is Outcome.DUPLICATE:
            yield "duplicate", result.id, None
        elif result.precedent.status is not model.Status.FINAL:
            yield "not-final", result.id, model.label(result.precedent.status)
        else:
            yield "added", result.id, None
