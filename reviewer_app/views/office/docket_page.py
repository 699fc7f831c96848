"""The docket: judgments dropped in by the folder, and listed worst first."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar

from cptp_core.log.model import Case, Trouble, troubles_of
from reviewer_app.session import Session
from reviewer_app.views.office import lines
from reviewer_app.views.office.exports import export_list
from reviewer_app.views.office.list_page import UNDECIDED, ListPage
from reviewer_app.views.office.route import Route, follow
from reviewer_app.views.opening import ask_files, ask_folder, local_files
from reviewer_app.widgets import Elided, button
from reviewer_app.words import say, tr

if TYPE_CHECKING:
    from reviewer_app.views.office.lines import Line
    from reviewer_app.views.office.list_page import Keep

_COLUMNS = (lines.FOUND, lines.CASE, lines.DEFENDANTS, lines.CHARGES, lines.LOWEST_S, lines.STATUS)


class DocketPage(ListPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "docket", _COLUMNS, _worst_first)
        troubles = {trouble.value: tr(f"office.trouble-{trouble.name.lower()}") for trouble in Trouble}
        self.trouble = self.choice("office.any-trouble", troubles)
        self.status.setCurrentIndex(self.status.findData(UNDECIDED))
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(100, 6)
        self._progress = Elided("", "muted")
        self._cancel = button(tr("office.cancel-import"), self.office.cancel)
        self._resume = button(tr("office.resume"), self.office.resume)
        adding = (
            button(
                tr("office.add-folder"),
                partial(ask_folder, self, "office.add-folder", self.office.add),
                "primary",
            ),
            button(tr("office.add-files"), partial(ask_files, self, "office.add-files", self.office.add)),
        )
        export = button(tr("office.export"), self._export)
        self.lay_out([*adding, self._bar, self._progress, self._resume, self._cancel, export], [self.trouble])
        self.setAcceptDrops(True)
        self.office.progressed.connect(self._show_progress)
        self._show_progress()

    def filters(self) -> list[Keep]:
        wanted = self.trouble.currentData()

        def has_it(line: Line) -> bool:
            if not isinstance(line, Case):
                return wanted == Trouble.UNREAD
            return wanted in troubles_of(line)

        return super().filters() + ([has_it] if wanted else [])

    def open_chosen(self) -> None:
        if self.table.line:
            follow(self.session, Route(self.table.cases.listing.lines, self.table.currentIndex().row()))

    def showEvent(self, event: QShowEvent) -> None:
        if route := self.office.route:
            self.select(route.lines[route.place])
        super().showEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(local_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.office.add(local_files(event.mimeData()))
        event.acceptProposedAction()

    def _show_progress(self) -> None:
        office, progress = self.office, self.office.progress
        done = progress.done if progress else 0
        self._bar.setRange(0, office.expected if 0 < done <= office.expected else 0)
        self._bar.setValue(done)
        self._bar.setVisible(office.importing)
        self._cancel.setVisible(office.importing or office.interrupted)
        self._resume.setVisible(office.interrupted)
        starting = tr("office.starting") if office.importing else ""
        self._progress.setText(say(progress.summary) if progress and done else starting)

    def _export(self) -> None:
        export_list(self.session, self, "docket", self.table.cases.listing.lines)


def _worst_first(cases: Iterable[Case], shelf: lines.Shelf) -> list[Line]:
    from cptp_core.docket.listing import docket

    return docket(cases, shelf.failures)
