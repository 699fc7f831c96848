"""One sentence under review, with what every rule needs to know about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property, lru_cache, partial

from cptp_core.judgment.days import age_on
from cptp_core.judgment.facts import Circumstance, Factor, Part, Profile, Stance
from cptp_core.judgment.model import Charge, Defendant, Judgment, Kind, Sentence
from cptp_core.judgment.profile import profile_of
from cptp_core.law.cited import Cited, cited_in
from cptp_core.law.figures import Reach, place_by_figures
from cptp_core.law.general import CODE_IN_FORCE, provision
from cptp_core.law.ladders import Ladder, Period, ladders_of
from cptp_core.law.provincial import load_figures
from cptp_core.law.reasons import Reasons, reasons_for
from cptp_core.text.clean import clean
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_UNIT_OFFENCE = "单位犯罪|被告单位|直接负责的?主管人员|直接责任人"
_APPLIED = lazy(
    r"对([^。；，《对]{2,60}?)，?[均还应分别]{0,3}(?:适用|依照|依据|根据)《(?:(?![，；]对)[^。；])*"
)


@dataclass(frozen=True)
class Case:
    judgment: Judgment
    sentence: Sentence

    @cached_property
    def person(self) -> Defendant:
        name = self.sentence.defendant
        return next((each for each in self.judgment.defendants if each.name == name), Defendant(name))

    @property
    def alone(self) -> bool:
        """Whether every word about a person on trial is about this one."""
        return len(self.judgment.sentences) + len(self.judgment.acquitted) == 1

    @property
    def simple(self) -> bool:
        """Whether every date and finding is about this defendant's one charge."""
        return self.alone and len(self.sentence.charges) == 1

    @property
    def reasoned(self) -> bool:
        """Whether silence in the reasoning means something. An appeal court answers only what is raised."""
        return self.judgment.kind is Kind.FIRST_INSTANCE and bool(self.reasons.statements)

    @cached_property
    def offence(self) -> Period:
        judgment = self.judgment
        first = judgment.first_offence or judgment.last_offence or CODE_IN_FORCE
        return Period(first, judgment.last_offence or judgment.decided or date.max)

    @cached_property
    def trial(self) -> Period:
        """A draft, or a copy without its signatures, was written after the last date that it tells of."""
        if decided := self.judgment.decided:
            return Period(decided, decided)
        restraints = (restraint.start for restraint in self.person.restraints)
        return Period(max([self.judgment.last_offence or CODE_IN_FORCE, *restraints]), date.max)

    @cached_property
    def reasons(self) -> Reasons:
        return reasons_for(self.judgment, self.sentence.defendant, self.alone)

    @cached_property
    def cited(self) -> tuple[Cited, ...]:
        """In the reasoning, for any defendant. An appeal court may leave that to its account of the trial."""
        scope = self.judgment.sections.reasoning if self.judgment.kind is Kind.FIRST_INSTANCE else self.body
        return _cited(self.judgment.text, scope) if scope else ()

    @cached_property
    def own_cited(self) -> tuple[Cited, ...]:
        """Less those that the court applies to other defendants by name: 对被告人甲依照……"""
        applied = _applied(self.judgment.text, self.judgment.sections.reasoning or Span(0, 0))
        names = [person.name for person in self.judgment.defendants]
        others = [
            span
            for whom, span in applied
            if self.sentence.defendant not in whom and any(name in whom for name in names)
        ]
        return tuple(each for each in self.cited if not any(a <= each.span.start < b for a, b in others))

    @property
    def body(self) -> Span:
        """The judgment without the statutes that courts append."""
        return Span(0, (self.judgment.sections.verdict or Span(0, len(self.judgment.text))).end)

    @cached_property
    def factors(self) -> frozenset[Factor]:
        return frozenset().union(*(self.profile(charge).factors for charge in self.sentence.charges))

    @property
    def was_minor(self) -> bool:
        """At the offence, unless the dates say otherwise."""
        born, first = self.person.born, self.judgment.first_offence
        adult = born and first and age_on(first, born) > provision("minor").low
        return Factor.MINOR in self.factors and not adult

    def profile(self, charge: Charge) -> Profile:
        return self._profile(charge.name or charge.written)

    def reach(self, charge: Charge) -> Reach | None:
        """The bands that the charge's figures lead to."""
        return self._reach(charge.name or charge.written)

    def ladders(self, charge: Charge) -> tuple[Ladder, ...]:
        officer = bool(self.mentions(_UNIT_OFFENCE, self.body))
        return ladders_of(charge.name or "", self.offence, self.trial, officer)

    def cites(self, *articles: str) -> Span | None:
        return next((each.span for each in self.cited if each.article in articles), None)

    def mentions(self, pattern: str, *places: Span | None) -> Span | None:
        """The first match in these parts of the text, whoever speaks and of whom."""
        search = _searcher(self.judgment.text)
        return next(filter(None, (search(pattern, place) for place in places if place)), None)

    def finds(self, factor: Factor) -> Circumstance | None:
        """The court's finding, in its reasoning, of a circumstance that stands for this defendant."""
        found = [
            each
            for each in self.judgment.circumstances
            if (each.factor, each.stance, each.part) == (factor, Stance.FOUND, Part.REASONING)
            and (not each.persons or self.sentence.defendant in each.persons)
        ]
        return max(found, key=self.is_beyond_doubt) if found and factor in self.factors else None

    def is_beyond_doubt(self, found: Circumstance) -> bool:
        """Whether a finding is the court's own, of this very defendant, and denied nowhere."""
        denied = any(
            each.factor is found.factor
            and each.stance is Stance.REJECTED
            and (not each.persons or self.sentence.defendant in each.persons)
            for each in self.judgment.circumstances
        )
        return (
            not denied and not found.claimant and (self.alone or found.persons == (self.sentence.defendant,))
        )

    @cached_property
    def _profile(self) -> Callable[[str], Profile]:
        return cache(partial(profile_of, self.judgment, self.sentence.defendant))

    @cached_property
    def _reach(self) -> Callable[[str], Reach | None]:
        profile, known = self._profile, (self.judgment.last_offence, self.judgment.decided, load_figures())
        return cache(lambda charge: place_by_figures(charge, profile(charge), *known))


# Every defendant of a judgment asks the same of its text, so the answers for the last text are kept.


@lru_cache(maxsize=1)
def _cited(text: str, scope: Span) -> tuple[Cited, ...]:
    cleaned = clean(text)
    found = cited_in(cleaned.text, cleaned.locate(scope))
    return tuple(Cited(each.article, each.paragraph, cleaned.original(*each.span)) for each in found)


@lru_cache(maxsize=1)
def _applied(text: str, scope: Span) -> tuple[tuple[str, Span], ...]:
    """Each run of citations that opens by saying whom it is for, with those words."""
    cleaned = clean(text)
    found = _APPLIED.finditer(cleaned.text, *cleaned.locate(scope))
    return tuple((each[1], cleaned.original(*each.span())) for each in found)


@lru_cache(maxsize=1)
def _searcher(text: str) -> Callable[[str, Span], Span | None]:
    cleaned = clean(text)

    @cache
    def search(pattern: str, place: Span) -> Span | None:
        found = re.compile(pattern).search(cleaned.text, *cleaned.locate(place))
        return cleaned.original(*found.span()) if found else None

    return search
