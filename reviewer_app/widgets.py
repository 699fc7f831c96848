"""The small parts that every view is made of. Text given to them is never read as markup."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from reviewer_app.icons import icon
from reviewer_app.theme import colors

Tone = Literal["neutral", "accent", "good", "warning", "error"]
Part = QWidget | QLayout | None  # None is a stretch
Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """Roles: display, title, heading, figure, muted, small."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    if wrap:
        made.setMinimumWidth(24)  # or one long unbreakable word widens the whole column
    return made


def badge(text: str, tone: Tone = "neutral") -> QLabel:
    made = label(text, "badge", wrap=False)
    made.setProperty("tone", tone)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    made.setFixedHeight(20)
    return made


def note(text: str, tone: Tone = "neutral") -> QLabel:
    """A tinted paragraph."""
    made = label(text, "note")
    made.setProperty("tone", tone)
    return made


def strip(text: str, tone: Tone, *after: QWidget) -> QFrame:
    """A tinted line, with links at its end."""
    words = label(text)
    line = row(words, *after, spacing=2)
    line.setStretchFactor(words, 1)
    line.setContentsMargins(9, 5, 5, 5)
    made = frame(line, "banner")
    made.setProperty("tone", tone)
    return made


def button(text: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    """Roles: primary, link."""
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    if role == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
        made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def link(text: str, clicked: Callable[[], object]) -> QHBoxLayout:
    """A link on a line of its own."""
    return row(button(text, clicked, "link"), None)


def choice(titles: Mapping[Any, str], current: object = None) -> QComboBox:
    """A list of values under their titles, at `current` or else at the first."""
    made = QComboBox()
    for value, title in titles.items():
        made.addItem(title, value)
    made.setCurrentIndex(max(made.findData(current), 0))
    return made


def named(widget: Widget, name: str, tip: str = "") -> Widget:
    """With the name that a screen reader says, and a tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip) if tip else "")
    return widget


def literal(text: str) -> str:
    """For a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """For `setToolTip`, which would otherwise guess whether the text is HTML, and would not wrap it."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>"


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing, margin)


def centred(layout: QLayout, width: int) -> QHBoxLayout:
    """This wide where there is room."""
    middle = frame(layout)
    middle.setMaximumWidth(width)
    line = row(None, middle, None, spacing=0)
    line.setStretchFactor(middle, width)
    return line


def grid(across: int = 8, down: int = 4) -> QGridLayout:
    made = QGridLayout()
    made.setHorizontalSpacing(across)
    made.setVerticalSpacing(down)
    return made


def frame(layout: QLayout | None = None, role: str = "") -> QFrame:
    """Roles: card, rule."""
    made = QFrame()
    made.setProperty("role", role)
    if layout is not None:
        made.setLayout(layout)
    return made


def card(*parts: Part, spacing: int = 6) -> QFrame:
    return frame(column(*parts, spacing=spacing, margin=12), "card")


def discard(widget: QWidget) -> None:
    """Later, since one of its own buttons may be what asked for this."""
    widget.hide()
    widget.deleteLater()


def restyle(widget: QWidget, **properties: object) -> None:
    """Change properties that the style sheet selects by."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    widget.update()


class IconButton(QToolButton):
    def __init__(self, drawing: str, meaning: str, clicked: Callable[[], object]) -> None:
        self._drawing, self._shades = drawing, colors()
        super().__init__()
        self.setToolTip(meaning)
        self.setAccessibleName(meaning)
        self.setIcon(icon(drawing))
        self.clicked.connect(lambda: clicked())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._shades is not colors():
            self._shades = colors()
            self.setIcon(icon(self._drawing))
        super().changeEvent(event)


class Elided(QLabel):
    """One line that gives way to its neighbours, shortened with an ellipsis."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        shortened = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shortened)


class Clickable(QFrame):
    """A row or card that answers the mouse, Enter and Space."""

    clicked = Signal()

    def __init__(self, layout: QLayout, clicked: Callable[[], object], role: str = "row") -> None:
        super().__init__()
        self.setLayout(layout)
        self.setProperty("role", role)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(clicked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.clicked.emit()
        else:
            super().keyPressEvent(event)


class Slot(QWidget):
    """Holds one widget at a time, or takes no room."""

    def __init__(self) -> None:
        super().__init__()
        self._held: QWidget | None = None
        self._box = column()
        self.setLayout(self._box)

    def hold(self, widget: QWidget | None) -> None:
        if self._held:
            discard(self._held)
        self._held = widget
        if widget:
            self._box.addWidget(widget)
            widget.show()


class Sheet(QScrollArea):
    """A scrolling column whose contents are replaced as a whole."""

    def __init__(self, margin: int = 12, spacing: int = 8, *, opaque: bool = False) -> None:
        """An opaque one has the window's colour, and draws only what scrolls into sight."""
        super().__init__()
        self._margin, self._spacing, self._role = margin, spacing, "" if opaque else "sheet"
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fill(self, *parts: Part) -> None:
        if old := self.takeWidget():
            old.setParent(self)
            discard(old)
        self.setWidget(frame(column(*parts, None, spacing=self._spacing, margin=self._margin), self._role))

    def reveal(self, widget: QWidget) -> None:
        """Scroll to it, once it has been laid out."""
        QTimer.singleShot(0, widget, lambda: self.ensureWidgetVisible(widget, 0, 8))


class Scrolling(QScrollArea):
    """Lays out its parts as usual, and scrolls only where even their least height does not fit."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(_Yielding(layout))


class _Yielding(QFrame):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setProperty("role", "sheet")
        self.setLayout(layout)
        self._box = layout

    def heightForWidth(self, width: int) -> int:
        return self._box.minimumHeightForWidth(width)


def _fill(box: Box, parts: tuple[Part, ...], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part, int(isinstance(part, Elided) and isinstance(box, QHBoxLayout)))
    return box
