"""One sentence under review, with what every rule needs to know about it."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from cptp_core.judgment.model import Judgment, Sentence
from cptp_core.law.general import CODE_IN_FORCE
from cptp_core.law.ladders import Ladder, Period, ladders_of


@dataclass(frozen=True)
class Case:
    judgment: Judgment
    sentence: Sentence

    @cached_property
    def offence(self) -> Period:
        judgment = self.judgment
        first = judgment.first_offence or judgment.last_offence or CODE_IN_FORCE
        return Period(first, judgment.last_offence or judgment.decided or date.max)

    @cached_property
    def trial(self) -> Period:
        decided = self.judgment.decided
        return Period(decided or self.offence.first, decided or date.max)

    def ladders(self, charge: str) -> tuple[Ladder, ...]:
        return ladders_of(charge, self.offence, self.trial, bool(self.judgment.units))
