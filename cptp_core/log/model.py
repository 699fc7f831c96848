"""What the log takes and gives back."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum, auto

from cptp_core.judgment.terms import Duration, Term
from cptp_core.messages import Message


class Opinion(StrEnum):
    """Of the sentence, not of the estimate."""

    AGREE = "agree"
    DISAGREE = "disagree"
    REFER = "refer"


class Outcome(StrEnum):
    CHANGED = "changed"  # the sentence was changed
    KEPT = "kept"  # the sentence stands
    RETRIAL = "retrial"  # sent on for retrial or supervision
    WITHDRAWN = "withdrawn"  # the reviewer gave up the objection


class Status(StrEnum):
    """Of a case, or of one decision. A case takes the first that applies to it."""

    OPEN = "open"
    ANSWERED = "answered"
    PENDING = "pending"
    PARTLY = "partly"
    CLOSED = "closed"
    AGREED = "agreed"


def label(value: Opinion | Outcome | Status) -> Message:
    return Message(f"log.{type(value).__name__.lower()}-{value}")


@dataclass(frozen=True, slots=True)
class Decision:
    opinion: Opinion
    sentence: int | None = None  # an index into `Review.sentences`; None for the whole judgment
    charge: int | None = None  # an index into that sentence's charges; None for the sentence as a whole
    term: Term | None = None  # the reviewer's own
    probation: Duration | None = None
    reason: str = ""
    blind: bool = False  # the reviewer formed this view before seeing the estimate


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer to a disagreement or, with an outcome, its closing."""

    at: datetime
    author: str
    text: str
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class LoggedDecision:
    id: str
    case: str
    review: str  # the saved review that was on the screen
    at: datetime
    author: str
    decision: Decision
    defendant: str  # empty for the whole judgment, and after erasure
    charge: str
    superseded: bool = False  # by its author's later decision on the same point
    replies: tuple[Reply, ...] = ()

    @property
    def outcome(self) -> Outcome | None:
        return next((reply.outcome for reply in self.replies if reply.outcome), None)

    @property
    def status(self) -> Status:
        if self.decision.opinion is Opinion.AGREE:
            return Status.AGREED
        if self.outcome:
            return Status.CLOSED
        return Status.ANSWERED if self.replies else Status.OPEN


@dataclass(frozen=True, slots=True)
class Case:
    """One line of the log or the docket. Erasure empties `name`, `case_number`, `court` and `defendants`."""

    key: str
    review: str  # the current saved review
    saved: datetime
    changed: int  # grows with each change to any case: pass the highest seen to `Log.cases`
    status: Status
    errors: int
    warnings: int
    flags: int
    unread: int  # terms, and words of the verdict, that could not be read
    lowest_s: float | None
    erased: bool
    sealed: bool  # a defendant was a minor
    revises: str | None  # the key of an earlier draft
    name: str
    case_number: str
    court: str
    decided: str  # an ISO date, or empty
    defendants: str  # joined by 、
    charges: str  # joined by ；, as a charge's own name can hold 、


def is_undecided(case: Case) -> bool:
    return case.status in (Status.PENDING, Status.PARTLY)


class Trouble(IntEnum):
    """What was found in a case, worst first."""

    UNLAWFUL = auto()
    DEVIATES = auto()
    UNREAD = auto()
    WARNED = auto()
    NONE = auto()


_TROUBLES = tuple(Trouble)


def troubles_of(case: Case) -> list[Trouble]:
    counts = (case.errors, case.flags, case.unread, case.warnings)
    return [trouble for trouble, count in zip(_TROUBLES, counts, strict=False) if count] or [Trouble.NONE]


def trouble_of(case: Case) -> Trouble:
    return troubles_of(case)[0]


def worst_first(case: Case) -> tuple[Trouble, int, float, int]:
    """A key to sort by."""
    return trouble_of(case), -case.errors, 1.0 if case.lowest_s is None else case.lowest_s, -case.flags


@dataclass(frozen=True, slots=True)
class Receipt:
    id: str
    delayed: Message | None = None  # set when the decision is safe on this machine but not yet on the server
