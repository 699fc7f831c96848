"""Moving onto an office's shared log, or back to this computer's own."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QWidget

from cptp_core.messages import Message
from cptp_core.settings import Settings
from reviewer_app.office import office_of
from reviewer_app.session import Session
from reviewer_app.views.dialog import form
from reviewer_app.views.office.log_dialog import LogDialog
from reviewer_app.widgets import button, label, note, row
from reviewer_app.words import tr

if TYPE_CHECKING:
    from cptp_core.log.log import Log


class SharingDialog(LogDialog):
    def __init__(self, session: Session, window: QWidget) -> None:
        self.address = QLineEdit(placeholderText=tr("office.address-hint"))
        self.password = QLineEdit(placeholderText=tr("office.password-hint"))
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self._state = note("", "accent")
        self._copy = button(tr("office.copy-local"), lambda: self.work(_copy, self.finish))
        self._leave = button(tr("office.disconnect"), partial(self._use, ""))
        connect = button(tr("office.connect"), self._connect, "primary")
        parts = (
            self._state,
            label(tr("office.share-meaning"), "muted"),
            form(("office.address", self.address), ("office.password", self.password)),
            row(connect, self._copy, self._leave, None),
        )
        super().__init__(session, window, "office.share", *parts)
        connect.setDefault(True)
        self._show_state()
        self.present(600)

    def _connect(self) -> None:
        task = partial(_connect, self.session.settings, self.address.text(), self.password.text())
        self.wait_for(task, self._use)

    def _use(self, address: str) -> None:
        if address != self.session.settings.database:
            office_of(self.session).leave_log()
        self.session.change_settings(replace(self.session.settings, database=address))
        self.session.log_changed.emit()
        self._show_state()

    def _show_state(self) -> None:
        address = self.session.settings.database
        self._state.setText(tr("office.place-shared" if address else "office.place-local"))
        self.address.setText(address)
        self.password.clear()
        for only_shared in (self._copy, self._leave):
            only_shared.setEnabled(bool(address))


def _connect(settings: Settings, typed: str, password: str) -> str:
    from cptp_core.store.sharing import connect

    return connect(settings, typed, password).database


def _copy(log: Log) -> Message:
    from cptp_core.log.merge import copy_local_log

    return copy_local_log(log).summary
