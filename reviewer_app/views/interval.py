"""A small picture of an estimate's interval, with the sentence on it."""

from math import log1p

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from cptp_core.checker.estimate import Estimate
from reviewer_app.theme import colors
from reviewer_app.views.axis import AxisPicture
from reviewer_app.words import say_months, tr

_AXIS, _SCALE = 25, 32  # from the top
_INSET = 8


class IntervalPicture(AxisPicture):
    """The band is the interval, the stroke the estimate, the wedge the sentence."""

    def __init__(self, estimate: Estimate, sentence: float | None = None, flagged: bool = False) -> None:
        marks = [log1p(estimate.low), log1p(estimate.high), log1p(sentence or estimate.months)]
        room = max(max(marks) - min(marks), 0.5) * 0.12
        super().__init__((min(marks) - room, max(marks) + room), _INSET)
        self._estimate, self._sentence, self._flagged = estimate, sentence, flagged
        self.setFixedHeight(48)
        self.setMinimumWidth(180)
        self._low, self._high = say_months(estimate.low), say_months(estimate.high)
        meaning = tr("window.interval", months=say_months(estimate.months), low=self._low, high=self._high)
        self.setAccessibleName(meaning)
        self.setToolTip(meaning)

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
                color = shades.warning if self._flagged else shades.text
                self.pin(painter, self._sentence, tr("window.sentence"), color, 2, _AXIS + 5)

    def _write_scale(self, painter: QPainter, low: float, middle: float, high: float) -> None:
        first = self.box(painter, self._low, low, _SCALE)
        last = self.box(painter, self._high, high, _SCALE)
        if (overlap := first.right() + 8 - last.left()) > 0:
            back = max(min(overlap / 2, first.left()), overlap - (self.width() - last.right()))
            first.translate(-back, 0)
            last.translate(overlap - back, 0)
        painter.setPen(QColor(colors().muted))
        painter.drawText(first, Qt.AlignmentFlag.AlignCenter, self._low)
        painter.drawText(last, Qt.AlignmentFlag.AlignCenter, self._high)
        between = self.box(painter, tr("window.estimate"), middle, _SCALE)
        if first.right() + 4 < between.left() and between.right() + 4 < last.left():
            painter.setPen(QColor(colors().accent))
            painter.drawText(between, Qt.AlignmentFlag.AlignCenter, tr("window.estimate"))
