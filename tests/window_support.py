"""Looking at the window and using it, as a reviewer does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QLabel

from reviewer_app.launch import SAMPLES
from reviewer_app.widgets import Clickable

TWO_CHARGES, TWO_DEFENDANTS, APPEAL, INDICTMENT = sorted(SAMPLES.iterdir())


def in_sight(widget, kind):
    return [child for child in widget.findChildren(kind) if child.isVisible()]


def words_in(widget):
    return "\n".join(part.text() for kind in (QLabel, QAbstractButton) for part in in_sight(widget, kind))


def press(widget, words):
    """Click the first button with these words, or else the first row that has them."""
    buttons = [button for button in in_sight(widget, QAbstractButton) if button.text() == words]
    rows = buttons or [row for row in in_sight(widget, Clickable) if words in words_in(row)]
    assert rows, f"nothing to press says {words}"
    QTest.mouseClick(rows[0], Qt.MouseButton.LeftButton)


def dialog_of(window):
    [dialog] = in_sight(window, QDialog)
    return dialog


def fill(field, words):
    """Replace a field's words, with the signals that typing gives."""
    field.selectAll()
    (field.insertPlainText if hasattr(field, "insertPlainText") else field.insert)(words)
