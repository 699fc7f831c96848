"""Erasing cases whose retention has ended, after showing exactly which."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.log.model import Case
from cptp_core.messages import Message, message
from cptp_core.store.keys import text_key
from reviewer_app.office import office_of
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog, form
from reviewer_app.views.fields import date_field, date_in
from reviewer_app.views.office.lines import title_of
from reviewer_app.views.office.log_dialog import LogDialog
from reviewer_app.widgets import label, named, note
from reviewer_app.words import tr

if TYPE_CHECKING:
    from cptp_core.log.log import Log

_MOST_SHOWN = 2000


def erase_case(session: Session, window: QWidget, case: Case) -> None:
    EraseDialog(session, window, lambda log: log.drafts(case.key))


def erase_old(session: Session, window: QWidget) -> None:
    field = date_field(None)

    def find() -> None:
        if (day := date_in(field, message("office.decided-before"))) is None:
            raise CptpError("office.need-day")

        def due(log: Log) -> list[Case]:
            from cptp_core.log.erasure import due_for_erasure

            return due_for_erasure(log, day)

        EraseDialog(session, window, due)

    parts = label(tr("office.erase-old-meaning"), "muted"), form(("office.decided-before", field))
    Dialog(window, tr("office.erase-old").rstrip("…"), *parts, submit=find, verb="office.find-due").present(
        440
    )


class EraseDialog(LogDialog):
    def __init__(self, session: Session, window: QWidget, find: Callable[[Log], list[Case]]) -> None:
        self._keys: list[str] = []
        self._listed = named(QPlainTextEdit(readOnly=True), tr("office.column-case"))
        self.reason = QLineEdit(placeholderText=tr("office.erase-reason-hint"), maxLength=200)
        self.sure = QCheckBox()
        parts = (
            note(tr("office.erase-meaning"), "warning"),
            self._listed,
            form(("office.erase-reason", self.reason)),
        )
        super().__init__(
            session, window, "office.erase", *parts, self.sure, submit=self._erase, verb="office.erase-now"
        )
        self.present(560, 420)
        self.work(find, self._list)

    def _list(self, cases: list[Case]) -> None:
        self._keys = [case.key for case in cases]
        shown = [
            f"{title_of(case)}  {case.defendants}  {case.decided}  {case.name}"
            for case in cases[:_MOST_SHOWN]
        ]
        if len(cases) > _MOST_SHOWN:
            shown.append(tr("office.more", count=len(cases) - _MOST_SHOWN))
        self._listed.setPlainText("\n".join(shown) or tr("office.none-due"))
        self.sure.setText(tr("office.erase-sure", count=len(cases)))
        self.sure.setEnabled(bool(cases))
        self.reason.setFocus()

    def _erase(self) -> None:
        if not self.sure.isChecked():
            raise CptpError("office.need-sure" if self._keys else "office.none-due")
        if self.session.text and text_key(self.session.text) in self._keys:
            self.session.close()
            self.session.page_wanted.emit("log")
        office_of(self.session).route = None
        erased = message("log.erased-cases", count=len(self._keys))
        self.work(partial(_erase, self._keys, self.reason.text().strip()), partial(self.finish, erased))


def _erase(keys: list[str], reason: str, log: Log) -> list[Message]:
    from cptp_core.log.erasure import erase

    return erase(log, keys, reason)
