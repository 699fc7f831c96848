"""The band that a charge falls in, by the court's own words and by the figures of the case."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cptp_core.judgment.facts import Measure
from cptp_core.judgment.model import Charge
from cptp_core.law.band_terms import LESSER, OTHER_ITEM
from cptp_core.law.bands import Band
from cptp_core.law.case import Case
from cptp_core.law.figures import Reach
from cptp_core.law.ladders import Ladder, heaviest, lightest, severity
from cptp_core.law.signs import Sign, signs_of
from cptp_core.law.wording import cite, joined, say


@dataclass(frozen=True, slots=True)
class Placement:
    """Under one ladder: the case is at least in `floor`'s band, and at most in `ceiling`'s."""

    ladder: Ladder
    floor: Sign
    ceiling: Sign


def place(case: Case, charge: Charge) -> tuple[Placement, ...]:
    """One placement for each set of bands that can govern. The verdict's penalty plays no part."""
    reach = case.reach(charge)
    placements = []
    for ladder in case.ladders(charge):
        firm, possible = signs_of(case, charge, ladder)
        floor = _floor(case, ladder, firm, reach)
        placements.append(Placement(ladder, floor, _ceiling(case, charge, ladder, firm, possible, reach)))
    return tuple(placements)


def _floor(case: Case, ladder: Ladder, firm: list[Sign], reach: Reach | None) -> Sign:
    """The heaviest band that the judgment firmly shows."""
    bottom = min(ladder, key=lambda band: severity(lightest(band)))
    signs = [Sign(bottom, say("by-statute"), certain=True), *firm]
    lesser = len(ladder) > 1 and LESSER in ladder[0].terms
    if lesser and case.reasoned and not case.mentions("较轻|轻微(?!伤)", case.judgment.sections.reasoning):
        signs.append(Sign(ladder[1], say("by-silence", terms=LESSER)))
    if reach and _is_trusted(case, reach, firm):
        agreed = case.simple and any(lightest(sign.band) == lightest(reach.bands[0]) for sign in firm)
        signs.append(replace(_by_figures(reach.bands[0], reach), certain=agreed))
    return max(signs, key=lambda sign: (severity(lightest(sign.band)), sign.certain))


def _is_trusted(case: Case, reach: Reach, firm: list[Sign]) -> bool:
    """A figure from the story may take in more than was proved, so it yields to the court's word."""
    if reach.is_stated:
        return case.alone or not firm
    graded = firm or any(case.reasons.find("数[额量]"))
    return not graded and case.reasoned and case.simple


def _ceiling(
    case: Case, charge: Charge, ladder: Ladder, firm: list[Sign], possible: list[Sign], reach: Reach | None
) -> Sign:
    """The heaviest band that anything in the judgment supports. The court's grade outranks our sum."""
    signs = [sign for sign in firm if sign.grades_sum]
    if reach:
        starts = {each.threshold.band for each in reach.figures}
        reached = [band for band in reach.bands if band.min_months in starts] or [reach.bands[0]]
        by_sum = all(each.amount.measure is Measure.MONEY for each in reach.figures)
        if not (by_sum and any(sign.grades_sum for sign in firm)):
            signs.append(_by_figures(reached[-1], reach))
    if not any(sign.term == LESSER for sign in firm):
        ordinary = next((band for band in ladder if LESSER not in band.terms), ladder[-1])
        higher = [term for band in ladder[ladder.index(ordinary) + 1 :] for term in band.terms]
        why = say("by-silence", terms=joined(dict.fromkeys(higher))) if higher else say("by-statute")
        signs.append(Sign(ordinary, why))
    signs += [*possible, *_unread(case, charge, ladder, reach)]
    top = max(signs, key=lambda sign: severity(heaviest(sign.band)))
    # Two paragraphs can grade by the same words: 情节特别严重 in each of art. 397's.
    twins = [band for band in ladder if band.terms and band.terms == top.band.terms]
    return replace(top, band=twins[-1]) if top.band in twins else top


def _unread(case: Case, charge: Charge, ladder: Ladder, reach: Reach | None) -> Iterator[Sign]:
    """The bands that a case can reach on grounds which are not read here."""
    weighed = reach and Measure.DRUG in case.profile(charge).amounts
    paragraphs = case.simple and any(
        each.paragraph and each.article == ladder[0].article for each in case.cited
    )
    for band in ladder[1:]:
        by_weight = any(term.startswith("数量") for term in band.terms)
        unweighed = by_weight and not weighed and not (paragraphs and band.paragraph != ladder[0].paragraph)
        unnamed = OTHER_ITEM in band.terms or (not band.terms and not reach)
        if unnamed or unweighed or not case.reasoned:
            yield Sign(band, say("by-statute"))


def _by_figures(band: Band, reach: Reach) -> Sign:
    citation = cite(*(each.citation for each in reach.figures))
    return Sign(band, reach.why, reach.figures[-1].amount.span, citation)
