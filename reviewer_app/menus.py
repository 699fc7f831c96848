"""The menu bar, which also holds every keyboard shortcut."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QMenuBar, QPlainTextEdit, QWidget

from cptp_core.messages import Language
from reviewer_app import preferences
from reviewer_app.launch import SAMPLES
from reviewer_app.registry import ACTIONS, PAGES, PANELS, load
from reviewer_app.widgets import literal
from reviewer_app.words import LANGUAGES, language, tr

if TYPE_CHECKING:
    from reviewer_app.window import MainWindow

Condition = Callable[[], object]


class Menus(QMenuBar):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._session = window, window.session
        self.commands: dict[str, QAction] = {}
        self._conditions: dict[QAction, Condition] = {}
        self._file_menu(self.addMenu(tr("window.menu-file")))
        self._review_menu(self.addMenu(tr("window.menu-review")))
        self._view_menu(self.addMenu(tr("window.menu-view")))
        if any(action.menu == "office" for action in ACTIONS):
            self._registered(self.addMenu(tr("window.menu-office")), "office")
        help_menu = self.addMenu(tr("window.menu-help"))
        self._add(help_menu, "guide", "help:show_guide", "F1")
        self._add(help_menu, "flag-meaning", "help:show_flag_meaning")
        self._add(help_menu, "sample", lambda: self._session.open_paths([SAMPLES]))
        self._add(help_menu, "about", "help:show_about")
        for changed in (
            self._session.review_changed,
            self._session.hidden_changed,
            self._session.inbox.changed,
        ):
            changed.connect(self._enable)
        self._enable()
        _ExportKey(self)

    def _file_menu(self, menu: QMenu) -> None:
        session, inbox = self._session, self._session.inbox
        self._add(menu, "open", "opening:choose_files", "Ctrl+O")
        self._add(menu, "open-folder", "opening:choose_folder", "Ctrl+Shift+O")
        self._add(menu, "paste", "opening:paste", "Ctrl+V")
        self._add(menu, "type", "correction.dialog:type_case", "Ctrl+N")
        self._recent = menu.addMenu(tr("window.recent"))
        menu.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self._add(menu, "previous-document", partial(inbox.step, -1), "Alt+Left", lambda: inbox.position)
        self._add(
            menu,
            "next-document",
            partial(inbox.step, 1),
            "Alt+Right",
            lambda: inbox.position + 1 < len(inbox.items),
        )
        self._add(menu, "close", session.close, "Ctrl+W", lambda: session.id)
        menu.addSeparator()
        self._registered(menu, "file")
        menu.addSeparator()
        self._add(menu, "settings", "settings_dialog:edit_settings", "Ctrl+,")
        self._add(menu, "quit", self._window.close, "Ctrl+Q")

    def _review_menu(self, menu: QMenu) -> None:
        session = self._session

        def reviewed() -> object:
            return session.review

        self._add(menu, "previous-charge", partial(session.step, -1), "Alt+Up", reviewed)
        self._add(menu, "next-charge", partial(session.step, 1), "Alt+Down", reviewed)
        self._add(menu, "correct", "correction.dialog:correct", "F2", lambda: session.judgment)
        self._add(menu, "edit-text", "correction.text:edit_text", "", lambda: session.text)
        menu.addSeparator()
        for choice, keys in (("agree", "Ctrl+1"), ("disagree", "Ctrl+2"), ("refer", "Ctrl+3")):
            self._add(menu, choice, partial(self._decide, choice), keys, reviewed)
        self._add(menu, "record", session.decisions.record, "Ctrl+S; Ctrl+Return", reviewed)

    def _view_menu(self, menu: QMenu) -> None:
        session, window = self._session, self._window
        for number, page in enumerate(PAGES, 1):
            menu.addAction(
                tr(page.title), QKeySequence(f"Alt+{number}"), partial(session.page_wanted.emit, page.name)
            )
        menu.addSeparator()
        for number, panel in enumerate(PANELS, 5):
            shown = menu.addAction(
                tr(panel.title), QKeySequence(f"F{number}"), partial(window.panel, panel.name)
            )
            self._conditions[shown] = lambda: session.text
        menu.addSeparator()
        self._add(menu, "find", self._find, "Ctrl+F", lambda: session.text)
        self._add(menu, "zoom-in", lambda: window.review_page.document.zoom(1), "Ctrl++; Ctrl+=")
        self._add(menu, "zoom-out", lambda: window.review_page.document.zoom(-1), "Ctrl+-")
        self._add(menu, "zoom-reset", lambda: window.review_page.document.zoom(0), "Ctrl+0")
        menu.addSeparator()
        themes = {name: tr(f"window.theme-{name}") for name in ("system", "light", "dark")}
        _choices(
            menu.addMenu(tr("window.theme")),
            themes,
            preferences.recall("theme", "system"),
            window.choose_theme,
        )
        _choices(menu.addMenu("语言 / Language"), LANGUAGES, language(), self._choose_language)

    def _add(
        self,
        menu: QMenu,
        name: str,
        command: str | Callable[[], object],
        keys: str = "",
        when: Condition | None = None,
    ) -> None:
        """A command given as a string is a target, as in the registry."""
        call = partial(self._call, command) if isinstance(command, str) else command
        action = menu.addAction(tr(name if "." in name else f"window.do-{name}"))
        action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        action.triggered.connect(lambda: call())
        self.commands[name] = action
        if when:
            self._conditions[action] = when

    def _registered(self, menu: QMenu, name: str) -> None:
        def shown() -> object:
            return self._session.review and not self._session.hidden

        for action in ACTIONS:
            if action.menu == name:
                self._add(
                    menu, action.title, action.target, action.shortcut, shown if action.needs_review else None
                )

    def _call(self, target: str) -> None:
        load(target)(self._session, self._window)

    def _enable(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(bool(condition()))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            self._recent.addAction(literal(str(path)), partial(self._session.open_paths, [path]))
        self._recent.setEnabled(not self._recent.isEmpty())
        self._recent.addSeparator()
        self._recent.addAction(tr("window.forget-recent"), partial(preferences.remember, "recent", []))

    def _decide(self, choice: str) -> None:
        self._session.page_wanted.emit("review")
        self._window.review_page.decision_form().choose(choice)

    def _find(self) -> None:
        self._session.page_wanted.emit("review")
        self._window.review_page.document.finder.begin()

    def _choose_language(self, chosen: Language) -> None:
        self._session.change_settings(replace(self._session.settings, language=chosen))


class _ExportKey(QObject):
    """On Linux a text field claims Ctrl+E for the end of its line, and the menu would never hear it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._watch)

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QPlainTextEdit) and not focused.isReadOnly():
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        return QKeySequence(cast(QKeyEvent, event).keyCombination()) == QKeySequence("Ctrl+E")


def _choices(menu: QMenu, titles: dict, current: str, choose: Callable) -> None:
    group = QActionGroup(menu)
    for value, title in titles.items():
        action = group.addAction(menu.addAction(title, partial(choose, value)))
        action.setCheckable(True)
        action.setChecked(value == current)
