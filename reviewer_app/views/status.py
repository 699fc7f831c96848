"""What stands between the open text and a review, or where the review came from."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from cptp_core.messages import Message
from reviewer_app.registry import load
from reviewer_app.session import Session
from reviewer_app.views.panel import Panel
from reviewer_app.widgets import Part, Slot, button, card, column, label, row, strip
from reviewer_app.words import say, tr

_UNSENTENCED = ("indictment", "facts")


class Status(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._slot = Slot()
        self.setLayout(column(self._slot))

    def refresh(self) -> None:
        self._slot.hold(self._content())

    def _content(self) -> QWidget | None:
        session = self.session
        if session.problem:
            return self._problem(session.problem)
        if session.unconfirmed:
            confirm = button(tr("window.scan-confirm"), session.confirm, "primary")
            edit = self._command("window.do-edit-text", "correction.text:edit_text")
            return card(
                label(tr("window.scan-title"), "heading"), label(tr("window.scan")), row(confirm, edit, None)
            )
        if session.origin:
            return strip(say(session.origin), "accent", button(tr("window.afresh"), session.examine, "link"))
        if not session.review:
            return strip(tr("window.estimating" if session.judgment else "window.reading"), "neutral")
        if session.review.judgment.kind in _UNSENTENCED:
            return strip(tr("window.typed-sentence"), "accent")
        if session.review.judgment.corrected:
            undo = button(tr("window.uncorrect"), partial(session.correct, None), "link")
            return strip(tr("window.corrected"), "accent", undo)
        return None

    def _problem(self, problem: Message) -> QWidget:
        parts: list[Part] = [label(tr("window.no-review"), "heading"), label(say(problem))]
        if (judgment := self.session.judgment) and not judgment.sentences:
            code = "window.enter-draft" if judgment.kind in _UNSENTENCED else "window.enter-sentence"
            none_due = judgment.acquitted or judgment.kind in ("not-criminal", "other-criminal")
            role = "" if none_due else "primary"
            parts.append(row(self._command(code, "correction.dialog:correct", role), None))
        return card(*parts)

    def _command(self, title: str, target: str, role: str = "") -> QPushButton:
        return button(tr(title), lambda: load(target)(self.session, self.window()), role)
