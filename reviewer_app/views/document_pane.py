"""The text under review, painted for the chosen charge, with the controls of the painting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QSizePolicy, QSlider, QWidget

from reviewer_app import preferences
from reviewer_app.inbox import cause_of
from reviewer_app.session import Session
from reviewer_app.theme import colors
from reviewer_app.views.find_bar import FindBar
from reviewer_app.views.text_view import TEXT_SIZE, TextView
from reviewer_app.widgets import Elided, IconButton, column, frame, label, named, row
from reviewer_app.words import tr

if TYPE_CHECKING:
    from cptp_core.checker.estimate import Painting

_SMALLEST, _LARGEST = 12, 32


class DocumentPane(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._unplaced = True  # the paint has yet to be brought into sight
        self.setProperty("role", "card")
        self.view = TextView(preferences.recall("text-size", TEXT_SIZE))
        self.view.setAccessibleName(tr("window.text"))
        self.finder = FindBar(self.view)
        self.documents = DocumentChooser(session)
        self.legend = Legend(session, self.view)
        header = row(self.documents, IconButton("find", tr("window.do-find"), self.finder.begin), spacing=2)
        header.setContentsMargins(12, 6, 8, 6)
        inside = column(header, self.finder, frame(role="rule"), self.view, self.legend, spacing=0)
        inside.setContentsMargins(0, 0, 0, 4)
        self.setLayout(inside)
        self.view.zoom_wanted.connect(self.zoom)
        session.text_changed.connect(self._show_text)
        session.pointed.connect(self.view.point_at)
        session.choice_changed.connect(self._show_painted_part)
        session.review_changed.connect(self._show_painted_part)
        if session.text:
            self._show_text()
            self.legend.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._unplaced:
            QTimer.singleShot(0, self, self._show_painted_part)  # once it has its size
        if not event.spontaneous():
            self.view.setFocus()

    def zoom(self, steps: int) -> None:
        """Zero returns to the usual size."""
        size = min(max(self.view.text_size + 2 * steps, _SMALLEST), _LARGEST) if steps else TEXT_SIZE
        preferences.remember("text-size", size)
        self.view.set_text_size(size)

    def _show_text(self) -> None:
        self.finder.hide()
        self.view.set_text(self._session.text)
        self.view.setFocus()

    def _show_painted_part(self) -> None:
        self._unplaced = not self.isVisible()
        self.view.point_at(())
        if self._unplaced:
            return
        if (painting := self.legend.painting()) and painting.passages:
            self.view.bring_into_sight(painting.passages[0][0])


class DocumentChooser(QWidget):
    """The document's name, or a list to step through when several were opened."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, inbox = session, session.inbox
        self._listed: object = None
        self._name = Elided(role="heading")
        self.names = named(QComboBox(maxVisibleItems=20), tr("window.documents"))
        self.names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.names.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._count = label(role="small", wrap=False)
        self._back = IconButton("left", tr("window.do-previous-document"), lambda: inbox.step(-1))
        self._on = IconButton("right", tr("window.do-next-document"), lambda: inbox.step(1))
        line = row(self._name, self.names, self._back, self._count, self._on, spacing=4)
        line.setStretchFactor(self.names, 1)
        self.setLayout(line)
        self.names.activated.connect(inbox.go_to)
        inbox.changed.connect(self._refresh)
        session.text_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        items, position = self._session.inbox.items, self._session.inbox.position
        if items is not self._listed or len(items) < self.names.count():
            self._listed = items
            self.names.clear()
        for item in items[self.names.count() :]:
            self.names.addItem(tr("window.unreadable-item", name=item.id) if cause_of(item) else item.id)
        self.names.setCurrentIndex(position)
        self._name.setText(self._session.id)
        self._name.setVisible(len(items) < 2)
        self._count.setText(f"{position + 1} / {len(items)}")
        self._back.setEnabled(position > 0)
        self._on.setEnabled(position + 1 < len(items))
        for part in (self.names, self._back, self._count, self._on):
            part.setVisible(len(items) > 1)


class Legend(QWidget):
    """Says what the paint means, and chooses its layer and strength."""

    def __init__(self, session: Session, view: TextView) -> None:
        super().__init__()
        self._session, self._view = session, view
        self._subject = Elided(role="small")
        self.layer = named(QComboBox(), tr("window.layer"), tr("window.layer-meaning"))
        self.layer.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.strength = named(QSlider(Qt.Orientation.Horizontal), tr("window.strength"))
        self.strength.setMaximum(100)
        self.strength.setValue(preferences.recall("strength", 50))
        self.strength.setSingleStep(5)
        self.strength.setFixedWidth(72)
        weak, strong, strength = (
            label(tr(f"window.{word}"), "small", wrap=False) for word in ("weak", "strong", "strength")
        )
        self._key = frame(row(weak, _Ramp(), strong, spacing=6))
        scale = row(self._key, None, self.layer, strength, self.strength, spacing=6)
        inner = column(self._subject, scale, spacing=2)
        inner.setContentsMargins(12, 5, 12, 2)
        self.setLayout(column(frame(role="rule"), inner, spacing=0))
        self.layer.activated.connect(self._paint)
        self.strength.valueChanged.connect(self._paint)
        for changed in (session.review_changed, session.choice_changed, session.hidden_changed):
            changed.connect(self.refresh)
        self.hide()

    def painting(self) -> Painting | None:
        charge = self._session.charge
        return charge.painting if charge and not self._session.hidden else None

    def refresh(self) -> None:
        painting, sentence, charge = self.painting(), self._session.sentence, self._session.charge
        self.setVisible(painting is not None)
        if painting and sentence and charge:
            subject = {"defendant": sentence.sentence.defendant, "charge": charge.charge.written}
            self._subject.setText(tr("window.painted-for", **subject))
            if self.layer.count() != len(painting.layers) + 1:
                self.layer.clear()
                self.layer.addItem(tr("window.all-layers"))
                self.layer.addItems(
                    [tr("window.one-layer", number=n + 1) for n in range(len(painting.layers))]
                )
        self._paint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The key is the first to give way."""
        self._key.setVisible(self.width() > 400)

    def hideEvent(self, event: object) -> None:
        preferences.remember("strength", self.strength.value())

    def _paint(self) -> None:
        if painting := self.painting():
            weights = (painting.weights, *painting.layers)[self.layer.currentIndex()]
            self._view.paint_words(painting.words, weights, self.strength.value() / 100)
        else:
            self._view.paint_words((), ())


class _Ramp(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(56, 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        ramp = QLinearGradient(0, 0, self.width(), 0)
        ramp.setColorAt(0, QColor(colors().surface))
        ramp.setColorAt(1, QColor(colors().gate))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ramp)
