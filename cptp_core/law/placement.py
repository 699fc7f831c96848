"""The band that a charge falls in, by the court's own words and by the figures of the case."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cptp_core.judgment.discourse import Clause
from cptp_core.judgment.facts import Measure
from cptp_core.judgment.model import Charge
from cptp_core.judgment.terms import duration_in
from cptp_core.law.band_terms import OTHER_ITEM, band_terms
from cptp_core.law.bands import Band
from cptp_core.law.case import Case
from cptp_core.law.cited import article_name
from cptp_core.law.figures import Reach, place_by_figures
from cptp_core.law.ladders import Ladder, heaviest, lightest, severity
from cptp_core.law.provincial import load_figures
from cptp_core.law.reasons import is_doubted
from cptp_core.law.wording import joined, say
from cptp_core.messages import Message
from cptp_core.text.span import Span

_YEARS = r"[一二三五七十\d]{1,2}年"
_RANGE = re.compile(rf"({_YEARS})以上[，、]?(?:({_YEARS})以下)?|({_YEARS})以下")
_LESSER = "情节较轻"  # the one term that leads below a charge's ordinary band


@dataclass(frozen=True, slots=True)
class Sign:
    """Something in the judgment that points to a band."""

    band: Band
    why: Message
    span: Span | None = None
    citation: str = ""  # besides the band's own
    term: str = ""
    certain: bool = False


@dataclass(frozen=True, slots=True)
class Placement:
    """Under one ladder: the case is at least in `floor`'s band, and at most in `ceiling`'s."""

    ladder: Ladder
    floor: Sign
    ceiling: Sign


def place(case: Case, charge: Charge) -> tuple[Placement, ...]:
    """One placement for each set of bands that can govern. The verdict's penalty plays no part."""
    reach = reach_of(case, charge)
    return tuple(_place(case, charge, ladder, reach) for ladder in case.ladders(charge))


def reach_of(case: Case, charge: Charge) -> Reach | None:
    judgment = case.judgment
    offence = judgment.last_offence
    return place_by_figures(
        charge.name or "", case.profile(charge), offence, judgment.decided, load_figures()
    )


def _place(case: Case, charge: Charge, ladder: Ladder, reach: Reach | None) -> Placement:
    if len(case.sentence.charges) == 1:
        surely = maybe = list(case.reasons.clauses)
    else:
        surely, maybe = case.reasons.about(charge.name or "")
    possible = [*_terms(case, ladder, maybe), *_ranges(case, ladder, maybe), *_paragraphs(case, ladder)]
    firm = [
        *_firm_terms(case, ladder, surely),
        *_lightest(_ranges(case, ladder, surely)),
        *(_paragraphs(case, ladder) if case.simple else ()),
    ]
    bottom = min(ladder, key=lambda band: severity(lightest(band)))
    floors = [Sign(bottom, say("by-statute"), certain=True), *firm, *_ordinary(case, ladder)]
    if reach:
        floors.append(_by_figures(reach.bands[0], reach))
    floor = max(floors, key=lambda sign: (severity(lightest(sign.band)), sign.certain))
    return Placement(ladder, floor, _ceiling(case, charge, ladder, possible, firm, reach))


def _ceiling(
    case: Case, charge: Charge, ladder: Ladder, possible: list[Sign], firm: list[Sign], reach: Reach | None
) -> Sign:
    """The heaviest band that anything in the judgment supports. The court's word on a sum outranks our sum."""
    graded = any(sign.term.startswith("数额") for sign in firm)
    signs = [sign for sign in firm if sign.certain] + possible + list(_unread(case, charge, ladder, reach))
    if reach:
        starts = {ground.threshold.band for ground in reach.grounds}
        reached = [band for band in reach.bands if band.min_months in starts] or [reach.bands[0]]
        figures = _by_figures(reached[-1], reach)
        disputed = graded and all(ground.amount.measure is Measure.MONEY for ground in reach.grounds)
        signs += [] if disputed else [figures]
    ordinary = next(band for band in ladder if _LESSER not in band.terms or band is ladder[-1])
    if not any(sign.term == _LESSER for sign in firm):
        higher = [term for band in ladder[ladder.index(ordinary) + 1 :] for term in band.terms]
        signs.append(Sign(ordinary, say("by-silence", terms=joined(dict.fromkeys(higher or [""])))))
    top = max(signs, key=lambda sign: severity(heaviest(sign.band)))
    twins = [band for band in ladder if band.terms and band.terms == top.band.terms and band is not top.band]
    return (
        Sign(twins[-1], top.why, top.span) if twins and top.band in ladder[: ladder.index(twins[-1])] else top
    )


def _terms(case: Case, ladder: Ladder, clauses: Iterable[Clause]) -> Iterator[Sign]:
    return (sign for sign, _, doubted in _mentioned(case, ladder, clauses) if not doubted)


def _firm_terms(case: Case, ladder: Ladder, clauses: Iterable[Clause]) -> Iterator[Sign]:
    """Those that the court states and nowhere denies. Of two grades of a sum, the lower is the firm one."""
    mentioned = list(_mentioned(case, ladder, clauses))
    denied = {sign.term for sign, _, doubted in mentioned if doubted}
    stated = [
        (sign, clause) for sign, clause, _ in mentioned if sign.term not in denied and not clause.voice.claim
    ]
    grades = {sign.term for sign, _ in stated if sign.term.startswith("数额")}
    lowest = min((sign.band.min_months for sign, _ in stated if sign.term in grades), default=0)
    for sign, clause in stated:
        if sign.term not in grades or sign.band.min_months == lowest:
            own = case.alone or clause.subjects == (case.sentence.defendant,)
            certain = own and sign.term in grades and len(grades) == 1
            yield Sign(sign.band, sign.why, sign.span, term=sign.term, certain=certain)


def _mentioned(case: Case, ladder: Ladder, clauses: Iterable[Clause]) -> Iterator[tuple[Sign, Clause, bool]]:
    """Each term with the lightest band that has it, its clause, and whether it is doubted there."""
    for clause in clauses:
        for term, within in band_terms(clause.text):
            if band := next((band for band in ladder if term in band.terms), None):
                span = case.reasons.span(clause, within)
                yield (
                    Sign(band, say("by-term", term=term), span, term=term),
                    clause,
                    is_doubted(clause, within),
                )


def _ranges(case: Case, ladder: Ladder, clauses: Iterable[Clause]) -> Iterator[Sign]:
    """Where the court names the band by its limits: 应在三年以上七年以下量刑."""
    for clause in clauses:
        for found in _RANGE.finditer(clause.text) if re.search("徒刑|量刑|幅度|法定刑", clause.text) else ():
            low, high = (duration_in(words or "") for words in (found[1], found[2] or found[3]))
            for band in ladder:
                if band.min_months == low.months if low else band.min_months <= 6:
                    if not high or band.max_months == high.months:
                        yield Sign(band, say("by-range"), case.reasons.span(clause, Span(*found.span())))
                        break


def _paragraphs(case: Case, ladder: Ladder) -> Iterator[Sign]:
    """The lightest band of each cited paragraph, where the bands stand in several."""
    for cited in case.cited if len({(band.article, band.paragraph) for band in ladder}) > 1 else ():
        place = cited.article, cited.paragraph
        if band := next((band for band in ladder if (band.article, band.paragraph) == place), None):
            why = say("by-paragraph", place=f"{article_name(band.article)}第{band.paragraph}款")
            yield Sign(band, why, cited.span)


def _ordinary(case: Case, ladder: Ladder) -> Iterator[Sign]:
    """The band above 情节较轻, where the court does not find that."""
    lesser = len(ladder) > 1 and _LESSER in ladder[0].terms
    if lesser and case.reasoned and not case.mentions("较轻", case.judgment.sections.reasoning):
        yield Sign(ladder[1], say("by-silence", terms=_LESSER))


def _unread(case: Case, charge: Charge, ladder: Ladder, reach: Reach | None) -> Iterator[Sign]:
    """The bands that a case can reach on grounds which are not read here."""
    weighed = Measure.DRUG in case.profile(charge).amounts and reach
    for band in ladder[1:]:
        by_weight = any(term.startswith("数量") for term in band.terms)
        unnamed = OTHER_ITEM in band.terms or (not band.terms and not reach)
        if unnamed or (by_weight and not weighed) or not case.reasoned:
            yield Sign(band, say("by-statute"))


def _by_figures(band: Band, reach: Reach) -> Sign:
    ground = max(reach.grounds, key=lambda ground: ground.threshold.band)
    return Sign(band, ground.message, ground.amount.span, ground.citation)


def _lightest(signs: Iterable[Sign]) -> list[Sign]:
    return sorted(signs, key=lambda sign: sign.band.min_months)[:1]
