"""The review screen: the sentences and the decision, the text, and the panels."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget, QWidget

from reviewer_app.registry import PANELS, View
from reviewer_app.session import Session
from reviewer_app.views.columns import is_short, side_columns
from reviewer_app.views.document_pane import DocumentPane
from reviewer_app.views.panel import LazyPanel, LazyView
from reviewer_app.views.status import Status
from reviewer_app.widgets import Scrolling, column, frame
from reviewer_app.words import tr

if TYPE_CHECKING:
    from reviewer_app.views.decision_form import DecisionForm

_WELCOME = View("welcome", "", "welcome:Welcome")
_SENTENCES = View("sentences", "window.panel-sentences", "sentence_list:SentenceList")
_DECISION = View("decision", "window.panel-decision", "decision_form:DecisionForm")


class ReviewPage(QStackedWidget):
    """In a small window the sentences become the first of the tabs, and in a short one the decision too."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.document = DocumentPane(session)
        self.status = Status(session)
        self.sentences = LazyPanel(_SENTENCES, session)
        self._decision = LazyPanel(_DECISION, session)
        self._beside = column(self.status, self.sentences, self._decision, spacing=6)
        self._beside.setStretchFactor(self.sentences, 1)
        self._side = frame(self._beside, "tray")
        self._side.setMinimumWidth(300)
        self._apart = column(None, margin=4)
        self._decision_tab = Scrolling(self._apart)
        self._panels = {panel.name: LazyPanel(panel, session) for panel in PANELS}
        self.tabs = QTabWidget(usesScrollButtons=True, elideMode=Qt.TextElideMode.ElideNone)
        self.tabs.addTab(self._decision_tab, tr(_DECISION.title))
        for panel in PANELS:
            self.tabs.addTab(self._panels[panel.name], tr(panel.title))
        self._desk = QSplitter(childrenCollapsible=False, handleWidth=8)
        for part in (self._side, self.document, self.tabs):
            self._desk.addWidget(part)
        self._welcome = LazyView(_WELCOME, session)
        self.addWidget(self._desk)
        self.addWidget(self._welcome)
        self._arranged: tuple[bool, bool] | None = None
        self._dragged = False
        self._desk.splitterMoved.connect(self._note_drag)
        session.text_changed.connect(self._turn)
        session.text_changed.connect(self._show_sentences)
        session.inbox.changed.connect(self._turn)
        self._turn()

    def show_panel(self, name: str) -> QWidget:
        self.tabs.setCurrentWidget(self._panels[name])
        return self._panels[name].widget()

    def decision_form(self) -> DecisionForm:
        if self.tabs.isTabVisible(self.tabs.indexOf(self._decision_tab)):
            self.tabs.setCurrentWidget(self._decision_tab)
        else:
            self._show_sentences()
        return cast("DecisionForm", self._decision.widget())

    def resizeEvent(self, event: QResizeEvent) -> None:
        sentences, panels = side_columns(size := self.window().size())
        wide = sentences > 0
        if self._arranged != (arrangement := (wide, is_short(size))):
            self._arranged = arrangement
            self._arrange(*arrangement)
        if not self._dragged:
            text = self.width() - sentences - panels - self._desk.handleWidth() * (1 + wide)
            self._desk.setSizes([sentences, text, panels] if wide else [text, panels])

    def _arrange(self, wide: bool, short: bool) -> None:
        if wide:
            self._desk.insertWidget(0, self._side)
            self._side.show()
        elif self.tabs.indexOf(self._side) < 0:
            self.tabs.insertTab(0, self._side, tr(_SENTENCES.title))
            self.tabs.setCurrentIndex(0)
        self._side.setContentsMargins(*[0 if wide else 4] * 4)
        if short:
            self._apart.insertWidget(0, self._decision)
        else:
            self._beside.addWidget(self._decision)
        self.tabs.setTabVisible(self.tabs.indexOf(self._decision_tab), short)
        self._dragged = False

    def _show_sentences(self) -> None:
        if self.tabs.indexOf(self._side) >= 0:
            self.tabs.setCurrentWidget(self._side)

    def _note_drag(self) -> None:
        self._dragged = True

    def _turn(self) -> None:
        busy = self._session.id or self._session.inbox.opening
        self.setCurrentWidget(self._desk if busy else self._welcome)
