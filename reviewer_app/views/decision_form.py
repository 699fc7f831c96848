"""Agree, disagree or refer on, with the reviewer's own term and a reason."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from cptp_core.log.model import Opinion
from cptp_core.log.model import label as name_of
from reviewer_app.decisions import Point, point_name, points_of
from reviewer_app.session import Session
from reviewer_app.widgets import button, column, frame, label, named, note, row
from reviewer_app.words import say, tr


class DecisionForm(QWidget):
    """Opens out once an opinion is chosen. What is typed belongs to `session.decisions`."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._decisions = session, session.decisions
        self._points: list[Point] = []
        self.point = named(QComboBox(), tr("desk.point"))
        self.point.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.opinions = {each: button(say(name_of(each)), partial(self.choose, each)) for each in Opinion}
        for number, choice in enumerate(self.opinions.values(), 1):
            choice.setCheckable(True)
            choice.setToolTip(f"Ctrl+{number}")
        self.term, self.probation = (_field(code) for code in ("desk.own-term", "desk.own-probation"))
        self.probation.setFixedWidth(96)
        self.reason = named(QPlainTextEdit(tabChangesFocus=True), tr("desk.reason"))
        self.reason.setFixedHeight(64)
        self.objection = note("", "error")
        self.record = button(tr("desk.record"), self._decisions.record, "primary")
        self.record.setToolTip("Ctrl+S")
        self._terms = frame(row(self.term, self.probation, spacing=6))
        self._details = frame(column(self._terms, self.reason, self.objection, self.record, spacing=6))
        head = row(label(tr("desk.your-view"), "heading", wrap=False), self.point)
        head.setStretchFactor(self.point, 1)
        self._card = frame(
            column(head, row(*self.opinions.values(), spacing=6), self._details, spacing=6, margin=9), "card"
        )
        self.setLayout(column(self._card))
        self.point.activated.connect(self._choose_point)
        self.term.textEdited.connect(self._take_words)
        self.probation.textEdited.connect(self._take_words)
        self.reason.textChanged.connect(self._take_words)
        self._decisions.draft_changed.connect(self._show_draft)
        session.review_changed.connect(self._show_review)
        self._show_review()

    def choose(self, opinion: str) -> None:
        self._decisions.edit(replace(self._decisions.draft, opinion=str(opinion)))
        self.reason.setFocus()

    def _choose_point(self, index: int) -> None:
        sentence, charge = point = self._points[index]
        if sentence is not None and charge is not None:
            self._session.choose(sentence, charge)
        self._decisions.edit(self._decisions.draft.about(point))

    def _take_words(self) -> None:
        term, probation, reason = self.term.text(), self.probation.text(), self.reason.toPlainText()
        self._decisions.edit(replace(self._decisions.draft, term=term, probation=probation, reason=reason))

    def _show_review(self) -> None:
        review = self._session.review
        self._card.setVisible(review is not None)
        self._points = points_of(review) if review else []
        self.point.clear()
        self.point.addItems([say(point_name(review, point)) for point in self._points] if review else [])
        self._show_draft()

    def _show_draft(self) -> None:
        draft, objection = self._decisions.draft, self._decisions.objection
        self.point.setCurrentIndex(self._points.index(draft.point) if draft.point in self._points else -1)
        for opinion, choice in self.opinions.items():
            choice.setChecked(opinion == draft.opinion)
        for field, words in ((self.term, draft.term), (self.probation, draft.probation)):
            if field.text() != words:
                field.setText(words)
        if self.reason.toPlainText() != draft.reason:
            self.reason.blockSignals(True)
            self.reason.setPlainText(draft.reason)
            self.reason.blockSignals(False)
        agreed = draft.opinion == Opinion.AGREE
        self.reason.setPlaceholderText(tr("desk.reason-optional" if agreed else "desk.reason"))
        self._terms.setVisible(not agreed and draft.sentence is not None)
        self.objection.setText(say(objection) if objection else "")
        self.objection.setVisible(objection is not None)
        self._details.setVisible(bool(draft.opinion or objection))
        self._card.setEnabled(not self._decisions.saving)


def _field(code: str) -> QLineEdit:
    return named(QLineEdit(placeholderText=tr(code), maxLength=60), tr(code), tr("desk.term-example"))
