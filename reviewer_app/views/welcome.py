"""The empty desk: the ways in, notes left unfinished, and recent files."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from cptp_core.messages import message
from reviewer_app import operations, preferences
from reviewer_app.launch import SAMPLES
from reviewer_app.registry import load
from reviewer_app.session import Session
from reviewer_app.widgets import (
    Clickable,
    Elided,
    Part,
    Scrolling,
    Sheet,
    button,
    centred,
    column,
    frame,
    label,
    row,
)
from reviewer_app.words import tr

if TYPE_CHECKING:
    from cptp_core.review.model import Review


class Welcome(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        words = [
            label(tr("window.welcome"), "display"),
            label(tr("window.welcome-formats"), "muted"),
            label(tr("window.welcome-promise"), "small"),
        ]
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        ways = [
            self._way("open", "opening:choose_files", "primary"),
            self._way("open-folder", "opening:choose_folder"),
            self._way("paste", "opening:paste"),
            self._way("type", "correction.dialog:type_case"),
        ]
        sample = button(tr("window.do-sample"), partial(session.open_paths, [SAMPLES]), "link")
        inside = column(*words[:2], row(None, *ways, None, margin=8), row(None, sample, None), margin=20)
        self._lists = Sheet(margin=0, spacing=2)
        self._lists.setMinimumHeight(130)
        parts = column(None, frame(inside, "drop"), words[2], self._lists, spacing=12)
        parts.setStretchFactor(self._lists, 2)
        self.setLayout(column(Scrolling(centred(parts, 680))))

    def showEvent(self, event: QShowEvent) -> None:
        self._list([])
        operations.run(self, _unfinished, self._list, lane=operations.Lane.DRAFTS, key="unfinished")

    def _way(self, name: str, target: str, role: str = "") -> QPushButton:
        return button(tr(f"window.do-{name}"), lambda: load(target)(self._session, self.window()), role)

    def _list(self, unfinished: list[Review]) -> None:
        session, restored = self._session, message("window.restored")
        notes = [
            _line(
                review.id, review.judgment.case_number or "", partial(session.open_review, review, restored)
            )
            for review in unfinished
        ]
        recent = [
            _line(path.name, str(path.parent), partial(session.open_paths, [path]))
            for path in preferences.recent_files()
        ]
        parts: list[Part] = []
        for title, lines in (("window.unfinished", notes), ("window.recent", recent)):
            parts += [row(label(tr(title), "heading"), margin=6), *lines] if lines else []
        self._lists.fill(*parts)


def _line(name: str, detail: str, clicked: Callable[[], object]) -> Clickable:
    return Clickable(row(Elided(name), Elided(detail, "small"), margin=5), clicked)


def _unfinished() -> list[Review]:
    from cptp_core.log.drafts import unfinished_reviews

    return unfinished_reviews()
