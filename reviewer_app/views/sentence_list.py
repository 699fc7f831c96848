"""Each defendant's sentence beside its estimate, with what the law checks found."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from cptp_core.judgment.model import Appeal, Judgment, Sentence
from cptp_core.law.findings import LawReport, Severity
from cptp_core.review.model import SentenceReview
from cptp_core.text.span import Span
from reviewer_app.decisions import has_own_total
from reviewer_app.registry import load
from reviewer_app.session import Session
from reviewer_app.views.history import History
from reviewer_app.views.sentence_card import SentenceCard
from reviewer_app.widgets import (
    Clickable,
    Elided,
    Part,
    Sheet,
    Tone,
    button,
    column,
    label,
    note,
    row,
)
from reviewer_app.words import say, shortened, tr

_FINDINGS_SHOWN = 2


class SentenceList(QWidget):
    """Before the review arrives it shows the sentences as read."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.cards: list[SentenceCard] = []
        self._chosen: SentenceCard | None = None
        self._sheet = Sheet(margin=0, spacing=6, opaque=True)
        self.setLayout(column(self._sheet))
        session.review_changed.connect(self._fill)
        session.hidden_changed.connect(self._fill)
        session.choice_changed.connect(self._follow_choice)
        self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The decision form opens out below, and must not hide the card that it is about."""
        if self._chosen and event.size().height() < event.oldSize().height():
            self._sheet.reveal(self._chosen)

    def _fill(self) -> None:
        session, self.cards = self._session, []
        parts: list[Part] = []
        if judgment := session.judgment:
            parts += [note(tr("desk.hidden"), "accent")] if session.review and session.hidden else []
            parts += self._about_the_verdict(judgment)
            for index, sentence in enumerate(judgment.sentences):
                parts += self._defendant(
                    index, sentence, session.review.sentences[index] if session.review else None
                )
            parts += [label(tr("desk.unit", name=unit.defendant), "small") for unit in judgment.units]
            parts += [label(tr("desk.acquitted", name=name), "small") for name in judgment.acquitted]
            parts += [History(session)] if session.review else []
        self._sheet.fill(*parts)
        self._chosen = self._card_chosen()
        if self._chosen:
            self._chosen.mark(True)
            if self._chosen is not self.cards[0]:
                self._sheet.reveal(self._chosen)

    def _about_the_verdict(self, judgment: Judgment) -> list[Part]:
        parts: list[Part] = []
        if (appeal := judgment.appeal) and judgment.sentences:
            parts.append(note(_who_appealed(appeal), "accent"))
            if appeal.new_facts:
                parts.append(self._pointer(tr("desk.new-facts"), "accent", appeal.new_facts))
        parts += [note(say(slip), "warning") for slip in judgment.slips]
        return parts + self._unread(judgment.unread)

    def _defendant(self, index: int, sentence: Sentence, reviewed: SentenceReview | None) -> list[Part]:
        session = self._session
        correct = button(tr("desk.correct"), self._correct, "link")
        places = [*range(len(sentence.charges)), *([None] if has_own_total(sentence) else [])]
        cards = [SentenceCard(session, index, place) for place in places]
        self.cards += cards
        parts = [row(Elided(sentence.defendant, "title"), correct), *self._unread(sentence.unread)]
        parts += self._law(index, reviewed.law) if reviewed else []
        parts += cards
        if reviewed and reviewed.probation_note and not session.hidden:
            parts.append(note(say(reviewed.probation_note), "warning"))
        return parts

    def _law(self, index: int, report: LawReport) -> list[Part]:
        show = partial(self._show_law, index)
        if not report.findings:
            code = "desk.law-clear-partly" if report.not_run else "desk.law-clear"
            return [Clickable(column(label(tr(code, count=len(report.not_run)), "small")), show)]
        findings = sorted(report.findings, key=lambda finding: finding.severity is not Severity.ERROR)
        parts: list[Part] = []
        for finding in findings[:_FINDINGS_SHOWN]:
            tone: Tone = "error" if finding.severity is Severity.ERROR else "warning"
            words = note(tr(f"desk.law-{tone}", words=finding.message), tone)
            parts.append(Clickable(column(words), partial(show, *finding.spans)))
        if more := len(findings[_FINDINGS_SHOWN:]):
            parts.append(Clickable(column(label(tr("desk.law-more", count=more), "small")), show))
        return parts

    def _unread(self, spans: tuple[Span, ...]) -> list[Part]:
        quoted = {span: shortened(span.of(self._session.text), 60) for span in spans}
        return [
            self._pointer(tr("desk.unread", words=words), "warning", span) for span, words in quoted.items()
        ]

    def _pointer(self, words: str, tone: Tone, span: Span) -> Clickable:
        return Clickable(column(note(words, tone)), partial(self._session.point_at, span))

    def _show_law(self, index: int, *spans: Span) -> None:
        if index != self._session.sentence_index:
            self._session.choose(index, 0)
        self._session.panel_wanted.emit("law")
        self._session.point_at(*spans)

    def _correct(self) -> None:
        load("correction.dialog:correct")(self._session, self.window())

    def _follow_choice(self) -> None:
        earlier, self._chosen = self._chosen, self._card_chosen()
        if self._chosen:
            self._sheet.ensureWidgetVisible(self._chosen, 0, 8)  # first: Qt shifts only what is not redrawn
        for card in filter(None, (earlier, self._chosen)):
            card.mark(card is self._chosen)

    def _card_chosen(self) -> SentenceCard | None:
        session = self._session
        place = session.review and (session.sentence_index, session.charge_index)
        return next((card for card in self.cards if card.place == place), None)


def _who_appealed(appeal: Appeal) -> str:
    if not appeal.appellants:
        return tr("desk.appeal-protested" if appeal.protested else "desk.appeal-unknown")
    names = tr("desk.list-comma").join(appeal.appellants)
    return tr("desk.appeal-both" if appeal.protested else "desk.appeal-by", names=names)
