"""The search box, and the filters that fold out below it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Factor
from cptp_core.messages import message
from cptp_core.precedents.courts import PROVINCES
from cptp_core.precedents.filters import Filters, days_typed
from reviewer_app.views.dialog import form
from reviewer_app.widgets import button, column, frame, note, row
from reviewer_app.words import say, tr

if TYPE_CHECKING:
    from datetime import date


class FilterForm(QWidget):
    """`filters` holds the last entries that made sense. Wide, it is the library page's and never folds."""

    changed = Signal()

    def __init__(self, *more: tuple[str, QWidget], wide: bool = False) -> None:
        super().__init__()
        self.filters = Filters()
        self.words = QLineEdit(placeholderText=tr("library.words"), clearButtonEnabled=True)
        self.words.setAccessibleName(tr("library.words"))
        self.charge, self.court = QLineEdit(), QLineEdit(placeholderText=tr("library.court-hint"))
        self.charge.setPlaceholderText(tr("library.any" if wide else "library.own-charge"))
        self.since, self.until = (
            QLineEdit(placeholderText=tr(f"library.{end}")) for end in ("since", "until")
        )
        self.region = _choice({name: name for name in PROVINCES.values()})
        self.factor = _choice({tr(f"facts.{factor}"): factor for factor in Factor})
        self.any_period, self.sealed = (
            QCheckBox(tr("library.any-period")),
            QCheckBox(tr("library.with-sealed")),
        )
        self._objection = note("", "error")
        self._objection.hide()

        lines = {"charge": self.charge, "court": self.court, "region": self.region, "factor": self.factor}
        fields = form(
            *((f"library.{name}", field) for name, field in lines.items()),
            ("library.decided", row(self.since, self.until, spacing=4)),
            *more,
        )
        self._folded = frame(column(fields, *[self.any_period] * (not wide), self.sealed, spacing=6))
        self._folded.setVisible(wide)
        self._fold = button(tr("library.filters"), lambda: self._folded.setVisible(self._fold.isChecked()))
        self._fold.setCheckable(True)
        self.setLayout(
            column(row(self.words, *[self._fold] * (not wide), spacing=4), self._folded, self._objection)
        )

        for field in (self.words, self.charge, self.court, self.since, self.until):
            field.editingFinished.connect(self.apply)
        self.words.textChanged.connect(lambda words: None if words else self.apply())
        for box in (self.region, self.factor):
            box.currentIndexChanged.connect(self.apply)
        for tick in (self.any_period, self.sealed):
            tick.toggled.connect(self.apply)

    def search_for(self, words: str) -> None:
        self.words.setText(words)
        self.apply()

    def clear(self) -> None:
        """Without a signal: for a new case, which is searched for anyway."""
        self.blockSignals(True)
        for field in (self.words, self.charge, self.court, self.since, self.until):
            field.clear()
        for box in (self.region, self.factor):
            box.setCurrentIndex(0)
        for tick in (self.any_period, self.sealed):
            tick.setChecked(False)
        self.apply()
        self.blockSignals(False)

    def apply(self) -> None:
        try:
            filters = Filters(
                self.words.text().strip(),
                self.charge.text().strip(),
                _day(self.since, 0),
                _day(self.until, 1),
                self.court.text().strip(),
                self.region.currentData() or "",
                frozenset([Factor(self.factor.currentData())] if self.factor.currentIndex() else []),
                self.any_period.isChecked(),
                self.sealed.isChecked(),
            )
        except CptpError as error:
            self._objection.setText(say(error.message))
            self._objection.show()
            return
        self._objection.hide()
        if filters != self.filters:
            self.filters = filters
            count = sum(1 for _ in filters.describe()) - bool(filters.words)
            self._fold.setText(
                say(message("library.filters-on", count=count)) if count else tr("library.filters")
            )
            self.changed.emit()


def _choice(options: dict[str, str]) -> QComboBox:
    box = QComboBox(minimumContentsLength=6)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItem(tr("library.any"))
    for words, value in options.items():
        box.addItem(words, str(value))
    return box


def _day(field: QLineEdit, end: int) -> date | None:
    return days_typed(field.text())[end] if field.text().strip() else None
