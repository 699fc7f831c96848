"""A case as the library keeps it."""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from cptp_core.judgment.facts import Profile
from cptp_core.judgment.terms import Duration, Term, describe
from cptp_core.messages import Message, message
from cptp_core.precedents.languages import TextLanguage
from cptp_core.text.span import Span


class Status(StrEnum):
    """Only a final judgment is a precedent."""

    FINAL = "final"
    DRAFT = "draft"  # or still open to appeal
    REVERSED = "reversed"  # in whole or in part
    PROCEDURAL = "procedural"  # a ruling that decides no charge, such as a remand


class Authority(StrEnum):
    JUDGMENT = "judgment"
    GUIDING = "guiding"  # 最高人民法院指导性案例
    TYPICAL = "typical"  # 最高人民法院典型案例、人民法院案例库入库案例
    PROVINCIAL = "provincial"  # 高级人民法院参考性案例
    PROCURATORATE = "procuratorate"  # 最高人民检察院指导性案例


@dataclass(frozen=True, slots=True)
class Entry:
    """One defendant on one charge. A case report may name a charge with no defendant or term."""

    defendant: str
    charge: str
    term: Term | None = None
    probation: Duration | None = None
    profile: Profile = Profile()

    def sentence(self) -> Message:
        if self.term and self.probation:
            return message(
                "precedents.with-probation", term=describe(self.term), length=describe(self.probation)
            )
        return describe(self.term) if self.term else message("precedents.no-term")


@dataclass(frozen=True, slots=True)
class Precedent:
    key: str
    id: str  # the row's id, or the file's name
    language: TextLanguage = TextLanguage.CHINESE
    status: Status = Status.FINAL
    authority: Authority = Authority.JUDGMENT
    sealed: bool = False  # a defendant was a minor
    fictional: bool = False  # one of the samples, which no real case is shown
    number: str = ""  # the case number, or that of a guiding or reference case
    court: str = ""
    province: str = ""
    decided: date | None = None
    heard: date | None = None  # `decided`, or else the last date before the verdict
    earlier: tuple[str, ...] = ()  # the numbers of the judgments under appeal, the first instance first
    reverses: bool = False  # whether it sets any of them aside
    fingerprints: tuple[str, ...] = ()  # hashes that its drafts and its appeal share with it
    gist: Span | None = None  # 裁判要点, or else the court's reasoning
    entries: tuple[Entry, ...] = ()

    @property
    def title(self) -> str:
        return self.number or self.id

    @property
    def is_appeal(self) -> bool:
        return bool(self.earlier) or "刑终" in self.number

    def is_same_case(self, other: "Precedent") -> bool:
        """Whether one is the other, its draft or its appeal. Numbers decide, where they can."""
        if self.key == other.key:
            return True
        if self.province and other.province and self.province != other.province:
            return False
        if any(map(is_exact, {self.number, *self.earlier} & {other.number, *other.earlier})):
            return True
        numbered = is_exact(self.number) and is_exact(other.number) and self.is_appeal == other.is_appeal
        return not numbered and not set(self.fingerprints).isdisjoint(other.fingerprints)


@dataclass(frozen=True, slots=True)
class Reading:
    precedent: Precedent
    text: str
    story: str  # what happened, without names or penalties


def is_exact(number: str) -> bool:
    """Whether a case number is there, with no part of it blanked out."""
    return bool(re.search(r"\d号?(?:之.)?$", number)) and not re.search(r"[*×Xx某…_]|\D0+号", number)


def label(value: StrEnum) -> Message:
    return message(f"precedents.{type(value).__name__.lower()}-{value}")
