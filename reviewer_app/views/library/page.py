"""The library page: filling it, looking through it, and taking cases out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QSplitter,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from cptp_core.messages import message
from cptp_core.precedents import model
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.model import Authority, Precedent, Status
from reviewer_app import operations
from reviewer_app.operations import Lane
from reviewer_app.session import Session
from reviewer_app.views.columns import has_three_columns
from reviewer_app.views.dialog import Dialog, show_text
from reviewer_app.views.library.filter_form import FilterForm
from reviewer_app.views.library.importer import Importer
from reviewer_app.views.text_view import TextView
from reviewer_app.widgets import (
    Elided,
    Scrolling,
    button,
    centred,
    choice,
    column,
    frame,
    label,
    link,
    row,
    tooltip,
)
from reviewer_app.words import language, say, tr

if TYPE_CHECKING:
    from cptp_core.precedents.browsing import Found
    from cptp_core.precedents.library import Library

T = TypeVar("T")
_SHOWN = 200
_COLUMNS = {"case": 215, "charge": 110, "decided": 92, "status": 90}


class LibraryPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._cases: list[Precedent] = []
        self._size = label("", "muted", wrap=False)
        self.importer = Importer(session)
        self.status = choice({"": tr("library.any")} | {str(each): say(model.label(each)) for each in Status})
        self.form = FilterForm(("library.status", self.status), wide=True)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.table.setHeaderLabels([tr(f"library.{name}") for name in _COLUMNS])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        for at, width in enumerate(_COLUMNS.values()):
            self.table.setColumnWidth(at, width)
        self.text = TextView(15)
        self._listed = Elided("", "muted")
        self._mark, self._remove = (
            button(tr("library.mark"), lambda: None),
            button(tr("library.remove"), self._ask),
        )
        self.marks = QMenu(self._mark)
        for status in (Status.FINAL, Status.DRAFT, Status.REVERSED):
            self.marks.addAction(say(model.label(status)), partial(self._set_status, status))
        self._mark.setMenu(self.marks)

        rebuild = link(tr("library.rebuild"), self._rebuild)
        side = frame(column(Scrolling(column(self.form, None, rebuild, margin=9)), margin=1), "card")
        side.setFixedWidth(250 if language() == "zh" else 290)
        panes = QSplitter(childrenCollapsible=False, handleWidth=8)
        panes.addWidget(frame(column(self.table, row(self._listed, self._mark, self._remove))))
        self._preview = frame(column(self.text, margin=4), "card")
        panes.addWidget(self._preview)
        panes.setSizes([540, 480])
        self._views = QStackedWidget()
        self._views.addWidget(frame(row(side, panes)))
        self._views.addWidget(self._empty())
        title = row(label(tr("library.page-title"), "title", wrap=False), self._size, self.importer.progress)
        title.setStretchFactor(self.importer.progress, 1)
        self.setLayout(column(title, self.importer, self._views, margin=4))

        for changed in (
            self.form.changed,
            self.status.currentIndexChanged,
            session.log_changed,
            session.settings_changed,
        ):
            changed.connect(self._load)
        self.importer.changed.connect(session.log_changed)
        self.table.itemSelectionChanged.connect(self._choose)
        self.table.itemActivated.connect(self._read_chosen)
        self._choose()

    def minimumSizeHint(self) -> QSize:
        return QSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._preview.setVisible(has_three_columns(self.window().size()))

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _empty(self) -> QWidget:
        words = [
            label(tr("library.empty"), "title"),
            label(tr("library.how-to-fill")),
            label(tr("library.what-counts"), "muted"),
        ]
        samples = row(button(tr("library.add-samples"), self.importer.add_samples), None)
        return frame(column(None, centred(column(*words, samples, spacing=12), 520), None, margin=8), "drop")

    def _with_library(
        self, work: Callable[[Library], T], done: Callable[[T], object], key: str | None = None
    ) -> None:
        settings = self._session.settings

        def perform() -> T:
            from cptp_core.precedents.library import open_library

            return work(open_library(settings))

        operations.run(self, perform, done, lane=Lane.SEARCH, key=key)

    def _load(self) -> None:
        if self.isVisible():
            statuses = [Status(self.status.currentData())] if self.status.currentData() else list(Status)
            filters = replace(self.form.filters, statuses=frozenset(statuses))
            self._with_library(partial(_browse, filters), self._show, "browse")

    def _show(self, result: tuple[int, Found]) -> None:
        size, found = result
        self._views.setCurrentIndex(not (size or self.importer.running))
        self._size.setVisible(not self.importer.running)
        self._size.setText(tr("library.size", count=size))
        self._listed.setText(
            tr("library.first-listed" if found.more else "library.listed", count=len(found.cases))
        )
        self.table.clear()
        self._cases = found.cases
        self.table.addTopLevelItems([_item(case) for case in found.cases])
        if first := self.table.topLevelItem(0):
            self.table.setCurrentItem(first)

    def _chosen(self) -> list[Precedent]:
        return [self._cases[index.row()] for index in self.table.selectionModel().selectedRows()]

    def _choose(self) -> None:
        chosen = self._chosen()
        for action in (self._mark, self._remove):
            action.setEnabled(bool(chosen))
        operations.dispatcher().cancel(self, "text")
        self.text.set_text("")
        if len(chosen) == 1:
            self._with_library(lambda library: library.text(chosen[0].key), self._show_text, "text")

    def _show_text(self, text: str) -> None:
        from cptp_core.precedents.browsing import occurrences

        self.text.set_text(text)
        self.text.point_at(occurrences(text, self.form.filters.phrases))

    def _read_chosen(self) -> None:
        case = self._cases[self.table.currentIndex().row()]
        self._with_library(
            lambda library: library.text(case.key), partial(show_text, self, case.title), "read"
        )

    def _set_status(self, status: Status) -> None:
        keys = [case.key for case in self._chosen()]
        self._with_library(lambda library: library.mark(keys, status), self._changed)

    def _ask(self) -> None:
        keys = [case.key for case in self._chosen()]
        remove = partial(self._with_library, lambda library: library.remove(keys), self._changed)
        question = label(tr("library.remove-these", count=len(keys)))
        Dialog(self, tr("library.remove"), question, submit=remove, verb="library.remove").present(420)

    def _changed(self, _: None) -> None:
        self._session.log_changed.emit()

    def _rebuild(self) -> None:
        def done(size: int) -> None:
            self._session.notify(message("library.rebuilt", count=size))
            self._changed(None)

        self._with_library(lambda library: library.rebuild_index().size, done, "rebuild")


def _browse(filters: Filters, library: Library) -> tuple[int, Found]:
    from cptp_core.precedents.browsing import browse

    return library.size(), browse(library, filters, _SHOWN)


def _item(case: Precedent) -> QTreeWidgetItem:
    published = case.authority is not Authority.JUDGMENT and case.status is Status.FINAL
    standing = [
        say(model.label(case.authority if published else case.status)),
        *[tr("library.sealed")] * case.sealed,
    ]
    charges = "，".join(dict.fromkeys(entry.charge for entry in case.entries))
    cells = [case.title, charges, case.decided.isoformat() if case.decided else "", " · ".join(standing)]
    item = QTreeWidgetItem(cells)
    for at, words in enumerate([f"{case.id}\n{case.court}", *cells[1:]]):
        item.setData(at, Qt.ItemDataRole.ToolTipRole, tooltip(words))
    return item
