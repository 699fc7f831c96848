"""What the pictures of sentences share. Their axis is logarithmic, as S is."""

from math import log1p

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from reviewer_app.theme import SANS, font
from reviewer_app.words import tr

TICKS = (1, 3, 6, 12, 24, 36, 60, 84, 120, 180, 300)  # months


class AxisPicture(QWidget):
    def __init__(self, ends: tuple[float, float], inset: int, type_size: int = 11) -> None:
        """`ends` are the `log1p` of the months that lie `inset` pixels from each edge."""
        super().__init__()
        self.ends, self._inset = ends, inset
        self.setFont(font(SANS, type_size))

    def place(self, months: float) -> float:
        first, last = self.ends
        share = min(max((log1p(months) - first) / (last - first), 0), 1)
        return self._inset + share * (self.width() - 2 * self._inset)

    def box(self, painter: QPainter, words: str, centre: float, top: float) -> QRectF:
        """Room for these words, moved aside where an edge would cut them."""
        width = painter.fontMetrics().horizontalAdvance(words) + 2
        return QRectF(min(max(centre - width / 2, 0), self.width() - width), top, width, 16)

    def pin(self, painter: QPainter, months: float, words: str, color: str, top: int, foot: int) -> None:
        """A wedge on a stroke, with its name on whichever side has room."""
        at = self.place(months)
        painter.setPen(QPen(QColor(color), 1.5))
        painter.setBrush(QColor(color))
        painter.drawLine(QPointF(at, top + 10), QPointF(at, foot))
        painter.drawPolygon(polygon((at - 4, top + 5), (at + 4, top + 5), (at, top + 12)))
        aside = 9 + painter.fontMetrics().horizontalAdvance(words) / 2
        centre = at + aside if at + 2 * aside < self.width() else at - aside
        painter.drawText(self.box(painter, words, centre, top), Qt.AlignmentFlag.AlignCenter, words)


def tick_words(months: int) -> str:
    return (
        tr("window.tick-months", count=months) if months < 12 else tr("window.tick-years", count=months // 12)
    )


def polygon(*corners: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(*corner) for corner in corners])
