"""The facts and the reasoning as clauses: who speaks, of whom, and what the court answers."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from cptp_core.judgment.claims import Voice, voices
from cptp_core.judgment.facts import Part
from cptp_core.judgment.mentions import Marked, mark_names
from cptp_core.judgment.model import Sections
from cptp_core.judgment.outline import ADDS, NEW_EPISODE, NEW_ITEM, OPENERS, charge_in_heading
from cptp_core.judgment.parts import parts_of
from cptp_core.judgment.preparation import prepare
from cptp_core.judgment.speaking_of import UNNAMED, Names, agents_of, subjects_of
from cptp_core.text.clean import clean
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

# An unpunctuated text is cut into pieces, so that the work on each stays bounded.
_OPENS = r"经(?:本院|法庭|依法|开庭)?审理查明|(?<![并及，])上述事实，"  # even where the full stop is missing
_SENTENCE = lazy(rf"[^。](?:[^。经上]|(?!{_OPENS})[经上]){{0,1499}}+[。”]*")
_WORDS = "[^，；：。]{1,200}+"
_THOUSANDS = r"，(?<=\d，)(?=\d{3}(?![\d年、]))"
_CLAUSE = lazy(rf"{_WORDS}(?:{_THOUSANDS}{_WORDS}){{0,10}}+[，；：。”]*")


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    text: str
    sentence: Span
    part: Part
    voice: Voice
    subjects: Names  # the defendants last spoken of
    agents: Names  # those of whom it is said, leaving out any who are only acted on
    item: int  # counts the numbered items; 0 outside any
    episode: int  # counts the dated events
    heading: str  # the charge under which it is told, after a heading such as 二、受贿罪

    @property
    def scene(self) -> tuple[int, int]:
        """A numbered item, or an episode outside one."""
        return (self.item, 0) if self.item else (0, self.episode)


@dataclass(frozen=True)
class Discourse:
    """Positions are in `text`, in which each defendant is one character."""

    marked: Marked
    clauses: tuple[Clause, ...]
    starts: tuple[int, ...]
    parties: Span

    @property
    def text(self) -> str:
        return self.marked.cleaned.text

    @cached_property
    def actors(self) -> dict[tuple[int, int], dict[str, None]]:
        """The defendants who appear in each scene, where there are several to tell apart."""
        actors: dict[tuple[int, int], dict[str, None]] = defaultdict(dict)
        for clause in self.clauses if len(self.marked.names) > 1 else ():
            actors[clause.scene].update(dict.fromkeys(self.marked.named(clause.text)))
        return actors

    @property
    def asides(self) -> list[Span]:
        """Where the facts give evidence or argument, in the original."""
        runs = groupby(self.clauses, lambda clause: clause.part in (Part.EVIDENCE, Part.ARGUMENT))
        return [self.original(*_extent(list(clauses))) for aside, clauses in runs if aside]

    @property
    def headed(self) -> list[tuple[Span, str]]:
        """Each passage under a charge's heading, in the original."""
        runs = groupby(self.clauses, lambda clause: clause.heading)
        return [(self.original(*_extent(list(clauses))), charge) for charge, clauses in runs if charge]

    def items_without(self, defendant: str) -> list[Span]:
        """The numbered items that tell only of other defendants, in the original.

        None for a defendant whom no item names, as the story may spell the name otherwise.
        """
        theirs = [span for span, actors in self._named_items if defendant not in actors]
        return theirs if len(theirs) < len(self._named_items) else []

    @cached_property
    def _named_items(self) -> list[tuple[Span, dict[str, None]]]:
        """Each numbered item of the story that gives all its actors by name."""
        items = []
        for item, group in groupby(self.clauses, lambda clause: clause.item):
            clauses = list(group)
            (start, end), actors = _extent(clauses), self.actors.get(clauses[0].scene)
            told = clauses[0].part in (Part.ALLEGED, Part.FINDINGS)
            if item and told and actors and not UNNAMED.search(self.text, start, end):
                items.append((self.original(start, end), actors))
        return items

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], int]]:
        """Each match in the facts and the reasoning, with the index of the clause in which it starts."""
        if self.clauses:
            for found in pattern.finditer(self.text, self.starts[0], self.clauses[-1].sentence.end):
                index = bisect_right(self.starts, found.start()) - 1
                if found.start() < self.clauses[index].sentence.end:
                    yield found, index

    def around(self, found: re.Match[str], index: int) -> tuple[str, str]:
        """The words of its clause before and after a match."""
        clause = self.clauses[index]
        return clause.text[: found.start() - clause.start], clause.text[found.end() - clause.start :]

    def earlier(self, index: int, count: int) -> list[Clause]:
        """Up to `count` clauses before this one in its sentence, nearest first."""
        sentence = self.clauses[index].sentence
        return [c for c in reversed(self.clauses[max(index - count, 0) : index]) if c.sentence == sentence]

    def original(self, start: int, end: int) -> Span:
        return self.marked.cleaned.original(start, end)


def _extent(clauses: list[Clause]) -> Span:
    return Span(clauses[0].start, clauses[-1].start + len(clauses[-1].text))


def read_discourse(text: str, sections: Sections, names: Sequence[str]) -> Discourse:
    return _read(text, sections, tuple(names))


@lru_cache(maxsize=2)  # amounts, circumstances and the blinding ask for the same text
def _read(text: str, sections: Sections, names: tuple[str, ...]) -> Discourse:
    spellings = [clean.__wrapped__(name).text for name in names]  # past the cache, which is for documents
    marked = mark_names(prepare(clean(text), sections.facts or Span(0, 0)), names, spellings)
    parties, facts, reasoning = (
        marked.cleaned.locate(span or Span(0, 0))
        for span in (sections.parties, sections.facts, sections.reasoning)
    )
    words = marked.cleaned.text
    told, reasoned = ([Span(*s.span()) for s in _SENTENCE.finditer(words, *at)] for at in (facts, reasoning))
    roles = parts_of([sentence.of(words) for sentence in told]) + [(Part.REASONING, "")] * len(reasoned)
    clauses = tuple(sorted(_clauses(marked, told + reasoned, roles), key=lambda clause: clause.start))
    return Discourse(marked, clauses, tuple(clause.start for clause in clauses), parties)


def _clauses(marked: Marked, sentences: list[Span], roles: list[tuple[Part, str]]) -> Iterator[Clause]:
    text = marked.cleaned.text
    cut = [list(_CLAUSE.finditer(text, *sentence)) for sentence in sentences]
    spoken = iter(list(voices([[c[0] for c in clauses] for clauses in cut], roles)))
    subjects: Names = ()
    agents: Names = ()
    items = item = episode = 0
    previous, telling, heading = None, None, ""
    for sentence, (part, _), clauses in zip(sentences, roles, cut, strict=True):
        if part is not previous:
            item, episode, previous, subjects, agents = 0, episode + 1, part, (), ()
        for clause in clauses:
            words = clause[0]
            opens = clause.start() == sentence.start or text.endswith(OPENERS, 0, clause.start())
            if opens and NEW_ITEM.match(words):
                item = items = items + 1
            elif opens and ADDS.match(words):
                item = 0
            episode += opens and bool(NEW_EPISODE.match(words) or ADDS.match(words))
            if part in (Part.ALLEGED, Part.FINDINGS, Part.REASONING):  # a new telling starts without one
                heading, telling = charge_in_heading(words) or (heading if part is telling else ""), part
            if len(marked.names) > 1:
                agents = agents_of(marked, words, agents, opens=opens)
                subjects = subjects_of(marked, words, subjects)
            yield Clause(
                clause.start(), words, sentence, part, next(spoken), subjects, agents, item, episode, heading
            )
