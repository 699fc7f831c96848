"""The similar cases' sentences as points, with the one under review marked."""

from collections.abc import Callable, Sequence
from math import log1p
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from cptp_core.judgment.terms import Penalty, Term
from reviewer_app.theme import SANS, colors, font
from reviewer_app.widgets import tooltip
from reviewer_app.words import tr

_DOT = 13
_TOP, _FOOT, _INSET = 20, 22, 22
_TICKS = (1, 3, 6, 12, 24, 36, 60, 120, 180, 300)  # months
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


class TermPlot(QWidget):
    """On a log scale, as S is. Equal terms are stacked."""

    def __init__(self, points: Sequence[Point], own: Term | None) -> None:
        super().__init__()
        self._own = own
        self.dots = [Dot(point, self) for point in sorted(points, key=lambda point: _months(point.term))]
        self._values = [_months(term) for term in (own, *(point.term for point in points)) if term]
        low, high = log1p(min(self._values)), log1p(max(self._values))
        room = max(0.8 - (high - low), 0) / 2
        self._ends = (low - room, high + room)
        self.setFont(font(SANS, 11))
        self.setMinimumWidth(200)
        self.setAccessibleName(tr("library.plot"))

    def place(self, months: float) -> float:
        first, last = self._ends
        return _INSET + (log1p(months) - first) / (last - first) * (self.width() - 2 * _INSET)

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
                box = self._box(words, self.place(months), axis + 4)
                if not any(box.intersects(other.adjusted(-4, 0, 4, 0)) for other in taken):
                    painter.fillRect(QRectF(self.place(months) - 0.5, axis, 1, 4), QColor(shades.muted))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
                    taken.append(box)
            if self._own:
                at, color = self.place(_months(self._own)), QColor(shades.text)
                painter.setPen(QPen(color, 1.5))
                painter.setBrush(color)
                painter.drawLine(QPointF(at, 10), QPointF(at, axis))
                painter.drawPolygon(QPolygonF([QPointF(at - 4, 5), QPointF(at + 4, 5), QPointF(at, 12)]))
                words = tr("library.this-case")
                aside = 8 + self.fontMetrics().horizontalAdvance(words) / 2
                centre = at + aside if at + 2 * aside < self.width() else at - aside
                painter.drawText(self._box(words, centre, 0), Qt.AlignmentFlag.AlignCenter, words)

    def _ticks(self) -> list[tuple[float, str]]:
        named = {0: "no-custody", _BEYOND[Penalty.LIFE]: "life", _BEYOND[Penalty.DEATH]: "death"}
        ticks = [(float(at), tr(f"library.{name}")) for at, name in named.items() if at in self._values]
        for months in _TICKS:
            if self._ends[0] - 0.05 <= log1p(months) <= self._ends[1] + 0.05:
                words = (
                    tr("library.months", count=months)
                    if months < 12
                    else tr("library.years", count=months // 12)
                )
                ticks.append((months, words))
        return ticks

    def _box(self, words: str, centre: float, top: float) -> QRectF:
        width = self.fontMetrics().horizontalAdvance(words) + 2
        return QRectF(min(max(centre - width / 2, 0), self.width() - width), top, width, 16)


def _months(term: Term) -> float:
    return term.length.in_months if term.is_fixed else _BEYOND.get(term.penalty, 0)
