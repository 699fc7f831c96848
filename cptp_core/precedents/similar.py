"""Similar cases as the reviewer sees them: by tier, with reasons, and with the spread of their terms."""

from dataclasses import dataclass
from datetime import datetime

from cptp_core.judgment.facts import Measure, Profile
from cptp_core.judgment.model import Judgment
from cptp_core.judgment.terms import Term, custody_order, describe
from cptp_core.messages import Message, message
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.library import Library
from cptp_core.precedents.question import Question, question_for
from cptp_core.precedents.reasons import differences, likenesses
from cptp_core.precedents.search import Match, Search
from cptp_core.text.clean import clean

FEWEST_FOR_STATISTICS = 5
_FAR_TIMES = 3


@dataclass(frozen=True, slots=True)
class Similar:
    match: Match
    alike: tuple[Message, ...]
    differs: tuple[Message, ...]

    @property
    def term(self) -> Term | None:
        return self.match.entry.term if self.match.entry else None


@dataclass(frozen=True, slots=True)
class Spread:
    """Of all the terms found, custodial or not."""

    count: int
    lightest: Term
    median: Term  # of an even number, the lighter of the middle two
    heaviest: Term
    on_probation: int

    def describe(self) -> Message:
        terms = {name: describe(getattr(self, name)) for name in ("lightest", "median", "heaviest")}
        return message("precedents.spread", count=self.count, suspended=self.on_probation, **terms)


@dataclass(frozen=True, slots=True)
class Findings:
    question: Question
    filters: Filters
    cases: tuple[Similar, ...]  # by tier
    other_periods: int  # passed over because the law was different
    library_size: int
    at: datetime

    @property
    def spread(self) -> Spread | None:
        terms = sorted((case.term for case in self.cases if case.term), key=custody_order)
        if len(terms) < FEWEST_FOR_STATISTICS:
            return None
        suspended = sum(
            bool(case.match.entry and case.match.entry.probation) for case in self.cases if case.term
        )
        return Spread(len(terms), terms[0], terms[(len(terms) - 1) // 2], terms[-1], suspended)

    def summary(self) -> Message:
        """A thin library's nearest cases may be far off, and their median says little of this one."""
        if not (spread := self.spread):
            return message("precedents.too-few", fewest=FEWEST_FOR_STATISTICS)
        entries = (case.match.entry for case in self.cases if case.term)
        if far := sum(_are_far(self.question.profile, entry.profile) for entry in entries if entry):
            return message("precedents.far-spread", spread=spread.describe(), far=far, times=_FAR_TIMES)
        return spread.describe()


def find_similar(
    library: Library,
    judgment: Judgment,
    defendant: str,
    charge: str,
    filters: Filters | None = None,
    top: int = 10,
) -> Findings:
    return answer(library, question_for(judgment, defendant, charge), filters or Filters(), top)


def answer(library: Library, question: Question, filters: Filters, top: int) -> Findings:
    search = Search(library)
    matches = [match for group in search.by_tier(question, filters, top).values() for match in group]
    cases = tuple(explain(library, question, match) for match in matches)
    passed_over = search.in_other_periods(question, filters)
    return Findings(question, filters, cases, passed_over, search.size, datetime.now().astimezone())


def explain(library: Library, question: Question, match: Match) -> Similar:
    words = clean(library.text(match.case.key)).text.lower() if match.phrases else ""
    phrases = [phrase for phrase in match.phrases if phrase in words]
    return Similar(match, tuple(likenesses(question, match, phrases)), tuple(differences(question, match)))


def _are_far(one: Profile, other: Profile) -> bool:
    shared = {Measure.MONEY, Measure.DRUG} & one.amounts.keys() & other.amounts.keys()
    pairs = ((one.amounts[measure].value, other.amounts[measure].value) for measure in shared)
    return any(max(pair) > _FAR_TIMES * min(pair) for pair in pairs)
