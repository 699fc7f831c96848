"""The text alone, where it will stand, for the moment that the rest of the window takes to build."""

from functools import partial
from threading import Event

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QPaintEvent

from reviewer_app import operations, preferences
from reviewer_app.session import Session
from reviewer_app.views.text_view import TEXT_SIZE, TextView

_PATIENCE_MS = 500  # for a file that is slow to read


class FirstSight(TextView):
    """Holds the review back until the text is drawn: its imports would take turns with every call to Qt."""

    over = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(preferences.recall("text-size", TEXT_SIZE))
        self._session = session
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.over)
        self._timer.start(_PATIENCE_MS)
        drawn = Event()
        self.over.connect(lambda: drawn.set())
        operations.run(session, partial(drawn.wait, _PATIENCE_MS / 1000))
        session.text_changed.connect(self._show_text)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.text:
            self._timer.start(5)  # lets the events of this first drawing pass

    def _show_text(self) -> None:
        self.set_text(self._session.text)
