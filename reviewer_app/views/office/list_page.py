"""What the docket and the log share: a search, filters, the table, and the chosen case beside it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSplitter, QStackedWidget, QWidget

from cptp_core.errors import CptpError
from cptp_core.log.model import Case, Status, is_undecided
from cptp_core.log.model import label as name_of
from reviewer_app import operations
from reviewer_app.office import office_of
from reviewer_app.operations import Lane
from reviewer_app.session import Session
from reviewer_app.views.office import lines
from reviewer_app.views.office.details import Details
from reviewer_app.views.office.lines import Column, Listing, Shelf
from reviewer_app.views.office.table import CaseTable
from reviewer_app.widgets import (
    Part,
    Slot,
    button,
    choice,
    column,
    frame,
    label,
    named,
    row,
    strip,
)
from reviewer_app.words import say, tr

if TYPE_CHECKING:
    from reviewer_app.views.office.lines import Line

    Arrange = Callable[[Iterable[Case], Shelf], Sequence[Line]]
    Keep = Callable[[Line], bool]

UNDECIDED = "undecided"
_POLL_MS = 15_000  # for what colleagues and commands write
_SOONEST_MS = 700  # between two readings during an import


class ListPage(QWidget):
    def __init__(self, session: Session, name: str, columns: Sequence[Column], arrange: Arrange) -> None:
        super().__init__()
        self.session, self.office, self.shelf = session, office_of(session), Shelf()
        self._name, self._arrange = name, arrange
        self._rows: dict[str | int, int] = {}
        self._reading = self._stale = False
        self._moved = True  # the reviewer has asked for another list since one was last shown
        self.search = QLineEdit(placeholderText=tr("office.search"), clearButtonEnabled=True, maxLength=200)
        self.search.setAccessibleName(tr("office.search"))
        self.search.setMaximumWidth(340)
        statuses = {UNDECIDED: tr("office.undecided")} | {s.value: say(name_of(s)) for s in Status}
        self.status = self.choice("office.any-status", statuses)
        self.count = label("", "muted", wrap=False)
        self.table = CaseTable(columns)
        self.details = Details(session, self.open_chosen)
        self.notice = Slot()
        self._nothing = label("", "muted")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.table)
        self._stack.addWidget(frame(column(self._nothing, margin=24), "drop"))
        self._poll = QTimer(self, interval=_POLL_MS)
        self._pause = QTimer(self, singleShot=True, interval=_SOONEST_MS)
        self._poll.timeout.connect(self.reload)
        self._pause.timeout.connect(self.reload)
        self.search.textChanged.connect(self._rearrange)
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._rearrange)
        self.table.chosen.connect(self._show_chosen)
        self.table.opened.connect(self.open_chosen)
        session.log_changed.connect(self.reload)
        session.settings_changed.connect(self._start_afresh)
        self.office.progressed.connect(self._reload_soon)

    def lay_out(self, tools: Sequence[Part], filters: Sequence[QComboBox] = ()) -> None:
        self.search.setMinimumWidth(140)
        finding = row(self.search, *filters, self.status, None, self.count)
        finding.setStretchFactor(self.search, 9)
        sides = QSplitter(childrenCollapsible=False, handleWidth=8)
        sides.addWidget(self._stack)
        sides.addWidget(frame(column(self.details, margin=1), "card"))
        sides.setSizes([900, 350])
        title = label(tr(f"office.{self._name}-title"), "title", wrap=False)
        whole = column(row(title, *tools), self.notice, finding, sides, spacing=6)
        whole.setStretchFactor(sides, 1)
        self.setLayout(whole)

    def choice(self, anything: str, options: dict) -> QComboBox:
        made = named(choice({None: tr(anything), **options}), tr(anything))
        made.currentIndexChanged.connect(self._rearrange)
        return made

    def filters(self) -> list[Keep]:
        """They run off the window's thread."""
        status = self.status.currentData()
        if status == UNDECIDED:
            return [partial(_is_undecided, self.shelf)]
        return [lambda line: isinstance(line, Case) and line.status == status] if status else []

    def notices(self) -> list[QWidget]:
        return []

    def open_chosen(self) -> None:
        raise NotImplementedError

    def select(self, line: Line) -> None:
        self.table.selectRow(self._rows.get(lines.identity_of(line), -1))

    def reload(self) -> None:
        """One reading at a time, so that a long list is never started over for ever."""
        self._stale = True
        if self.isVisible() and not self._reading:
            self._reading, self._stale = True, False
            work = partial(lines.refreshed, self.shelf, self.session.settings)
            operations.run(self, work, self._take_shelf, self._fail, lane=Lane.SEARCH, key="read")

    def showEvent(self, event: QShowEvent) -> None:
        self._poll.start()
        self.table.setFocus()
        self.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        self._poll.stop()

    def event(self, event: QEvent) -> bool:
        """Here Ctrl+F searches the list, not the open judgment."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Find):
            self.search.setFocus()
            self.search.selectAll()
            event.accept()
            return True
        return super().event(event)

    def _reload_soon(self) -> None:
        if not self.office.importing:
            self.reload()
        elif not self._pause.isActive():
            self._pause.start()

    def _start_afresh(self) -> None:
        operations.dispatcher().cancel(self, "read")
        self.shelf, self._reading = Shelf(), False
        self.table.show_listing(Listing(), -1, stay=False)
        self.reload()

    def _take_shelf(self, shelf: Shelf) -> None:
        changed, self.shelf, self._reading = shelf is not self.shelf, shelf, False
        self._announce(self.notices())
        if changed:
            self._list()
        if self._stale:
            self.reload()

    def _fail(self, error: CptpError) -> None:
        self._reading = False
        self._announce([strip(say(error.message), "error", button(tr("office.retry"), self.reload, "link"))])

    def _announce(self, notices: list[QWidget]) -> None:
        self.notice.hold(frame(column(*notices)) if notices else None)
        self.notice.setVisible(bool(notices))

    def _rearrange(self) -> None:
        self._moved = True
        self._list()

    def _list(self) -> None:
        asked = (self.filters(), self.search.text(), self.table.sorting, self.session.settings.hide_estimate)
        work = partial(_listing, self.shelf, self._arrange, *asked)
        operations.run(self, work, self._show, lane=Lane.SEARCH, key="list")

    def _show(self, found: tuple[Listing, dict[str | int, int]]) -> None:
        listing, self._rows = found
        line, place = self.table.line, self.table.currentIndex().row()
        if self._moved or line is None:
            place = 0
        else:
            place = self._rows.get(lines.identity_of(line), min(place, len(listing.lines) - 1))
        self.table.show_listing(listing, place, stay=not self._moved)
        self._moved = False
        narrowed = len(listing.lines) < listing.everything
        counts = {"count": len(listing.lines), "of": listing.everything}
        self.count.setText(tr("office.some-of" if narrowed else "office.in-all", **counts))
        waiting_only = self.status.currentData() == UNDECIDED and len(self.filters()) == 1
        why = "all-decided" if waiting_only and not self.search.text() else "no-match"
        self._nothing.setText(tr(f"office.{why}" if narrowed else f"office.{self._name}-empty"))
        self._stack.setCurrentIndex(0 if listing.lines else 1)

    def _show_chosen(self) -> None:
        self.details.show_line(self.table.line)


def _is_undecided(shelf: Shelf, line: Line) -> bool:
    return not isinstance(line, Case) or (is_undecided(line) and line.key not in shelf.outdated)


def _listing(
    shelf: Shelf,
    arrange: Arrange,
    filters: list[Keep],
    typed: str,
    sorting: tuple[Column, bool] | None,
    hiding: bool,
) -> tuple[Listing, dict[str | int, int]]:
    from cptp_core.docket.listing import without_estimate

    listed = arrange(map(without_estimate, shelf.cases.values()) if hiding else shelf.cases.values(), shelf)
    everything = len(listed)
    for keep in filters:
        listed = list(filter(keep, listed))
    listed = lines.searched(listed, typed)
    listed = lines.sorted_by(listed, *sorting) if sorting else listed
    rows = {lines.identity_of(line): place for place, line in enumerate(listed)}
    return Listing(listed, everything, shelf.outdated, hiding), rows
