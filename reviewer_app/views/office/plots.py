"""Shares as bars and columns. One that rests on few cases is drawn hollow."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from reviewer_app.theme import SANS, colors, font

FEW = 10
_LEFT, _TOP, _FOOT = 36, 16, 20
_WORDS = 118


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def fraction(self) -> float:
        return self.part / self.whole if self.whole else 0

    @property
    def percent(self) -> str:
        if not self.whole:
            return "–"
        return f"{self.fraction:.1%}" if 0 < self.fraction < 0.1 else f"{self.fraction:.0%}"

    def __str__(self) -> str:
        return f"{self.percent}  ({self.part}/{self.whole})" if self.whole else self.percent


class RateBar(QWidget):
    def __init__(self, share: Share) -> None:
        super().__init__()
        self.setAccessibleName(str(share))
        self.share = share
        self.setMinimumSize(_WORDS + 28, 18)
        self.setFont(font(SANS, 12))

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(0, self.height() / 2 - 5, self.width() - _WORDS - 8, 10)
        with QPainter(self) as painter:
            painter.fillRect(track, QColor(colors().window))
            _draw_bar(painter, track.adjusted(0, 0, (self.share.fraction - 1) * track.width(), 0), self.share)
            painter.setPen(QColor(colors().muted if self.share.whole < FEW else colors().text))
            words = QRectF(self.width() - _WORDS, 0, _WORDS, self.height())
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, str(self.share))


class Columns(QWidget):
    """A column for each month, on an axis from zero."""

    def __init__(self, months: dict[str, Share], name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.months = months
        self.setAccessibleDescription("; ".join(f"{month} {share}" for month, share in months.items()))
        self.setMinimumSize(150, 160)
        self.setFont(font(SANS, 11))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.months:
            place = min(max(int((event.x() - _LEFT) / self._step()), 0), len(self.months) - 1)
            month = list(self.months)[place]
            QToolTip.showText(event.globalPos(), f"{month}  {self.months[month]}", self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        floor, step = self.height() - _FOOT, self._step()
        highest = max((share.fraction for share in self.months.values()), default=1)
        top = max(ceil(highest * 10), 1) / 10
        with QPainter(self) as painter:
            painter.setPen(QColor(colors().muted))
            for level in (0, 0.5, 1):
                y = floor - level * (floor - _TOP)
                painter.fillRect(QRectF(_LEFT, y, self.width(), 1), QColor(colors().line))
                right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(QRectF(0, y - 8, _LEFT - 5, 16), right, f"{level * top:.0%}")
            every = ceil(58 / step)
            for place, (month, share) in enumerate(self.months.items()):
                middle, width = _LEFT + (place + 0.5) * step, min(step * 0.66, 36)
                height = share.fraction / top * (floor - _TOP)
                _draw_bar(painter, QRectF(middle - width / 2, floor - height, width, height), share)
                painter.setPen(QColor(colors().muted))
                if (len(self.months) - 1 - place) % every == 0:
                    self._write(painter, month, middle, floor + 3)
                if step >= 34 or not share.whole:
                    self._write(painter, share.percent, middle, floor - height - 16)

    def _step(self) -> float:
        return (self.width() - _LEFT - 16) / max(len(self.months), 1)

    def _write(self, painter: QPainter, words: str, middle: float, top: float) -> None:
        painter.drawText(QRectF(middle - 30, top, 60, 16), Qt.AlignmentFlag.AlignCenter, words)


def _draw_bar(painter: QPainter, bar: QRectF, share: Share) -> None:
    if share.part and share.whole < FEW:
        painter.setPen(QColor(colors().accent))
        painter.drawRect(bar.adjusted(0, 0, -1, -1))
    elif share.part:
        painter.fillRect(bar, QColor(colors().accent))
