"""The facts as the checker may see them: no verdict, no proposed sentence, and nobody's identity."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.clauses import story_clauses
from cptp_core.checker.inputs import Period
from cptp_core.checker.masks import QUANTITIES, Mask, mask
from cptp_core.judgment.discourse import read_discourse
from cptp_core.judgment.model import Judgment, Sections
from cptp_core.judgment.offences import is_about
from cptp_core.text.clean import clean, normalise
from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

T = TypeVar("T")
_PIECE = lazy("|".join(["([\u4e00-\u9fff]+)", *(f"{mark}+" for mark in Mask if mark != Mask.NOTHING)]))
_FINDINGS = lazy("审理查明|本院查明|审理认定")
_YEAR = lazy(r"(?<!\d)((?:19|20)\d\d)(?:年|[）〕】\]]|(?=[./-]\d{1,2}[./-]\d).)(?:(1[0-2]|0?[1-9])[月./-])?")
_AHEAD = lazy("(?:期(?!间)|约定|承诺|建议|有效)[^，。；]*$|起至$")
_SCALES = {"万": 1e4, "亿": 1e8, "千克": 1e3, "公斤": 1e3, "kg": 1e3, "毫克": 1e-3}


class Piece(NamedTuple):
    """A run of Chinese characters, or one placeholder with the value that it covers."""

    text: str
    start: int  # in the cleaned facts
    end: int
    value: float = 0.0


Clause = tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class BlindFacts:
    clauses: tuple[Clause, ...]
    period: Period
    origins: NDArray[np.intp] = field(compare=False)  # where each cleaned character stood in the original
    headed: tuple[tuple[Span, str], ...] = ()  # the passages that a heading gives to one charge

    def for_charge(self, charge: str) -> "BlindFacts":
        """Where the story has a heading for this charge, without what it tells under the others."""
        elsewhere = [span for span, heading in self.headed if not is_about(heading, charge)]
        if len(elsewhere) in (0, len(self.headed)):
            return self
        narrowed = self.without(elsewhere)
        return narrowed if narrowed.clauses else self

    def without(self, passages: Sequence[Span]) -> "BlindFacts":
        starts = self.origins[[clause[0].start for clause in self.clauses]]
        return replace(self, clauses=tuple(_outside(passages, self.clauses, starts)))


def blind(judgment: Judgment, defendant: str | None) -> BlindFacts:
    """The defendant's part of the story: without the numbered items that tell only of the others."""
    everyone = [(person.name, *person.aliases) for person in judgment.defendants]
    known_as = next((names for names in everyone if defendant in names), ())
    own = set(map(normalise, (defendant or "", *known_as)))
    others = {normalise(name) for names in everyone for name in names} - own
    listed = tuple(dict.fromkeys(names[0] for names in everyone))
    text, story = _story(judgment.text, judgment.sections, listed, frozenset(filter(None, own | others)))
    story = replace(story, period=replace(story.period, decided=judgment.decided))
    if not others:
        return story

    def from_own_side(piece: Piece) -> Piece:
        another = piece.text == Mask.DEFENDANT and text[piece.start : piece.end] not in own
        return piece._replace(text=Mask.PERSON) if another else piece

    theirs = read_discourse(judgment.text, judgment.sections, listed).items_without(defendant or "")
    kept = story.without(theirs).clauses
    return replace(story, clauses=tuple(tuple(map(from_own_side, clause)) for clause in kept))


@lru_cache(maxsize=1)  # co-defendants share it
def _story(
    original: str, sections: Sections, listed: tuple[str, ...], spellings: frozenset[str]
) -> tuple[str, BlindFacts]:
    """The cleaned facts, and their story with every defendant under the one placeholder."""
    cleaned, facts = clean(original), sections.facts or Span(0, 0)
    start, end = cleaned.locate(facts)
    text, origins = cleaned.text[start:end], cleaned.origins[start:end]
    masked = mask(text, spellings)
    spans = list(story_clauses(masked))
    discourse = read_discourse(original, sections, listed)
    spans = _outside(discourse.asides, spans, origins[[span.start for span in spans]])
    told = [clause for span in spans if (clause := tuple(_pieces(masked, text, span)))]
    period = Period(_latest_month(cleaned.text[:end]), None)
    told = _without_restated_accusation(told, masked)
    first = origins[told[0][0].start] if told else 0
    headed = tuple(
        (span, charge) for span, charge in discourse.headed if span.end > first and span.start < facts.end
    )
    return text, BlindFacts(tuple(told), period, origins, headed)


def _outside(passages: Sequence[Span], things: Sequence[T], starts: NDArray[np.intp]) -> list[T]:
    """The things that start in none of the passages, which are in order."""
    return list(compress(things, np.searchsorted(np.ravel(passages), starts, "right") % 2 == 0))


def _latest_month(text: str) -> date | None:
    """Of an event, an arrest or an indictment. The end of a term or a loan may lie ahead, and is left out."""
    past = (
        found
        for found in _YEAR.finditer(text)
        if not _AHEAD.search(text, max(found.start() - 30, 0), found.start())
    )
    return max((date(int(found[1]), int(found[2] or 1), 1) for found in past), default=None)


def _pieces(masked: str, text: str, clause: Span) -> Iterator[Piece]:
    for piece in _PIECE.finditer(masked, *clause):
        start, end = piece.span()
        if piece[1]:
            yield Piece(piece[1], start, end)
        else:
            yield Piece(masked[start], start, end, _value(masked[start], text[start:end]))


def _value(placeholder: str, written: str) -> float:
    """In yuan, grams, mg per 100 ml, or as counted; 0 where there is none."""
    if placeholder == Mask.NUMBER:
        return parse_number(written) or 0.0
    quantity = QUANTITIES[placeholder].match(written) if placeholder in QUANTITIES else None
    if quantity is None:
        return 0.0
    number, unit = parse_number(quantity[1]) or 0.0, (quantity[2] or "").lower()
    if placeholder == Mask.ALCOHOL:
        return number if unit else number * 100
    return number * _SCALES.get(unit, 1)


def _without_restated_accusation(told: list[Clause], masked: str) -> list[Clause]:
    """Where the court tells the story again in its findings, its telling is the one that counts."""
    findings = _FINDINGS.search(masked)
    if findings is None:
        return told
    accused = [clause for clause in told if clause[0].start < findings.start()]
    found = told[len(accused) :]
    before, after = _trigrams(accused), _trigrams(found)
    return found if len(before & after) > 0.3 * len(before) else told


def _trigrams(clauses: list[Clause]) -> set[str]:
    runs = (piece.text for clause in clauses for piece in clause)
    return {run[i : i + 3] for run in runs for i in range(len(run) - 2)}
