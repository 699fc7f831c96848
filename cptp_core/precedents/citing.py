"""Precedents for an English judgment: the cases that answer each of its points, or the whole of it."""

from collections import defaultdict
from typing import NamedTuple

from cptp_core.precedents import queries
from cptp_core.precedents.catchphrases.model import catchphrases
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.index import Index
from cptp_core.precedents.languages import GRAMMARS, TextLanguage
from cptp_core.precedents.library import Library
from cptp_core.precedents.search import Match
from cptp_core.store.keys import text_key
from cptp_core.text.patterns import lazy


class Shares(NamedTuple):
    """Chosen on half of the IRLeD queries."""

    passages: float = 1.0
    whole: float = 0.3
    phrases: float = 0.1


SHARES = Shares()
_CITATION = lazy(r"\[\?CITATION\?\]|\bAIR \d{4}\b|\b\d+ S\.?C\.?[CR]\b")
_BEFORE, _AFTER = 300, 600  # characters
_MOST_PASSAGES = 150
_DEPTH = 300
_ORDINARY = 20  # the rank whose score is the yardstick for a query
_PHRASES = 30
_terms = GRAMMARS[TextLanguage.ENGLISH].terms

Evidence = dict[int, Shares]  # by revision


def gather_evidence(index: Index, text: str, filters: Filters, depth: int = _DEPTH) -> Evidence:
    """For each case, how far it stands out on the best passage, on the whole text and on the catchphrases."""
    required = filters.query()

    def standing(weights: dict[str, float]) -> dict[int, float]:
        hits = index.search(queries.ranked(required, queries.resembling(weights)), depth)
        scores = [score for score in hits.values() if score > 0]
        yardstick = scores[min(_ORDINARY, len(scores) - 1)] if scores else 1
        return {revision: score / yardstick for revision, score in hits.items() if score > 0}

    best: dict[int, float] = defaultdict(float)
    for passage in _passages(text):
        for revision, score in standing({term: _weight(term) for term in _terms(passage)}).items():
            best[revision] = max(best[revision], score)
    whole = standing(index.telling((term for term in _terms(text) if "_" in term), 600))
    found = catchphrases(text, _PHRASES, TextLanguage.ENGLISH)
    phrases = standing({term: _weight(term) for phrase in found for term in _terms(phrase.text)})
    return {r: Shares(best[r], whole.get(r, 0), phrases.get(r, 0)) for r in {*best, *whole, *phrases}}


def rank(evidence: Evidence, shares: Shares = SHARES) -> dict[int, float]:
    """Scores from 0 to 1 by revision, best first."""
    totals = {
        r: sum(share * part for share, part in zip(shares, parts, strict=True))
        for r, parts in evidence.items()
    }
    return {r: totals[r] / (totals[r] + sum(shares)) for r in sorted(totals, key=lambda r: (-totals[r], r))}


def cited_cases(library: Library, text: str, filters: Filters, top: int) -> list[Match]:
    scores = rank(gather_evidence(library.index(), text, filters, max(_DEPTH, top + 1)))
    best = list(scores)[: top + 1]
    cases, own = library.by_revision(best), text_key(text)
    return [Match(cases[r], round(scores[r], 4)) for r in best if r in cases and cases[r].key != own][:top]


def _passages(text: str) -> list[str]:
    """The words around each citation or, where it cites nothing, the whole text in overlapping pieces."""
    places = [found.start() for found in _CITATION.finditer(text)] or list(range(0, len(text), _AFTER))
    chosen = places[:: len(places) // _MOST_PASSAGES + 1]
    return [_CITATION.sub(" ", text[max(at - _BEFORE, 0) : at + _AFTER]) for at in chosen]


def _weight(term: str) -> float:
    return 1.0 if "_" in term else 0.7  # a pair of words says more than one
