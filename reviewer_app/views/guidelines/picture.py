"""The statutory band, the guideline's range and the checker's interval on one axis."""

from dataclasses import dataclass
from math import log1p

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from reviewer_app.theme import SANS, colors, font
from reviewer_app.words import say_months, tr

_TICKS = (1, 3, 6, 12, 24, 36, 60, 84, 120, 180, 300)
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


class RangesPicture(QWidget):
    """On a log scale, as S is. The sentence is a stroke through every bar."""

    def __init__(self, bars: list[Bar], sentence: float | None) -> None:
        super().__init__()
        self.bars, self.sentence = bars, sentence
        marks = [end for bar in bars for span in bar.spans for end in span] + [sentence] * bool(sentence)
        self._first = max((tick for tick in _TICKS if tick <= min(filter(None, marks))), default=0)
        self._last = min((tick for tick in _TICKS if tick >= max(filter(None, marks))), default=_TICKS[-1])
        if self._first == self._last:
            self._first //= 2
        self.setFixedHeight(_TOP + _ROW * len(bars) + _FOOT)
        self.setMinimumWidth(240)
        self.setFont(font(SANS, 12))
        self.setAccessibleName("\n".join(f"{bar.title}: {bar.words}" for bar in bars))

    def place(self, months: float) -> float:
        share = (log1p(months) - log1p(self._first)) / (log1p(self._last) - log1p(self._first))
        return _INSET + min(max(share, 0), 1) * (self.width() - 2 * _INSET)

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
            painter.drawPolygon(_polygon((end, axis - 6), (end + 8, axis), (end, axis + 6)))
        if bar.middle:
            painter.fillRect(QRectF(self.place(bar.middle) - 1, axis - 5, 2, 10), QColor(shades.accent))

    def _draw_scale(self, painter: QPainter, top: int) -> None:
        painter.setPen(QColor(colors().muted))
        painter.setFont(font(SANS, 11))
        taken = float(self.width())
        for tick in reversed([tick for tick in _TICKS if self._first <= tick <= self._last]):
            years, months = divmod(tick, 12)
            words = tr("law-panels.tick-years" if years else "law-panels.tick-months", count=years or months)
            box = self._box(painter, words, self.place(tick), top + 4)
            if box.right() <= taken:
                painter.drawLine(QPointF(self.place(tick), top - 1), QPointF(self.place(tick), top + 3))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
                taken = box.left() - 3

    def _draw_sentence(self, painter: QPainter, months: float) -> None:
        at, color = self.place(months), QColor(colors().text)
        painter.setFont(self.font())
        painter.setPen(color)
        words = tr("law-panels.sentence-mark", term=say_months(months))
        painter.drawText(self._box(painter, words, at, 0), Qt.AlignmentFlag.AlignCenter, words)
        painter.setPen(QPen(QColor(colors().surface), 1))
        painter.setBrush(color)
        for index in range(len(self.bars)):
            axis = _TOP + _ROW * index + _LINE + 8
            painter.drawRect(QRectF(at - 1.5, axis - 8, 3, 16))
        painter.drawPolygon(_polygon((at - 5, _LINE), (at + 5, _LINE), (at, _LINE + 6)))

    def _box(self, painter: QPainter, words: str, centre: float, top: float) -> QRectF:
        width = painter.fontMetrics().horizontalAdvance(words) + 2
        return QRectF(min(max(centre - width / 2, 0), self.width() - width), top, width, _LINE)


def _polygon(*corners: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(*corner) for corner in corners])
