"""The similar cases' sentences as points, with the one under review marked."""

from collections.abc import Callable, Sequence
from math import log1p
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from cptp_core.judgment.terms import Penalty, Term
from reviewer_app.theme import colors
from reviewer_app.views.axis import TICKS, AxisPicture, tick_words
from reviewer_app.widgets import tooltip
from reviewer_app.words import tr

_DOT = 13
_TOP, _FOOT, _INSET = 20, 22, 22
_BEYOND = {Penalty.LIFE: 420, Penalty.DEATH_REPRIEVED: 620, Penalty.DEATH: 620}  # their places on the axis


class Point(NamedTuple):
    term: Term
    suspended: bool
    meaning: str
    open: Callable[[], object]


class Dot(QAbstractButton):
    """Hollow for a suspended sentence."""

    def __init__(self, point: Point, parent: QWidget) -> None:
        super().__init__(parent)
        self.point = point
        self.setFixedSize(_DOT, _DOT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setToolTip(tooltip(point.meaning))
        self.setAccessibleName(point.meaning)
        self.clicked.connect(lambda: point.open())

    def paintEvent(self, event: QPaintEvent) -> None:
        color = QColor(colors().text if self.underMouse() or self.hasFocus() else colors().accent)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(color, 1.6))
            painter.setBrush(QColor(colors().surface) if self.point.suspended else color)
            painter.drawEllipse(QRectF(2, 2, _DOT - 4, _DOT - 4))


class TermPlot(AxisPicture):
    """Equal terms are stacked."""

    def __init__(self, points: Sequence[Point], own: Term | None) -> None:
        values = [_months(term) for term in (own, *(point.term for point in points)) if term]
        low, high = log1p(min(values)), log1p(max(values))
        room = max(0.8 - (high - low), 0) / 2
        super().__init__((low - room, high + room), _INSET)
        self._own, self._values = own, values
        self.dots = [Dot(point, self) for point in sorted(points, key=lambda point: _months(point.term))]
        self.setMinimumWidth(200)
        self.setAccessibleName(tr("library.plot"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        free: list[float] = []  # from where each row has room
        rows = []
        for dot in self.dots:
            left = self.place(_months(dot.point.term)) - _DOT / 2
            row = next((row for row, start in enumerate(free) if start <= left), len(free))
            free[row : row + 1] = [left + _DOT - 2]
            rows.append((dot, left, row))
        self.setFixedHeight(_TOP + max(len(free), 2) * (_DOT - 1) + _FOOT)
        for dot, left, row in rows:
            dot.move(round(left), self.height() - _FOOT - (row + 1) * (_DOT - 1) - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        axis, shades = self.height() - _FOOT, colors()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, axis, self.width(), 1), QColor(shades.line))
            painter.setPen(QColor(shades.muted))
            taken: list[QRectF] = []
            for months, words in self._ticks():
                box = self.box(painter, words, self.place(months), axis + 4)
                if not any(box.intersects(other.adjusted(-4, 0, 4, 0)) for other in taken):
                    painter.fillRect(QRectF(self.place(months) - 0.5, axis, 1, 4), QColor(shades.muted))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
                    taken.append(box)
            if self._own:
                self.pin(painter, _months(self._own), tr("library.this-case"), shades.text, 0, axis)

    def _ticks(self) -> list[tuple[float, str]]:
        named = {0: "no-custody", _BEYOND[Penalty.LIFE]: "life", _BEYOND[Penalty.DEATH]: "death"}
        ticks = [(float(at), tr(f"library.{name}")) for at, name in named.items() if at in self._values]
        first, last = self.ends
        return ticks + [(at, tick_words(at)) for at in TICKS if first - 0.05 <= log1p(at) <= last + 0.05]


def _months(term: Term) -> float:
    return term.length.in_months if term.is_fixed else _BEYOND.get(term.penalty, 0)
