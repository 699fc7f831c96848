"""A table of cases that costs the same to show however many there are."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from cptp_core.log.model import Case
from reviewer_app.theme import colors
from reviewer_app.views.office.lines import CASE, CHARGES, SPARE, Column, Listing
from reviewer_app.widgets import tooltip
from reviewer_app.words import tr

if TYPE_CHECKING:
    from reviewer_app.views.office.lines import Line

Index = QModelIndex | QPersistentModelIndex
_LEAST_SHARE = 120  # pixels
_ROOT = QModelIndex()
_TEXT, _COLOR, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ForegroundRole, Qt.ItemDataRole.ToolTipRole
_ANSWERED = {int(role) for role in (_TEXT, _COLOR, _TIP)}


class CaseModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns, self.listing = columns, Listing()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listing.lines)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if role == _TEXT and orientation is Qt.Orientation.Horizontal:
            return tr(f"office.column-{self.columns[section].title}")
        return None

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in _ANSWERED:
            return None
        line, column = self.listing.lines[index.row()], self.columns[index.column()]
        words, tone = column.cell(line, self.listing) if isinstance(line, Case) else column.of_failed(line)
        if role == _COLOR:
            return QColor(getattr(colors(), tone)) if tone else None
        return words if role == _TEXT else tooltip(words) if words else None


class CaseTable(QTableView):
    """Sorting is asked for, not done here: a third click on a heading goes back to the page's own order."""

    chosen = Signal()
    opened = Signal()

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.cases = CaseModel(columns)
        self.cases.setParent(self)
        self.setModel(self.cases)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(28)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        for place, column in enumerate(columns):
            if column.width:
                header.resizeSection(place, column.width)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentRowChanged.connect(self.chosen)
        self.doubleClicked.connect(self.opened)

    @property
    def line(self) -> Line | None:
        row = self.currentIndex().row()
        return self.cases.listing.lines[row] if row >= 0 else None

    @property
    def sorting(self) -> tuple[Column, bool] | None:
        """The column, and whether it descends."""
        header = self.horizontalHeader()
        if (place := header.sortIndicatorSection()) not in range(len(self.cases.columns)):
            return None
        return self.cases.columns[place], header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder

    def show_listing(self, listing: Listing, row: int, stay: bool) -> None:
        """With `stay`, what is in sight does not move."""
        scrolled = self.verticalScrollBar().value()
        self.cases.beginResetModel()
        self.cases.listing = listing
        self.cases.endResetModel()
        self.selectRow(row)
        if stay:
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
        self.chosen.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        columns = self.cases.columns
        lacking = sum(column.width or _LEAST_SHARE for column in columns) - self.width()
        for column in filter(columns.__contains__, SPARE):
            self.setColumnHidden(columns.index(column), lacking > 0)
            lacking -= column.width or _LEAST_SHARE
        modes = QHeaderView.ResizeMode
        alone = self.isColumnHidden(columns.index(CHARGES))  # then the case takes the room that is left
        mode = modes.Stretch if alone else modes.Interactive
        self.horizontalHeader().setSectionResizeMode(columns.index(CASE), mode)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else self.cases.rowCount() - 1)
        elif event.matches(QKeySequence.StandardKey.Find):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would word every row on this thread."""
