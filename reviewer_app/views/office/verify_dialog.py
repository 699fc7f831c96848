"""Checking that no entry was altered or removed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from reviewer_app.session import Session
from reviewer_app.views.office.log_dialog import LogDialog
from reviewer_app.widgets import button, label, named, note, restyle, row
from reviewer_app.words import say, tr

if TYPE_CHECKING:
    from cptp_core.log.log import Log
    from cptp_core.log.verify import Verification

_MOST_SHOWN = 500


class VerifyDialog(LogDialog):
    def __init__(self, session: Session, window: QWidget) -> None:
        self.verdict = note("")
        self.report = named(QPlainTextEdit(readOnly=True), tr("office.verify"))
        self.seal = named(QLineEdit(placeholderText=tr("office.earlier-seal")), tr("office.earlier-seal"))
        check = button(tr("office.check-seal"), self._verify)
        self._copy = button(tr("office.copy-seal"), lambda: QGuiApplication.clipboard().setText(self._found))
        self._found = ""  # the seal of an intact log
        head = row(self.verdict, self._copy)
        head.setStretchFactor(self.verdict, 1)
        again = row(self.seal, check)
        meaning = label(tr("office.verify-meaning"), "small")
        super().__init__(session, window, "office.verify", head, self.report, again, meaning)
        check.setDefault(True)
        self.present(620, 380)
        self._verify()

    def _verify(self) -> None:
        self.verdict.setText(tr("office.verifying"))
        restyle(self.verdict, tone="neutral")
        self.report.clear()
        self._copy.hide()
        self.work(partial(_verify, self.seal.text()), self._show)

    def _show(self, found: Verification) -> None:
        self.verdict.setText(
            tr("office.not-intact" if found.problems else "office.intact", count=len(found.problems))
        )
        restyle(self.verdict, tone="error" if found.problems else "good")
        self._found = found.seal
        self._copy.setVisible(not found.problems)
        self.report.setPlainText("\n".join(map(say, found.report[:_MOST_SHOWN])))


def _verify(seal: str, log: Log) -> Verification:
    from cptp_core.log.verify import verify

    return verify(log.store, seal)
