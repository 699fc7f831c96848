"""A dialog whose buttons work on the log, and which stays open, with the cause, if that fails."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QWidget

from cptp_core.errors import CptpError
from cptp_core.messages import Message
from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog
from reviewer_app.widgets import Part
from reviewer_app.words import tr

if TYPE_CHECKING:
    from cptp_core.log.log import Log

T = TypeVar("T")


class LogDialog(Dialog):
    def __init__(
        self,
        session: Session,
        window: QWidget,
        title: str,
        *parts: Part,
        submit: Callable[[], object] | None = None,
        verb: str = "dialogs.ok",
    ) -> None:
        super().__init__(window, tr(title).rstrip("…"), *parts, submit=submit, verb=verb)
        self.session = session

    def work(self, task: Callable[[Log], T], done: Callable[[T], object]) -> None:
        self.wait_for(partial(_on_log, self.session.settings, task), done)

    def wait_for(self, task: Callable[[], T], done: Callable[[T], object]) -> None:
        """Until the task ends, the dialog can be neither used nor closed."""

        def succeed(result: T) -> None:
            wake()
            done(result)

        def fail(error: CptpError) -> None:
            wake()
            self.object_to(error)

        def wake() -> None:
            self.setEnabled(True)
            if focused:
                focused.setFocus()

        focused = self.focusWidget()
        self.objection.hide()
        self.setEnabled(False)
        operations.run(self, task, succeed, fail, lane=operations.Lane.SEARCH)

    def finish(self, outcome: Message, problems: list[Message] | None = None) -> None:
        self.accept()
        self.session.notify(problems[0] if problems else outcome, "error" if problems else "good")
        self.session.log_changed.emit()

    def done(self, result: int) -> None:
        if self.isEnabled():
            super().done(result)


def _on_log(settings: Settings, task: Callable[[Log], T]) -> T:
    from cptp_core.log.log import open_log

    return task(open_log(settings))
