"""The estimate under other amounts and circumstances, marked as hypothetical."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from cptp_core.checker.estimate import Estimate
from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Profile
from cptp_core.review.model import Review
from reviewer_app import operations
from reviewer_app.session import Session
from reviewer_app.views.columns import is_narrow
from reviewer_app.views.interval import IntervalPicture
from reviewer_app.views.panel import Panel
from reviewer_app.views.profile_editor import ProfileEditor
from reviewer_app.widgets import (
    Elided,
    Scrolling,
    Sheet,
    Slot,
    badge,
    button,
    column,
    frame,
    label,
    note,
    row,
)
from reviewer_app.words import language, say, say_months, tr


class WhatIfPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor: ProfileEditor | None = None
        self._answer, self._sheet = Slot(), Sheet()
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._suppose)
        layout = column(self._answer, self._sheet, spacing=0)
        layout.setStretchFactor(self._sheet, 1)
        self._sheet.setMinimumHeight(160)
        self.setLayout(column(Scrolling(layout)))

    def refresh(self) -> None:
        operations.dispatcher().cancel(self, "suppose")
        charge, self.editor = self.session.charge, None
        if self.session.hidden or not (charge and charge.comparison):
            reason = tr("desk.hidden-short" if charge else "desk.no-review")
            if charge and charge.abstained and not self.session.hidden:
                reason = say(charge.abstained)
            self._answer.hold(None)
            self._sheet.fill(label(reason, "muted"))
            return
        roomy = language() == "zh" and not is_narrow(self.window().size())
        self.editor = ProfileEditor(charge, 2 if roomy else 1)
        self.editor.changed.connect(self._pause.start)
        self._sheet.fill(label(tr("desk.what-if-note"), "small"), self.editor)
        self._show(None)

    def _suppose(self) -> None:
        session = self.session
        operations.dispatcher().cancel(self, "suppose")
        if not (self.editor and session.review and session.charge):
            return
        try:
            profile = self.editor.profile()
        except CptpError as error:
            self._object(error)
            return
        if profile == session.charge.profile:
            self._show(None)
        else:
            work = partial(_what_if, session.review, session.sentence_index, session.charge_index, profile)
            operations.run(self, work, self._show, self._object, key="suppose")

    def _show(self, supposed: Estimate | None) -> None:
        charge = self.session.charge
        if not (charge and charge.comparison and charge.charge.term):
            return
        actual = charge.comparison.estimate
        if supposed is None:
            words = tr("desk.what-if-same", months=say_months(actual.months))
        elif supposed.months == actual.months:
            words = tr("desk.what-if-unmoved", months=say_months(actual.months))
        else:
            words = tr(
                "desk.what-if-moved", actual=say_months(actual.months), supposed=say_months(supposed.months)
            )
        picture = IntervalPicture(supposed or actual, charge.charge.term.length.in_months)
        self._hold(supposed is not None, label(words, "figure"), picture)

    def _object(self, error: CptpError) -> None:
        self._hold(True, note(say(error.message), "error"))

    def _hold(self, supposing: bool, *parts: QWidget) -> None:
        head = row(Elided(self.session.subject, "heading"))
        if supposing:
            head.addWidget(badge(tr("desk.hypothetical"), "warning"))
            head.addWidget(button(tr("desk.what-if-reset"), self.refresh, "link"))
        inside = column(head, *parts, None, frame(role="rule"), spacing=4)
        inside.setContentsMargins(12, 10, 12, 0)
        answer = frame(inside)
        answer.setFixedHeight(132)  # the fields below must not move under the pointer
        self._answer.hold(answer)


def _what_if(review: Review, sentence: int, charge: int, profile: Profile) -> Estimate:
    from cptp_core.review.reviewer import what_if

    return what_if(review, sentence, charge, profile)
