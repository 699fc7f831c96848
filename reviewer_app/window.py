"""The main window: its pages, its menus, and what is dropped on it."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QCoreApplication, QLibraryInfo, QSize, QTranslator
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from cptp_core.errors import CptpError
from cptp_core.messages import Message
from reviewer_app import operations, preferences, theme, words
from reviewer_app.session import Session
from reviewer_app.views.columns import SMALLEST, beside_text
from reviewer_app.views.first_sight import FirstSight
from reviewer_app.words import tr

if TYPE_CHECKING:
    from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

    from reviewer_app.views.review_page import ReviewPage

_FRAME = QSize(0, 32)  # the title bar


class MainWindow(QMainWindow):
    def __init__(self, session: Session, text_first: bool = False) -> None:
        """With `text_first`, the menus and pages wait until the text being opened is on screen."""
        super().__init__()
        self.session = session
        session.setParent(self)
        self._stock_words = QTranslator(self)
        self._early_notices: list[tuple[Message, str]] = []
        theme.apply_font()
        self.setAcceptDrops(True)
        self.setMinimumSize(SMALLEST)
        if not self.restoreGeometry(preferences.recall("geometry", QByteArray())):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1560, 940)))
        operations.dispatcher().failed.connect(self.report)
        session.notified.connect(self._keep_notice)
        if text_first:
            self._show_text_alone()
        else:
            self._furnish()

    @property
    def review_page(self) -> ReviewPage:
        return cast("ReviewPage", self.pages.page("review"))

    def panel(self, name: str) -> QWidget:
        self.pages.show_page("review")
        return self.review_page.show_panel(name)

    def report(self, error: CptpError) -> None:
        self.session.notify(error.message, "error")

    def choose_theme(self, name: str) -> None:
        preferences.remember("theme", name)
        self._apply_theme()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from reviewer_app.views.opening import open_mime

        open_mime(self.session, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.decisions.keep_draft()
        preferences.remember("geometry", self.saveGeometry())

    def _show_text_alone(self) -> None:
        if preferences.recall("theme", "system") != "system":  # or else Qt's own colours are near enough
            self._apply_theme()
        left, right = beside_text(self.size())
        sight = FirstSight(self.session)
        sight.over.connect(self._furnish)
        self.setContentsMargins(left, 76, right, 70)
        self.setCentralWidget(sight)

    def _keep_notice(self, message: Message, tone: str) -> None:
        self._early_notices.append((message, tone))

    def _furnish(self) -> None:
        from PySide6.QtGui import QIcon

        session = self.session
        self._apply_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._stock_words.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        self.setWindowIcon(QIcon(str(theme.ICONS / "app.svg")))
        self.setContentsMargins(0, 0, 0, 0)
        self._build()
        session.text_changed.connect(self._entitle)
        session.panel_wanted.connect(self.panel)
        session.settings_changed.connect(self._follow_language)
        session.notified.disconnect(self._keep_notice)
        for notice in self._early_notices:
            session.notified.emit(*notice)

    def _build(self) -> None:
        from reviewer_app.menus import Menus
        from reviewer_app.views.pages import Pages

        words.set_language(self.session.settings.language)
        if words.language() == "zh":
            QCoreApplication.installTranslator(self._stock_words)
        else:
            QCoreApplication.removeTranslator(self._stock_words)
        self.menus = Menus(self)
        self.setMenuBar(self.menus)
        self.pages = Pages(
            self.session, self.menus.commands["open"].trigger, self.menus.commands["settings"].trigger
        )
        self.setCentralWidget(self.pages)
        self._entitle()

    def _follow_language(self) -> None:
        if words.language() != self.session.settings.language:
            page = self.pages.current()
            self._build()
            self.pages.show_page(page)

    def _apply_theme(self) -> None:
        theme.apply_theme(preferences.recall("theme", "system"))

    def _entitle(self) -> None:
        self.setWindowTitle(" — ".join(filter(None, (self.session.id, tr("window.product")))))
