"""The reviewer's decisions on the open case: those in the log, and the one being typed."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from cptp_core.errors import CptpError
from cptp_core.messages import Message, message
from reviewer_app import operations
from reviewer_app.operations import Lane

if TYPE_CHECKING:
    from cptp_core.judgment.model import Sentence
    from cptp_core.log.model import Decision, LoggedDecision, Receipt
    from cptp_core.review.model import Review
    from cptp_core.settings import Settings
    from reviewer_app.session import Session

Point = tuple[int | None, int | None]  # a sentence and a charge; None stands for all of them
_SLOT = "decision"
_KEEP_WITHIN_MS = 700


@dataclass(frozen=True, slots=True)
class Draft:
    """The form as typed."""

    sentence: int | None = 0
    charge: int | None = 0
    opinion: str = ""
    term: str = ""
    probation: str = ""
    reason: str = ""

    @property
    def point(self) -> Point:
        return self.sentence, self.charge

    @property
    def has_words(self) -> bool:
        return bool((self.term + self.probation + self.reason).strip())

    def about(self, point: Point) -> Draft:
        return replace(self, sentence=point[0], charge=point[1])

    def decision(self, blind: bool) -> Decision:
        from cptp_core.judgment.terms import parse_duration, parse_term
        from cptp_core.log.model import Decision, Opinion

        if not self.opinion:
            raise CptpError("desk.need-opinion")
        opinion, reason = Opinion(self.opinion), self.reason.strip()
        term = probation = None
        if opinion is not Opinion.AGREE and self.sentence is not None:
            term = parse_term(self.term) if self.term.strip() else None
            probation = parse_duration(self.probation) if self.probation.strip() else None
        if probation and not term:
            raise CptpError("desk.need-term")
        if opinion is not Opinion.AGREE and not reason:
            raise CptpError("desk.need-reason")
        return Decision(opinion, self.sentence, self.charge, term, probation, reason, blind)


class Decisions(QObject):
    """Outlives the views, so that a change of language or a correction loses no note."""

    draft_changed = Signal()  # or `saving`, or the `objection`
    logged_changed = Signal()

    draft: Draft
    objection: Message | None  # why the draft can't be recorded
    saving: bool
    logged: list[LoggedDecision]  # not superseded, oldest first

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._review: Review | None = None  # the last one shown of the open text
        self._keeper = QTimer(self, singleShot=True, interval=_KEEP_WITHIN_MS)
        self._keeper.timeout.connect(self._keep)
        self._forget()
        session.text_changed.connect(self._forget)
        session.review_changed.connect(self._follow_review)
        session.choice_changed.connect(self._follow_choice)
        session.log_changed.connect(self._load_log)

    def own(self, sentence: int, charge: int | None) -> Decision | None:
        """The reviewer's last word on this point."""
        mine = (logged for logged in reversed(self.logged) if logged.author == self._author)
        return next((logged.decision for logged in mine if self._speaks_to(logged, sentence, charge)), None)

    def edit(self, draft: Draft) -> None:
        self.draft, self.objection = draft, None
        if not self._keeper.isActive():
            self._keeper.start()
        self.draft_changed.emit()

    def keep_draft(self) -> None:
        """At once, where anything typed is not yet on disk."""
        if self._keeper.isActive():
            self._keeper.stop()
            self._keep()

    def record(self) -> None:
        session, review = self._session, self._session.review
        if review is None or self.saving:
            return
        try:
            decision = self.draft.decision(blind=session.hidden)
        except CptpError as error:
            self.objection = error.message
        else:
            self.keep_draft()
            self.saving = True
            work = partial(_record, session.settings, review, decision)
            done = partial(self._recorded, review, decision)
            operations.run(self, work, done, self._not_recorded, lane=Lane.DATABASE)
        self.draft_changed.emit()

    def _forget(self) -> None:
        self.keep_draft()
        for key in ("draft", "log"):
            operations.dispatcher().cancel(self, key)
        self._review, self._author = None, ""
        self.draft = Draft()
        self.objection = None
        self.saving = False
        self.logged = []
        self._unsent: list[tuple[Review, Decision]] = []

    def _follow_review(self) -> None:
        earlier, review = self._review, self._session.review
        if review is None or review is earlier:
            return
        self._review = review
        if earlier is None:
            work = partial(_draft_of, review)
            operations.run(self, work, self._restore, lane=Lane.DRAFTS, key="draft")
            self._load_log()
        self._follow_choice()

    def _follow_choice(self) -> None:
        """A note that has been begun stays with its charge while the reviewer looks at another."""
        if self._review and not (self.draft.has_words and self.draft.point in points_of(self._review)):
            self.draft = self.draft.about((self._session.sentence_index, self._session.charge_index))
        self.draft_changed.emit()

    def _restore(self, fields: dict[str, Any] | None) -> None:
        if fields and not self.draft.has_words:
            if self.draft.opinion:  # chosen in the meantime, which may have dropped what was kept
                self._keeper.start()
            self.draft = Draft(**fields)
            self._follow_choice()

    def _keep(self) -> None:
        if self._review:
            fields = asdict(self.draft) if self.draft.has_words else None
            operations.run(self, partial(_keep_draft, self._review, fields), lane=Lane.DRAFTS)

    def _load_log(self) -> None:
        if self._review:
            work = partial(_logged, self._session.settings, self._review)
            operations.run(self, work, self._show_log, self._log_unread, lane=Lane.DATABASE, key="log")

    def _show_log(self, found: tuple[str, list[LoggedDecision]]) -> None:
        self._author, self.logged = found
        self._reveal_when_all_decided()
        self.logged_changed.emit()

    def _log_unread(self, error: CptpError) -> None:
        if not self._unsent:  # or the banner already says why
            self._session.notify(error.message, "error")

    def _recorded(self, review: Review, decision: Decision, receipt: Receipt) -> None:
        from cptp_core.log.model import label

        session = self._session
        if self._review and self._review.judgment.text == review.judgment.text:
            self.draft, self.saving = Draft(), False
            self._unsent += [(review, decision)] if receipt.delayed else []
            self._follow_choice()
            self._go_past(decision)
            self._reveal_when_all_decided()
        point = point_name(review, (decision.sentence, decision.charge))
        recorded = message("desk.recorded", point=point, opinion=label(decision.opinion))
        session.notify(receipt.delayed or recorded, "warning" if receipt.delayed else "good")
        session.log_changed.emit()

    def _not_recorded(self, error: CptpError) -> None:
        self.saving = False
        self.draft_changed.emit()
        self._session.notify(error.message, "error")

    def _go_past(self, decision: Decision) -> None:
        if waiting := [point for point in self._undecided() if not _covers(decision, *point)]:
            self._session.choose(*waiting[0])

    def _reveal_when_all_decided(self) -> None:
        if self._session.hidden and not self._undecided():
            self._session.reveal()

    def _undecided(self) -> list[tuple[int, int]]:
        unsent = [decision for review, decision in self._unsent if review is self._review]
        return [
            (s, c)
            for s, c in (charges_of(self._review) if self._review else ())
            if not self.own(s, c) and not any(_covers(decision, s, c) for decision in unsent)
        ]

    def _speaks_to(self, logged: LoggedDecision, sentence: int, charge: int | None) -> bool:
        """A correction can put another defendant or charge at the place that was decided."""
        if not (self._review and _covers(logged.decision, sentence, charge)):
            return False
        reviewed = self._review.sentences[sentence]
        name = "" if charge is None else reviewed.charges[charge].charge.name
        return logged.defendant in ("", reviewed.sentence.defendant) and logged.charge in ("", name)


def charges_of(review: Review) -> list[tuple[int, int]]:
    return [(s, c) for s, sentence in enumerate(review.sentences) for c in range(len(sentence.charges))]


def points_of(review: Review) -> list[Point]:
    """What a decision can be about."""
    points: list[Point] = []
    for s, reviewed in enumerate(review.sentences):
        points += [(s, c) for c in range(len(reviewed.charges))]
        points += [(s, None)] if has_own_total(reviewed.sentence) else []
    return [*points, (None, None)] if len(review.sentences) > 1 else points


def has_own_total(sentence: Sentence) -> bool:
    return len(sentence.charges) != 1 or bool(sentence.carried) or sentence.total != sentence.charges[0].term


def point_name(review: Review, point: Point) -> Message:
    s, c = point
    if s is None:
        return name_point("", "")
    sentence = review.sentences[s].sentence
    return name_point(sentence.defendant, "" if c is None else sentence.charges[c].written)


def name_point(defendant: str, charge: str) -> Message:
    code = "one-charge" if charge else "whole-sentence" if defendant else "whole-judgment"
    return message(f"desk.{code}", defendant=defendant, charge=charge)


def _covers(decision: Decision, sentence: int, charge: int | None) -> bool:
    return decision.sentence in (None, sentence) and decision.charge in (None, charge)


def _draft_of(review: Review) -> dict[str, Any] | None:
    from cptp_core.log.drafts import drafts_of

    return drafts_of(review).get(_SLOT)


def _keep_draft(review: Review, fields: dict[str, Any] | None) -> None:
    from cptp_core.log.drafts import keep_draft

    keep_draft(review, _SLOT, fields)


def _logged(settings: Settings, review: Review) -> tuple[str, list[LoggedDecision]]:
    from cptp_core.log.log import case_key, open_log

    log = open_log(settings)
    return log.author(), [logged for logged in log.decisions(case_key(review)) if not logged.superseded]


def _record(settings: Settings, review: Review, decision: Decision) -> Receipt:
    from cptp_core.log.log import open_log

    receipt = open_log(settings).decide(review, decision)
    _keep_draft(review, None)
    return receipt
