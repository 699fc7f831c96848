"""The statutory band, the guideline's range and the checker's interval on one axis."""

from dataclasses import dataclass
from math import log1p

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from reviewer_app.theme import SANS, colors, font
from reviewer_app.views.axis import TICKS, AxisPicture, polygon, tick_words
from reviewer_app.words import say_months, tr

_TOP, _ROW, _FOOT, _INSET = 22, 38, 24, 12
_LINE = 17  # of text


@dataclass(frozen=True, slots=True)
class Bar:
    title: str
    words: str  # its limits
    spans: tuple[tuple[int, int], ...]  # months; none for a range that is not known
    color: str  # a field of the theme's colours
    beyond: bool = False  # life or death lies past its end
    middle: int | None = None


class RangesPicture(AxisPicture):
    """The sentence is a stroke through every bar."""

    def __init__(self, bars: list[Bar], sentence: float | None) -> None:
        marks = [*filter(None, [sentence, *(end for bar in bars for span in bar.spans for end in span)])]
        first = max((tick for tick in TICKS if tick <= min(marks)), default=0)
        last = min((tick for tick in TICKS if tick >= max(marks)), default=TICKS[-1])
        if first == last:
            first //= 2
        super().__init__((log1p(first), log1p(last)), _INSET, type_size=12)
        self.bars, self.sentence = bars, sentence
        self._ticks = [tick for tick in TICKS if first <= tick <= last]
        self.setFixedHeight(_TOP + _ROW * len(bars) + _FOOT)
        self.setMinimumWidth(240)
        self.setAccessibleName("\n".join(f"{bar.title}: {bar.words}" for bar in bars))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, bar in enumerate(self.bars):
                self._draw_bar(painter, bar, _TOP + _ROW * index)
            self._draw_scale(painter, _TOP + _ROW * len(self.bars))
            if self.sentence:
                self._draw_sentence(painter, self.sentence)

    def _draw_bar(self, painter: QPainter, bar: Bar, top: int) -> None:
        shades, line, axis = colors(), QRectF(0, top, self.width(), _LINE), top + _LINE + 8
        painter.setPen(QColor(shades.muted))
        painter.drawText(line, Qt.AlignmentFlag.AlignLeft, bar.title)
        room = self.width() - self.fontMetrics().horizontalAdvance(bar.title) - 8
        words = self.fontMetrics().elidedText(bar.words, Qt.TextElideMode.ElideRight, room)
        painter.setPen(QColor(shades.text))
        painter.drawText(line, Qt.AlignmentFlag.AlignRight, words)
        painter.fillRect(QRectF(0, axis - 1, self.width(), 2), QColor(shades.line))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(getattr(shades, bar.color)))
        for low, high in bar.spans:
            left, right = self.place(low), self.place(high)
            painter.drawRoundedRect(QRectF(left - 1.5, axis - 5, right - left + 3, 10), 3, 3)
        if bar.beyond:
            end = self.place(bar.spans[-1][1]) + 3
            painter.drawPolygon(polygon((end, axis - 6), (end + 8, axis), (end, axis + 6)))
        if bar.middle:
            painter.fillRect(QRectF(self.place(bar.middle) - 1, axis - 5, 2, 10), QColor(shades.accent))

    def _draw_scale(self, painter: QPainter, top: int) -> None:
        painter.setPen(QColor(colors().muted))
        painter.setFont(font(SANS, 11))
        taken = float(self.width())
        for tick in reversed(self._ticks):
            words = tick_words(tick)
            box = self.box(painter, words, self.place(tick), top + 4)
            if box.right() <= taken:
                painter.drawLine(QPointF(self.place(tick), top - 1), QPointF(self.place(tick), top + 3))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
                taken = box.left() - 3

    def _draw_sentence(self, painter: QPainter, months: float) -> None:
        at, color = self.place(months), QColor(colors().text)
        painter.setFont(self.font())
        painter.setPen(color)
        words = tr("law-panels.sentence-mark", term=say_months(months))
        painter.drawText(self.box(painter, words, at, 0), Qt.AlignmentFlag.AlignCenter, words)
        painter.setPen(QPen(QColor(colors().surface), 1))
        painter.setBrush(color)
        for index in range(len(self.bars)):
            axis = _TOP + _ROW * index + _LINE + 8
            painter.drawRect(QRectF(at - 1.5, axis - 8, 3, 16))
        painter.drawPolygon(polygon((at - 5, _LINE), (at + 5, _LINE), (at, _LINE + 6)))
