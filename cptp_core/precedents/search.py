"""Similar cases: the engine shortlists, and each candidate is then compared with the case in full."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from tantivy import Query

from cptp_core.precedents import queries
from cptp_core.precedents.courts import Tier, tier_of
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.index import Index
from cptp_core.precedents.languages import GRAMMARS, TextLanguage
from cptp_core.precedents.library import Library
from cptp_core.precedents.likeness import distance, wanted_traits
from cptp_core.precedents.model import Entry, Precedent
from cptp_core.precedents.question import Question


class Weights(NamedTuple):
    """What each shortfall adds to the distance between two profiles. Chosen on the validation judgments."""

    story: float = 0.6
    phrases: float = 0.05
    old: float = 0.25
    undated: float = 0.1
    elsewhere: float = 0.05  # in another province
    crowded: float = 0.1  # one of several defendants or charges


WEIGHTS = Weights()
_SHORTLIST = 100
_SHORTLIST_A_TIER = 15
_TERMS = 80
_TERMS_TO_SHORTLIST = 20
_IN_A_TIER = 3  # shown beside the nearest of all
_FAR = 0.42  # a score below which only a guiding case is shown for the sake of its tier


@dataclass(frozen=True, slots=True)
class Match:
    case: Precedent
    score: float  # from 0 to 1
    entry: Entry | None = None
    question: Question | None = None  # that it answers
    tier: Tier = Tier.OTHER
    recent: bool = False
    story_share: float = 0.0  # how much of what is telling in the facts recurs, from 0 to 1
    phrases: tuple[str, ...] = ()  # the case's catchphrases that it holds too


class Search:
    """Over the library as it was when this was made."""

    def __init__(self, library: Library, weights: Weights = WEIGHTS) -> None:
        self._library, self._weights = library, weights
        self._index: Index = library.index()
        self.size = self._index.size

    def nearest(self, questions: Sequence[Question], filters: Filters, top: int) -> list[Match]:
        """Best first. With several defendants or charges, a case keeps its best score."""
        matches = [match for question in questions for match in self._matches(question, filters, top, ())]
        return _distinct(matches)[:top]

    def by_tier(self, question: Question, filters: Filters, top: int) -> dict[Tier, list[Match]]:
        """The `top` nearest and the best of each tier. Within a tier, the last three years come first."""
        groups: dict[Tier, list[Match]] = {tier: [] for tier in Tier}
        for rank, match in enumerate(_distinct(self._matches(question, filters, top, list(question.tiers)))):
            close = match.tier is Tier.GUIDING or match.tier is not Tier.OTHER and match.score >= _FAR
            if rank < top or close and len(groups[match.tier]) < _IN_A_TIER:
                groups[match.tier].append(match)
        for tier in Tier:
            if tier is not Tier.GUIDING:
                groups[tier].sort(key=lambda match: not match.recent)
        return groups

    def in_other_periods(self, question: Question, filters: Filters) -> int:
        """How many cases are passed over only because the law was different."""
        within, anywhen = (
            _required(question, replace(filters, any_period=p)) for p in (filters.any_period, True)
        )
        return self._index.count(anywhen) - self._index.count(within)

    def _matches(self, question: Question, filters: Filters, top: int, tiers: Sequence[Tier]) -> list[Match]:
        terms = self._index.telling(GRAMMARS[TextLanguage.CHINESE].terms(question.story), _TERMS)
        required, preferred = _required(question, filters), self._preferred(question, terms)
        shortlist = set(self._index.search(queries.ranked(required, preferred), _SHORTLIST + 2 * top))
        for tier in tiers:
            within = queries.all_of([required, queries.tagged(*question.tiers[tier])])
            shortlist.update(self._index.search(queries.ranked(within, preferred), _SHORTLIST_A_TIER))
        if not shortlist:
            return []

        listed = queries.among(shortlist)
        shares = self._index.search(queries.ranked(listed, queries.resembling(terms)), len(shortlist))
        phrases = defaultdict(list)
        for phrase in question.phrases:
            for revision in self._index.search(queries.all_of([listed, _holding(phrase)]), len(shortlist)):
                phrases[revision].append(phrase)
        return [
            match
            for revision, case in self._library.by_revision(shortlist).items()
            if not question.itself.is_same_case(case)
            if not filters.words or filters.admits_text(case, self._library.text(case.key))
            for match in self._compare(question, filters, case, min(shares[revision], 1), phrases[revision])
        ]

    def _preferred(self, question: Question, terms: dict[str, float]) -> Query:
        """Scores roughly as `_compare` does."""
        weights = self._weights
        rarest = dict(list(terms.items())[:_TERMS_TO_SHORTLIST])
        tags = wanted_traits(question.profile)
        return queries.any_of(
            [
                queries.resembling(rarest, 2 * weights.story),
                queries.worth(queries.decided_between(question.recent_since, date.max), weights.old),
                *(queries.worth(queries.tagged(tag), weight) for tag, weight in tags.items()),
            ]
        )

    def _compare(
        self, question: Question, filters: Filters, case: Precedent, share: float, phrases: list[str]
    ) -> Iterator[Match]:
        weights, tier = self._weights, tier_of(case, question.tiers)
        recent = case.heard is not None and case.heard >= question.recent_since
        shortfall = (
            weights.story * (1 - share)
            + weights.phrases * (1 - len(phrases) / len(question.phrases) if question.phrases else 0)
            + weights.old * (not recent and tier is not Tier.GUIDING)
            + weights.undated * (case.heard is None)
            + weights.elsewhere * (not case.province or case.province != question.itself.province)
            + weights.crowded * (len(case.entries) > 1)
        )
        for entry in case.entries:
            if (filters.charge or question.charge) in ("", entry.charge) and filters.admits(case, entry):
                apart = distance(question.profile, entry.profile) if question.charge else 0
                score = round(1 / (1 + shortfall + apart), 4)
                yield Match(case, score, entry, question, tier, recent, share, tuple(phrases))


def _required(question: Question, filters: Filters) -> Query:
    parts = [filters.query()]
    if question.charge and not filters.charge:
        parts.append(queries.tagged(f"charge:{question.charge}"))
    # Dates that the reviewer chose stand in for the period. A guiding case binds until it is replaced.
    if not (filters.any_period or filters.since or filters.until):
        during = queries.decided_between(*question.period(filters.charge))
        parts.append(queries.any_of([during, queries.undated(), queries.tagged(Tier.GUIDING)]))
    required = queries.all_of(parts)
    return required if question.itself.fictional else queries.without(required, queries.tagged("fictional"))


def _holding(phrase: str) -> Query:
    return queries.containing("text", GRAMMARS[TextLanguage.CHINESE].terms(phrase))


def _distinct(matches: Sequence[Match]) -> list[Match]:
    """Best first, each case once. Of a judgment and the appeal that upheld it, the appeal."""
    kept: dict[object, Match] = {}
    appeals = {match.case.key: match.case for match in matches if match.case.is_appeal}.values()
    best: dict[str, Match] = {}
    for match in sorted(matches, key=lambda match: (-match.score, match.case.key)):
        best.setdefault(match.case.key, match)
    for match in best.values():
        case = match.case
        if case.is_appeal or not any(appeal.is_same_case(case) for appeal in appeals):
            # Copies that have no number differ in their keys, but not in their facts and sentences.
            copy = (case.fingerprints, *(entry.term for entry in case.entries))
            kept.setdefault(copy if case.fingerprints and not case.number else case.key, match)
    return list(kept.values())
