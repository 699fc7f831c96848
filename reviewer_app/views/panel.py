"""What the panels beside the text share."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from reviewer_app.registry import View, load
from reviewer_app.session import Session
from reviewer_app.widgets import column


class Panel(QWidget):
    """Calls `refresh` when the review, the chosen charge or the hiding changes, but only while in sight."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stale = True
        for changed in (session.review_changed, session.choice_changed, session.hidden_changed):
            changed.connect(self.invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()


class LazyView(QWidget):
    """Holds the place of a page or panel, and builds it when it is first shown."""

    def __init__(self, view: View, session: Session) -> None:
        super().__init__()
        self.view, self._session = view, session
        self._built: QWidget | None = None
        self._box = column()
        self.setLayout(self._box)

    def widget(self) -> QWidget:
        if self._built is None:
            self._built = load(self.view.target)(self._session)
            self._box.addWidget(self._built)
            self._built.show()
        return self._built

    def showEvent(self, event: QShowEvent) -> None:
        self.widget()


class LazyPanel(LazyView):
    """Also waits until something has been read, so that the text never waits for a panel."""

    def __init__(self, view: View, session: Session) -> None:
        super().__init__(view, session)
        session.review_changed.connect(self._build_if_wanted)

    def showEvent(self, event: QShowEvent) -> None:
        self._build_if_wanted()

    def _build_if_wanted(self) -> None:
        if self.isVisible() and self._session.judgment:
            self.widget()
