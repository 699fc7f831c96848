"""A small picture of an estimate's interval, with the sentence on it."""

from math import log1p

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from cptp_core.checker.estimate import Estimate
from reviewer_app.theme import SANS, colors, font
from reviewer_app.words import say_months, tr

_AXIS = 25  # from the top
_INSET = 8


class IntervalPicture(QWidget):
    """On a log scale, as S is. The band is the interval, the stroke the estimate, the wedge the sentence."""

    def __init__(self, estimate: Estimate, sentence: float | None = None, flagged: bool = False) -> None:
        super().__init__()
        self._estimate, self._sentence, self._flagged = estimate, sentence, flagged
        marks = [log1p(estimate.low), log1p(estimate.high), log1p(sentence or estimate.months)]
        room = max(max(marks) - min(marks), 0.5) * 0.12
        self._ends = (min(marks) - room, max(marks) + room)
        self.setFixedHeight(48)
        self.setMinimumWidth(180)
        self.setFont(font(SANS, 11))
        meaning = tr(
            "window.interval",
            months=say_months(estimate.months),
            low=say_months(estimate.low),
            high=say_months(estimate.high),
        )
        self.setAccessibleName(meaning)
        self.setToolTip(meaning)

    def place(self, months: float) -> float:
        first, last = self._ends
        return _INSET + (log1p(months) - first) / (last - first) * (self.width() - 2 * _INSET)

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, estimate = colors(), self._estimate
        low, middle, high = map(self.place, (estimate.low, estimate.months, estimate.high))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, _AXIS - 1, self.width(), 2), QColor(shades.line))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(shades.band))
            painter.drawRoundedRect(QRectF(low, _AXIS - 5, max(high - low, 2), 10), 3, 3)
            painter.fillRect(QRectF(middle - 1, _AXIS - 7, 2, 14), QColor(shades.accent))
            self._write_scale(painter, low, middle, high)
            if self._sentence is not None:
                self._mark_sentence(painter, self.place(self._sentence))

    def _write_scale(self, painter: QPainter, low: float, middle: float, high: float) -> None:
        first = self._box(say_months(self._estimate.low), low)
        last = self._box(say_months(self._estimate.high), high)
        if (overlap := first.right() + 8 - last.left()) > 0:
            back = max(min(overlap / 2, first.left()), overlap - (self.width() - last.right()))
            first.translate(-back, 0)
            last.translate(overlap - back, 0)
        painter.setPen(QColor(colors().muted))
        painter.drawText(first, Qt.AlignmentFlag.AlignCenter, say_months(self._estimate.low))
        painter.drawText(last, Qt.AlignmentFlag.AlignCenter, say_months(self._estimate.high))
        between = self._box(tr("window.estimate"), middle)
        if first.right() + 4 < between.left() and between.right() + 4 < last.left():
            painter.setPen(QColor(colors().accent))
            painter.drawText(between, Qt.AlignmentFlag.AlignCenter, tr("window.estimate"))

    def _mark_sentence(self, painter: QPainter, at: float) -> None:
        color = QColor(colors().warning if self._flagged else colors().text)
        painter.setPen(QPen(color, 1.5))
        painter.setBrush(color)
        painter.drawLine(QPointF(at, 12), QPointF(at, _AXIS + 5))
        painter.drawPolygon(QPolygonF([QPointF(at - 4, 7), QPointF(at + 4, 7), QPointF(at, 14)]))
        words = tr("window.sentence")
        width = self.fontMetrics().horizontalAdvance(words) + 2
        left = at + 8 if at + 8 + width < self.width() else at - 8 - width
        painter.drawText(QRectF(left, 2, width, 16), Qt.AlignmentFlag.AlignCenter, words)

    def _box(self, words: str, centre: float) -> QRectF:
        width = self.fontMetrics().horizontalAdvance(words) + 2
        return QRectF(min(max(centre - width / 2, 0), self.width() - width), _AXIS + 7, width, 16)
