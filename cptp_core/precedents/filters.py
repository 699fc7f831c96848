"""What narrows a search of the library."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_name
from cptp_core.judgment.facts import Factor
from cptp_core.messages import Message, message
from cptp_core.precedents.courts import province_of
from cptp_core.precedents.languages import GRAMMARS, TextLanguage
from cptp_core.precedents.model import Entry, Precedent, Status
from cptp_core.text.clean import clean, normalise
from cptp_core.text.dates import find_dates

if TYPE_CHECKING:
    from tantivy import Query

LONGEST_WORDS = 200


def days_typed(typed: str) -> tuple[date, date]:
    """The first and last day of a year, a month or a date, as people type them."""
    words = re.sub(r"^(\d{4})[-./](\d{1,2})$", r"\1年\2月", normalise(typed))
    words = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", words) + "年" * bool(re.fullmatch(r"\d{4}", words))
    found = next(find_dates(words), None)
    if found is None or found.span != (0, len(words)):
        raise CptpError("precedents.bad-date", typed=typed[:40])
    return found.first, found.last


@dataclass(frozen=True, slots=True)
class Filters:
    words: str = ""  # each must occur in the text
    charge: str = ""  # in a search for similar cases, in place of the one under review
    since: date | None = None
    until: date | None = None
    court: str = ""  # any part of its name
    region: str = ""  # a province
    factors: frozenset[Factor] = frozenset()
    any_period: bool = False
    sealed: bool = False  # whether to include minors' records
    statuses: frozenset[Status] = frozenset({Status.FINAL})
    language: TextLanguage = TextLanguage.CHINESE

    def __post_init__(self) -> None:
        if max(len(self.words), len(self.court)) > LONGEST_WORDS:
            raise CptpError("precedents.too-many-words", limit=LONGEST_WORDS)
        if self.since and self.until and self.since > self.until:
            raise CptpError("precedents.dates-reversed")
        if self.charge and not official_name(self.charge):
            raise CptpError("precedents.unknown-charge", name=self.charge[:60])
        if self.region and not province_of(normalise(self.region)):
            raise CptpError("precedents.unknown-region", name=self.region[:60])
        object.__setattr__(self, "charge", self.charge and official_name(self.charge))
        object.__setattr__(self, "region", province_of(normalise(self.region)))

    @property
    def phrases(self) -> list[str]:
        """The words, spelt as a cleaned text spells them."""
        parts = self.words.translate(str.maketrans('“”"，,；;', " " * 7)).split()
        return [normalise(part).lower() for part in parts]

    def query(self) -> "Query":
        from cptp_core.precedents import queries

        seals = {False, self.sealed}
        parts = [
            queries.tagged(*(queries.shelf(self.language, s, seal) for s in self.statuses for seal in seals))
        ]
        tags = [
            self.charge and f"charge:{self.charge}",
            self.region and f"region:{self.region}",
            *self.factors,
        ]
        parts += [queries.tagged(tag) for tag in tags if tag]
        if self.since or self.until:
            parts.append(queries.decided_between(self.since or date.min, self.until or date.max))
        field = "text" if self.language is TextLanguage.CHINESE else "story"
        terms = GRAMMARS[self.language].terms
        for name, wanted in [("court", normalise(self.court)), *((field, phrase) for phrase in self.phrases)]:
            if terms(wanted):
                parts.append(queries.containing(name, terms(wanted)))
        return queries.all_of(parts)

    def admits(self, case: Precedent, entry: Entry | None = None) -> bool:
        """What the index can only tell roughly: whose circumstances they are, and a court's whole name."""
        entries = [entry] if entry else case.entries or [Entry("", "")]
        return normalise(self.court) in case.court and any(
            self.charge in ("", e.charge) and self.factors <= e.profile.factors for e in entries
        )

    def admits_text(self, case: Precedent, text: str) -> bool:
        """The index knows pairs of characters, but not that they follow each other."""
        if self.language is not TextLanguage.CHINESE:
            return True
        words = f"{clean(text).text}。{case.id}".lower()
        return all(phrase in words for phrase in self.phrases)

    def describe(self) -> Iterator[Message]:
        for name in ("words", "charge", "since", "until", "court", "region"):
            if value := getattr(self, name):
                yield message(f"precedents.filter-{name}", value=str(value))
        for factor in sorted(self.factors):
            yield message("precedents.filter-factor", value=message(f"facts.{factor}"))
        if self.any_period:
            yield message("precedents.filter-any-period")
        if self.sealed:
            yield message("precedents.filter-sealed")
