"""A judgment's text, with words painted by weight and spans outlined.

Marks are drawn behind the lines in sight and never enter the document, so changing them costs
the same however long the text is.

Nothing on the way to the first paint names `Qt`: PySide takes a seventh of an empty window's
launch to build its enums.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPalette,
    QPen,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QScrollBar, QTextEdit, QWidget

from cptp_core.text.span import Span
from reviewer_app.theme import SERIF, colors, font
from reviewer_app.views.shown_text import ShownText, has_bare_paragraphs, is_heading

if TYPE_CHECKING:
    from PySide6.QtGui import QPaintEvent, QResizeEvent, QWheelEvent

TEXT_SIZE = 16  # pixels
_LINE_HEIGHT = 1.75
_MARGIN = 18
_CENTRED = 4  # Qt.AlignHCenter


class _Line(NamedTuple):
    start: int  # as Qt counts
    end: int
    offset: int  # of its paragraph
    left: float
    top: int  # of a mark on it
    x_of: Callable[[int], Any]  # a position in the paragraph -> (x, position)


class TextView(QTextEdit):
    zoom_wanted = Signal(int)

    def __init__(self, size: int = TEXT_SIZE) -> None:
        super().__init__()
        # Asking Qt for these parts instead would make PySide load every widget class, and slow the launch.
        self._canvas, self._bar, self._page = QWidget(), QScrollBar(), QTextDocument(self)
        self.setViewport(self._canvas)
        self._canvas.setBackgroundRole(QPalette.ColorRole.Base)
        self._canvas.setAutoFillBackground(True)
        self.setVerticalScrollBar(self._bar)
        self.setDocument(self._page)
        self.setReadOnly(True)
        self.setProperty("role", "page")
        self.setAcceptDrops(False)
        self._bar.setSingleStep(round(size * _LINE_HEIGHT))
        self.setProperty("verticalScrollBarPolicy", "ScrollBarAlwaysOn")
        self.setProperty("horizontalScrollBarPolicy", "ScrollBarAlwaysOff")
        self.text = ""
        self.text_size = size
        self.outlined: Sequence[Span] = ()
        self._shown = ShownText("")
        self._words: Sequence[Span] = ()
        self._weights: Sequence[float] = ()
        self._contrast = 1.0
        self._anchor = (0, 0)  # after a resize: the scroll bar's value, and the offset kept at the top

    @property
    def painted(self) -> bool:
        return bool(self._words)

    def set_text(self, text: str) -> None:
        self.text, self._shown = text, ShownText(text)
        self._words = self._weights = self.outlined = ()
        self._anchor = (0, 0)
        self._lay_out()
        self._bar.setValue(0)

    def set_text_size(self, pixels: int) -> None:
        top = self.in_sight().start
        self.text_size = pixels
        self._lay_out()
        if top:
            self._scroll_to(top, 0)

    def paint_words(self, words: Sequence[Span], weights: Sequence[float], strength: float = 0.5) -> None:
        """`words` are in order. At a `strength` of one half, a word's opacity is its weight."""
        self._words, self._weights = (words, weights) if strength else ((), ())
        self._contrast = 4 ** (1 - 2 * strength)
        self._canvas.update()

    def point_at(self, spans: Sequence[Span]) -> None:
        self.outlined = spans
        if spans:
            self.bring_into_sight(spans[0])
        self._canvas.update()

    def bring_into_sight(self, span: Span) -> None:
        sight = self.in_sight(self._canvas.height() // 5)
        if not (sight.start <= span.start and span.end < sight.end):
            self._scroll_to(span.start, self._canvas.height() // 3)

    def in_sight(self, margin: int = 0) -> Span:
        """The text in the viewport, less `margin` pixels at the top and bottom."""
        top = max(margin, _MARGIN + 1 - self._bar.value())
        corners = (QPoint(0, top), self._canvas.rect().bottomRight() - QPoint(0, margin))
        return Span(*(self._shown.in_text(self._cursor_at(at).position()) for at in corners))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._words or self.outlined:
            self._draw_marks()
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Qt keeps the distance scrolled, which at another width is another part of the text."""
        scrolled, top = self._anchor
        if self._bar.value() != scrolled:
            top = self.in_sight().start if self._bar.value() else 0
        super().resizeEvent(event)
        if top and event.size().width() != event.oldSize().width():
            self._scroll_to(top, 0)
            self._anchor = (self._bar.value(), top)

    def wheelEvent(self, event: QWheelEvent) -> None:
        from PySide6.QtCore import Qt

        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif event.angleDelta().y():
            self.zoom_wanted.emit(1 if event.angleDelta().y() > 0 else -1)

    def _draw_marks(self) -> None:
        shades, lines = colors(), list(self._lines_in_sight())
        if not lines:
            return
        start, end = map(self._shown.in_text, (lines[0].start, lines[-1].end))
        first = bisect_right(self._words, start, key=lambda word: word.end)
        last = bisect_left(self._words, end, key=lambda word: word.start)
        tints, height = _tints(shades.gate), round(self.text_size * 1.34)
        with QPainter(self._canvas) as painter:
            for word, weight in zip(self._words[first:last], self._weights[first:last], strict=True):
                if (alpha := round(255 * min(weight, 1.0) ** self._contrast)) > 6:
                    for left, top, width in self._boxes(word, lines):
                        painter.fillRect(left, top, width, height, tints[alpha])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(shades.accent), 1.5))
            for span in self.outlined:
                for left, top, width in self._boxes(span, lines):
                    painter.drawRoundedRect(left - 1, top - 1, width + 2, height + 2, 3, 3)

    def _lines_in_sight(self) -> Iterator[_Line]:
        scrolled, height = self._bar.value(), self._canvas.height()
        position = self._cursor_at(QPoint(0, max(_MARGIN + 1 - scrolled, 0))).position()
        block = self._page.findBlock(position)
        while block.isValid():
            layout, offset = block.layout(), block.position()
            corner = layout.position()
            first = layout.lineForTextPosition(max(position - offset - 1, 0))
            for number in range(first.lineNumber(), layout.lineCount()) if first.isValid() else ():
                line = layout.lineAt(number)
                top = round(corner.y() + line.y() + line.ascent() - scrolled - self.text_size * 1.04)
                if top > height:
                    return
                start = offset + line.textStart()
                yield _Line(start, start + line.textLength(), offset, corner.x(), top, line.cursorToX)
            if not layout.lineCount():  # not laid out yet, so out of sight
                return
            block = block.next()

    def _boxes(self, span: Span, lines: list[_Line]) -> Iterator[tuple[int, int, int]]:
        """The left, top and width of a span in each of these lines that it touches."""
        start, end = map(self._shown.in_view, span)
        for begins, ends, offset, left, top, x_of in lines[max(bisect_left(lines, (start + 1,)) - 1, 0) :]:
            if begins >= end:
                return
            if start < ends:
                since = round(left + x_of(max(start, begins) - offset)[0])
                yield since, top, round(left + x_of(min(end, ends) - offset)[0]) - since

    def _cursor_at(self, point: QPoint) -> QTextCursor:
        """Between paragraphs, Qt answers with the end of a text that it has not yet laid out."""
        cursor = self.cursorForPosition(point)
        if self.cursorRect(cursor).top() > point.y() + 4 * self.text_size:  # which has laid it out now
            return self.cursorForPosition(point)
        return cursor

    def _scroll_to(self, offset: int, below_top: int) -> None:
        cursor = QTextCursor(self._page)
        cursor.setPosition(self._shown.in_view(offset))
        self.setTextCursor(cursor)  # lays out the text as far as this
        self._bar.setValue(self._bar.value() + self.cursorRect(cursor).top() - below_top)
        if _MARGIN < self._bar.value() < self._bar.maximum():  # start on a whole line
            self._bar.setValue(self._bar.value() + self.cursorRect(self._cursor_at(QPoint(0, 0))).top() - 4)

    def _lay_out(self) -> None:
        """A document that is filled before it is attached is laid out bit by bit, while idle."""
        page = QTextDocument(self)
        page.setUndoRedoEnabled(False)
        page.setDocumentMargin(_MARGIN)
        page.setDefaultFont(font(SERIF, self.text_size))
        paragraph = QTextBlockFormat()
        paragraph.setLineHeight(
            self.text_size * _LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.FixedHeight.value
        )
        paragraph.setBottomMargin(self.text_size / 4)
        if has_bare_paragraphs(self._shown.text):
            paragraph.setTextIndent(2 * self.text_size)
        cursor = QTextCursor(page)
        cursor.setBlockFormat(paragraph)
        cursor.insertText(self._shown.text)
        _centre_heading(page)
        earlier, self._page = self._page, page
        self.setDocument(page)
        earlier.deleteLater()


@cache
def _tints(color: str) -> list[QColor]:
    """By their opacity."""
    return [QColor(f"#{alpha:02x}{color[1:]}") for alpha in range(256)]


def _centre_heading(page: QTextDocument) -> None:
    centred = QTextBlockFormat()
    centred.setProperty(QTextFormat.Property.BlockAlignment, _CENTRED)
    centred.setTextIndent(0)
    block = page.firstBlock()
    while block.isValid() and block.blockNumber() < 8:
        words = "".join(block.text().split())
        if words and not is_heading(words):
            return
        QTextCursor(block).mergeBlockFormat(centred)
        block = block.next()
