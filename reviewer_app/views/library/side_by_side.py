"""A similar case beside the one under review."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from cptp_core.judgment.facts import Profile
from cptp_core.precedents.model import Precedent
from cptp_core.text.span import Span
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog
from reviewer_app.views.text_view import TextView
from reviewer_app.widgets import Elided, column, frame, note, row
from reviewer_app.words import say, say_date, say_term, tr

if TYPE_CHECKING:
    from cptp_core.precedents.similar import Similar


def show_side_by_side(parent: QWidget, session: Session, found: Similar, text: str) -> None:
    from cptp_core.precedents.browsing import occurrences

    match, entry, question = found.match, found.match.entry, found.match.question
    assert entry and question

    def pane(title: str, outcome: str, text: str, profile: Profile) -> QWidget:
        view = TextView(15)
        view.set_text(text)
        amounts = [amount.span for amount in profile.amounts.values() if amount.span]
        spans: list[Span] = [*amounts, *occurrences(text, list(match.phrases))]
        QTimer.singleShot(0, view, lambda: view.point_at(spans))  # once it has its size
        return frame(
            column(Elided(title, "heading"), Elided(outcome, "muted"), view, spacing=4, margin=8), "card"
        )

    term = say_term(session.charge.charge.term) if session.charge else ""
    if session.sentence and (probation := session.sentence.sentence.probation):
        term = tr("precedents.with-probation", term=term, length=say_term(probation))
    ours = f"{question.defendant}  {question.charge}  {term}"
    theirs = f"{entry.defendant}  {entry.charge}  {say(entry.sentence())}"
    panes = QSplitter(childrenCollapsible=False, handleWidth=8)
    panes.addWidget(pane(tr("library.this-case-is", name=session.id), ours, session.text, question.profile))
    panes.addWidget(pane(f"{match.case.title}  {origin(match.case)}", theirs, text, entry.profile))
    panes.setMinimumHeight(240)
    panes.setSizes([1000, 1000])
    dialog = Dialog(
        parent,
        tr("library.side-by-side"),
        row(note(alike(found), "accent"), note(differs(found), "warning")),
        panes,
    )
    dialog.body.setStretchFactor(panes, 1)
    dialog.present(1240, 720)


def origin(case: Precedent) -> str:
    return "  ".join(filter(None, [case.court, say_date(case.decided) if case.decided else ""]))


def alike(found: Similar) -> str:
    return tr("library.alike", reasons=tr("library.separator").join(map(say, found.alike)) or "—")


def differs(found: Similar) -> str:
    reasons = tr("library.separator").join(map(say, found.differs))
    return tr("library.differs", reasons=reasons or tr("precedents.no-difference"))
