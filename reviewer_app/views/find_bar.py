"""Finding words in the text."""

import re
from bisect import bisect_left
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from cptp_core.text.span import Span
from reviewer_app.views.text_view import TextView
from reviewer_app.widgets import IconButton, label, row
from reviewer_app.words import tr

_MOST = 10_000


def occurrences(words: str, text: str) -> list[Span]:
    """Across line breaks and spaces, and whether digits and punctuation are narrow or wide."""
    from cptp_core.text.clean import clean

    wanted, cleaned = (
        "".join(clean(character).text or character for character in words if character.strip()),
        clean(text),
    )
    found = re.finditer(re.escape(wanted), cleaned.text, re.IGNORECASE) if wanted else ()
    return [cleaned.original(*each.span()) for each in islice(found, _MOST)]


class FindBar(QWidget):
    def __init__(self, view: TextView) -> None:
        super().__init__()
        self._view = view
        self._found: list[Span] = []
        self._at = 0
        self.words = QLineEdit(placeholderText=tr("window.find-hint"))
        self.count = label(role="small", wrap=False)
        line = row(
            self.words,
            self.count,
            IconButton("up", tr("window.find-previous"), lambda: self.step(-1)),
            IconButton("down", tr("window.find-next"), lambda: self.step(1)),
            IconButton("close", tr("window.dismiss"), self.end),
            spacing=4,
        )
        line.setContentsMargins(12, 0, 8, 6)
        self.setLayout(line)
        self.words.textChanged.connect(self._search)
        self.hide()

    def begin(self) -> None:
        self.show()
        self.words.setFocus()
        self.words.selectAll()
        self._search()

    def end(self) -> None:
        self.hide()
        self._view.point_at(())

    def step(self, by: int) -> None:
        if self._found:
            self._at = (self._at + by) % len(self._found)
            self.count.setText(f"{self._at + 1} / {len(self._found)}")
        else:
            self.count.setText(tr("window.not-found") if self.words.text().strip() else "")
        self._view.point_at(self._found[self._at : self._at + 1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.end()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F3):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self._found = occurrences(self.words.text(), self._view.text)
        self._at = bisect_left(self._found, self._view.in_sight().start, key=lambda span: span.start)
        self.step(0)
