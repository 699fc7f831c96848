"""Answering a disagreement, or closing it with its outcome."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.log.drafts import drafts_of, keep_draft
from cptp_core.log.model import LoggedDecision, Outcome
from cptp_core.log.model import label as name_of
from cptp_core.messages import message
from cptp_core.review.model import Review
from reviewer_app import operations
from reviewer_app.operations import Lane
from reviewer_app.session import Session
from reviewer_app.views.dialog import form
from reviewer_app.views.history import decision_parts
from reviewer_app.views.office.log_dialog import LogDialog
from reviewer_app.widgets import card
from reviewer_app.words import say, tr


class ReplyDialog(LogDialog):
    """What is typed is kept until it is recorded or deleted, unless the case was erased."""

    def __init__(
        self, session: Session, window: QWidget, review: Review | None, logged: LoggedDecision, closing: bool
    ) -> None:
        self._review, self._id, self._closing = review, logged.id, closing
        self.outcome = QComboBox(placeholderText=tr("office.choose-outcome"))
        for outcome in Outcome:
            self.outcome.addItem(say(name_of(outcome)), outcome.value)
        self.words = QPlainTextEdit(tabChangesFocus=True)
        so_far = card(*decision_parts(logged), spacing=3)
        fields = form(*[("office.outcome", self.outcome)] * closing, ("office.reply-words", self.words))
        verb = "office.close" if closing else "office.answer"
        super().__init__(session, window, verb, so_far, fields, submit=self._record, verb=verb)
        self.body.setStretchFactor(fields, 1)
        self._keeper = QTimer(self, singleShot=True, interval=700)
        self._keeper.timeout.connect(self._keep)
        self.words.textChanged.connect(lambda: self._keeper.isActive() or self._keeper.start())
        self.finished.connect(self._keep)
        if review:
            operations.run(self, partial(drafts_of, review), self._recall, lane=Lane.DATABASE)
        self.present(520, 380)
        self.words.setFocus()

    def _recall(self, drafts: dict[str, dict[str, Any]]) -> None:
        if self._id in drafts and not self.words.toPlainText():
            self.words.setPlainText(drafts[self._id]["words"])

    def _keep(self) -> None:
        if self._review:
            words = self.words.toPlainText()
            work = partial(keep_draft, self._review, self._id, {"words": words} if words.strip() else None)
            operations.run(self.session, work, lane=Lane.DATABASE)

    def _record(self) -> None:
        id, words, outcome = self._id, self.words.toPlainText().strip(), self.outcome.currentData()
        if not self._closing:
            self.work(lambda log: log.answer(id, words), self._recorded)
        elif outcome:
            self.work(lambda log: log.close(id, Outcome(outcome), words), self._recorded)
        else:
            raise CptpError("office.choose-outcome")

    def _recorded(self, _: None) -> None:
        self.words.clear()
        self.finish(message("office.closed" if self._closing else "office.answered"))
