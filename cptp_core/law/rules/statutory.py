"""A charge's penalty against its bands: the maximum, the minimum, and going below it (arts. 12 and 63)."""

from cptp_core.judgment.model import Charge
from cptp_core.judgment.terms import Penalty, Term
from cptp_core.law.bands import Band, versions_of
from cptp_core.law.case import Case
from cptp_core.law.cited import article_name
from cptp_core.law.general import CODE_IN_FORCE, provision
from cptp_core.law.ladders import heaviest, is_above, is_below, lightest, severity
from cptp_core.law.leniency import Leniency, leniency_in
from cptp_core.law.mitigation import band_below
from cptp_core.law.placement import Placement, place
from cptp_core.law.signs import Sign
from cptp_core.law.wording import Results, cite, finding, joined, not_run, say
from cptp_core.messages import Message


def check(case: Case) -> Results:
    for charge in case.sentence.charges:
        if not case.ladders(charge):
            yield not_run("bands", "no-charge", charge=charge.written)
        elif not charge.term:
            yield not_run("bands", "no-term", charge=charge.written)
        elif case.offence.last < CODE_IN_FORCE:
            yield not_run("bands", "old-code")
        else:
            yield from _enacted(case, charge)
            yield from _charge(case, charge, charge.term)
    if not case.judgment.last_offence:
        yield not_run("older-law", "no-offence-date")


def _enacted(case: Case, charge: Charge) -> Results:
    first = versions_of(charge.name or "")[0]
    if case.offence.last < first.since and not case.cites("12"):
        words = say("not-yet-an-offence", charge=charge.written, since=first.since, day=case.offence.last)
        citation = cite(provision("older-law").citation, first.bands[0].citation)
        yield finding("not-yet-an-offence", words, citation, charge.span)


def _charge(case: Case, charge: Charge, term: Term) -> Results:
    if term.penalty is Penalty.EXEMPT:  # open to any charge (art. 37)
        return
    placements = place(case, charge)
    bands = [band for each in placements for band in each.ladder]
    top = max(bands, key=lambda band: severity(heaviest(band)))
    floor = min((each.floor for each in placements), key=lambda s: (severity(lightest(s.band)), s.certain))
    ceiling = max(
        (each.ceiling for each in placements), key=lambda s: (severity(heaviest(s.band)), -s.certain)
    )
    leniency = leniency_in(case, charge, floor.band)
    if is_above(term, top):
        words = say("above-maximum", charge=charge.written, term=term, limit=heaviest(top))
        citation = cite(top.citation, *_older_law(case, charge))
        yield finding("above-maximum", words, citation, term.span or charge.span, certain=True)
    elif is_above(term, ceiling.band):
        words = say("above-band", charge=charge.written, term=term, band=ceiling.band, why=ceiling.why)
        citation = cite(_citation(ceiling), *_older_law(case, charge))
        certain = ceiling.certain or _beyond_paragraph(case, charge, term, bands)
        yield finding("above-band", words, citation, term.span or charge.span, ceiling.span, certain=certain)
    elif is_below(term, floor.band):
        yield from _below(case, charge, term, floor, leniency, placements)
    elif not any(term.penalty in band.penalties for band in bands) and not leniency.granted:
        words = say("penalty-kind", charge=charge.written, term=term, band=floor.band)
        yield finding("penalty-kind", words, floor.band.citation, term.span, certain=not leniency.hinted)
    else:
        yield from _unmitigated(case, charge, term, ceiling, leniency)
        yield from _sum_too_small(case, charge, term, floor)
        if floor.why == ceiling.why == say("by-statute") and floor.band != ceiling.band:
            yield _unplaced(case, charge)


def _unplaced(case: Case, charge: Charge) -> Message:
    """The guideline's range is worked out in the bands of the figures, but they alone accuse no one."""
    if reach := case.reach(charge):
        return not_run("band", "figures-alone", charge=charge.written, bands=joined(reach.bands, "or"))
    return not_run("band", "no-sign", charge=charge.written)


def _beyond_paragraph(case: Case, charge: Charge, term: Term, bands: list[Band]) -> bool:
    """Whether neither the paragraph that the court cites nor the figure that it states allows the penalty."""
    places = {(each.article, each.paragraph) for each in case.cited}
    cited = [band for band in bands if (band.article, band.paragraph) in places]
    reach = case.reach(charge)
    if not (case.simple and cited and reach and reach.is_stated):
        return False
    return all(is_above(term, band) for band in (*cited, *reach.bands))


def _below(
    case: Case, charge: Charge, term: Term, floor: Sign, leniency: Leniency, placements: tuple[Placement, ...]
) -> Results:
    if leniency.approved:
        return
    below_all = all(is_below(term, band) for each in placements for band in each.ladder)
    certain, rule = floor.certain or below_all, "below-minimum" if below_all else "below-band"
    below = say("below", charge=charge.written, term=term, band=floor.band, why=floor.why)
    citation = cite(_citation(floor), provision("mitigation").citation)
    spans = term.span or charge.span, floor.span
    if not leniency.grounds:
        certain &= case.reasoned and not leniency.hinted and case.offence.first >= CODE_IN_FORCE
        yield finding(rule, say("no-ground", below=below), citation, *spans, certain=certain)
    elif not leniency.granted and case.reasoned:
        words = say("only-lighter", below=below, grounds=leniency.words)
        yield finding("mitigation-unstated", words, citation, *spans)
    else:
        yield from _one_band_down(case, charge, term, leniency, placements)


def _one_band_down(
    case: Case, charge: Charge, term: Term, leniency: Leniency, placements: tuple[Placement, ...]
) -> Results:
    """Courts go further on two grounds, or on one that allows exemption, though the article is silent."""
    rule = provision("one-band-down")
    below = [(band_below(each.floor.band, each.ladder), each.floor) for each in placements]
    if case.offence.first < rule.since or not all(band and is_below(term, band) for band, _ in below):
        return
    band, floor = below[0]
    assert band
    arguable = len(leniency.grounds) > 1 or any(ground.exempts for ground in leniency.grounds)
    words = say(
        "two-bands-down",
        below=say("below", charge=charge.written, term=term, band=floor.band, why=floor.why),
        grounds=leniency.words,
        next=band,
    )
    certain = all(floor.certain for _, floor in below) and not arguable and case.alone
    yield finding(
        "two-bands-down", words, cite(rule.citation, band.citation), term.span, floor.span, certain=certain
    )


def _unmitigated(case: Case, charge: Charge, term: Term, ceiling: Sign, leniency: Leniency) -> Results:
    """The court decides on 减轻, or must, and the penalty is still above the band's minimum."""
    if len(case.sentence.charges) > 1 or ceiling.band.min_months < 12 or not case.reasoned:
        return
    if severity(term) > severity(lightest(ceiling.band)):
        required = [ground for ground in leniency.grounds if ground.must]
        if leniency.decided or required:
            words = say("not-mitigated", term=term, band=ceiling.band, grounds=leniency.words)
            articles = (f"《刑法》{article_name(ground.article)}" for ground in required)
            citation = cite(provision("mitigation").citation, *articles, ceiling.band.citation)
            yield finding("not-mitigated", words, citation, term.span, leniency.decided)


def _sum_too_small(case: Case, charge: Charge, term: Term, floor: Sign) -> Results:
    """The court grades the sum higher than the sum allows, and sentences above what it does allow."""
    reach = case.reach(charge) if floor.term.startswith("数额") else None
    if reach and is_above(term, reach.bands[-1]):
        words = say("band-amount", grade=floor.term, why=reach.why, band=reach.bands[-1], term=term)
        citation = cite(reach.bands[-1].citation, *(each.citation for each in reach.figures))
        spans = (each.amount.span for each in reach.figures)
        yield finding("band-amount", words, citation, term.span, floor.span, *spans)


def _older_law(case: Case, charge: Charge) -> list[str]:
    """Art. 12, where the charge was amended between the offence and the trial."""
    days = (version.since for version in versions_of(charge.name or ""))
    return [provision("older-law").citation] * any(
        case.offence.first < day <= case.trial.last for day in days
    )


def _citation(sign: Sign) -> str:
    return cite(sign.band.citation, *filter(None, [sign.citation]))
