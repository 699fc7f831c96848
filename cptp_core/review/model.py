"""A review: everything that the reviewer is shown about one judgment."""

from dataclasses import dataclass
from enum import StrEnum

from cptp_core.checker.estimate import Estimate, Painting
from cptp_core.judgment.facts import Profile
from cptp_core.judgment.model import Charge, Judgment, Sentence
from cptp_core.law.findings import LawReport
from cptp_core.law.guidelines.model import Guideline
from cptp_core.messages import Message


class Standing(StrEnum):
    IN_LINE = "in-line"
    HEAVY = "heavy"  # 偏重
    LIGHT = "light"  # 偏轻


@dataclass(frozen=True, slots=True)
class Comparison:
    """A sentence beside its estimate."""

    estimate: Estimate
    s: float
    standing: Standing

    @property
    def flagged(self) -> bool:
        return self.standing is not Standing.IN_LINE

    def is_far(self, flag_at_s: float) -> bool:
        """Inside its interval, and yet so far from the estimate that "in line" would mislead."""
        return not self.flagged and self.s <= flag_at_s


@dataclass(frozen=True, slots=True)
class ChargeReview:
    """Has either a comparison or the reason for abstaining."""

    charge: Charge
    comparison: Comparison | None = None
    abstained: Message | None = None
    painting: Painting | None = None
    seen: str = ""  # the blinded text, exactly as the checker read it
    profile: Profile = Profile()  # the values that reach the estimate without passing the gates
    cautions: tuple[Message, ...] = ()  # such as facts unlike the training data
    guideline: Guideline | None = None  # with the statutory band


@dataclass(frozen=True, slots=True)
class SentenceReview:
    sentence: Sentence
    charges: tuple[ChargeReview, ...]
    total: Comparison | None = None
    total_abstained: Message | None = None
    probation_note: Message | None = None  # when granting or refusing it is rare for such facts
    law: LawReport = LawReport()


@dataclass(frozen=True, slots=True)
class Review:
    id: str  # the row's id, or the file's name
    judgment: Judgment
    sentences: tuple[SentenceReview, ...]
    model_version: str
    law_version: str  # the date of the newest law in the tables
    flag_at_s: float
