"""The pages, with the rail that switches between them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QToolButton, QWidget

from reviewer_app import operations
from reviewer_app.registry import PAGES
from reviewer_app.session import Session
from reviewer_app.views.banner import Banner
from reviewer_app.views.columns import has_slim_rail
from reviewer_app.views.panel import LazyView
from reviewer_app.widgets import IconButton, column, frame, row
from reviewer_app.words import tr


class Pages(QWidget):
    def __init__(
        self, session: Session, open_files: Callable[[], object], settings: Callable[[], object]
    ) -> None:
        super().__init__()
        self.banner = Banner(self)
        self._views = {page.name: LazyView(page, session) for page in PAGES}
        self._rail: list[QToolButton] = []
        self._buttons = {
            page.name: self._rail_button(page.icon, page.title, partial(self.show_page, page.name))
            for page in PAGES
        }
        self._stack = QStackedWidget()
        for name, view in self._views.items():
            self._stack.addWidget(view)
            self._buttons[name].setCheckable(True)
        tools = [
            self._rail_button("open", "window.rail-open", open_files),
            self._rail_button("settings", "window.rail-settings", settings),
        ]
        rail = frame(column(*self._buttons.values(), None, *tools, spacing=4, margin=5), "rail")
        desk = column(self._stack)
        desk.setContentsMargins(8, 5, 8, 8)
        self.setLayout(row(rail, column(BusyLine(), desk, spacing=0), spacing=0))
        self.show_page(PAGES[0].name)
        session.page_wanted.connect(self.show_page)
        session.notified.connect(self.banner.announce)
        session.text_changed.connect(self.banner.move_on)

    def page(self, name: str) -> QWidget:
        return self._views[name].widget()

    def current(self) -> str:
        return PAGES[self._stack.currentIndex()].name

    def show_page(self, name: str) -> None:
        self._stack.setCurrentWidget(self._views[name])
        for each, button in self._buttons.items():
            button.setChecked(each == name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        slim = has_slim_rail(self.window().size())
        style = Qt.ToolButtonStyle.ToolButtonIconOnly if slim else Qt.ToolButtonStyle.ToolButtonTextUnderIcon
        for button in self._rail:
            button.setToolButtonStyle(style)
            button.setToolTip(button.text() if slim else "")
            button.setFixedSize(*(32, 32) if slim else (56, 54))
        self.banner.place()

    def _rail_button(self, drawing: str, title: str, clicked: Callable[[], object]) -> QToolButton:
        button = IconButton(drawing, tr(title), clicked)
        button.setText(tr(title))
        button.setIconSize(QSize(22, 22))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._rail.append(button)
        return button


class BusyLine(QProgressBar):
    """Runs along the top while background work lasts long enough to be noticed."""

    def __init__(self) -> None:
        super().__init__(textVisible=False)
        self.setProperty("role", "busy")
        self.setFixedHeight(3)
        self._delay = QTimer(self, singleShot=True, interval=200)
        self._delay.timeout.connect(self._run)
        operations.dispatcher().busy_changed.connect(self._follow)

    def _run(self) -> None:
        self.setRange(0, 0)

    def _follow(self, busy: bool) -> None:
        if not busy:
            self._delay.stop()
            self.setRange(0, 1)
            self.reset()
        elif not self._delay.isActive():
            self._delay.start()
