"""Looking through the library by words and filters, with no case to compare."""

from dataclasses import dataclass

from cptp_core.precedents import queries
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.languages import GRAMMARS
from cptp_core.precedents.library import Library
from cptp_core.precedents.model import Authority, Precedent
from cptp_core.text.clean import clean
from cptp_core.text.span import Span

_PRECEDENCE = {Authority.GUIDING: 3000, Authority.TYPICAL: 2000, Authority.PROVINCIAL: 1000}
_SPARE = 4  # candidates for each result, as some hold a word's characters only apart


@dataclass(frozen=True, slots=True)
class Found:
    cases: list[Precedent]
    more: bool


def browse(library: Library, filters: Filters, top: int) -> Found:
    """With words, published cases first and then by relevance. Without, the newest first."""
    index, query = library.index(), filters.query()
    terms = [term for phrase in filters.phrases for term in GRAMMARS[filters.language].terms(phrase)]
    if terms:
        ranks = (queries.worth(queries.tagged(f"authority:{a}"), score) for a, score in _PRECEDENCE.items())
        query = queries.ranked(query, queries.any_of([*ranks, queries.resembling(dict.fromkeys(terms, 1.0))]))
    revisions = list(index.search(query, _SPARE * top + 1, newest=not terms))
    held = library.by_revision(revisions)
    cases: list[Precedent] = []
    for case in (held[revision] for revision in revisions if revision in held):
        if filters.admits(case) and (not filters.words or filters.admits_text(case, library.text(case.key))):
            if len(cases) == top:
                return Found(cases, more=True)
            cases.append(case)
    return Found(cases, more=len(revisions) > _SPARE * top)


def occurrences(text: str, phrases: list[str], most: int = 200) -> list[Span]:
    """Where the phrases stand in a text, however it is wrapped."""
    cleaned = clean(text)
    words, spans = cleaned.text.lower(), list[Span]()
    for phrase in filter(None, phrases) if len(words) == len(cleaned.text) else ():
        at = words.find(phrase)
        while at >= 0 and len(spans) < most:
            spans.append(cleaned.original(at, at + len(phrase)))
            at = words.find(phrase, at + len(phrase))
    return sorted(spans)
