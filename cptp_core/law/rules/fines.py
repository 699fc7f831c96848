"""Fines and confiscation: there when required, absent when not provided for, and within their range."""

from collections.abc import Sequence

from cptp_core.judgment.facts import Factor
from cptp_core.judgment.model import Charge
from cptp_core.judgment.terms import Penalty, Term
from cptp_core.law.bands import Band, Property, versions_of
from cptp_core.law.case import Case
from cptp_core.law.fine_ranges import FineRange, ranges_for
from cptp_core.law.general import provision
from cptp_core.law.ladders import is_above, is_below
from cptp_core.law.leniency import leniency_in
from cptp_core.law.wording import Results, cite, finding, not_run, say, yuan

_DISCRETION = (Property.NONE, Property.OPTIONAL)


def check(case: Case) -> Results:
    for charge in case.sentence.charges:
        if charge.term and charge.term.penalty is not Penalty.EXEMPT and case.ladders(charge):
            bands = _bands_holding(case, charge, charge.term)
            if charge.supplements.fine is None:
                yield from _missing(case, charge, bands)
            else:
                yield from _imposed(case, charge, charge.term, charge.supplements.fine, bands)


def _bands_holding(case: Case, charge: Charge, term: Term) -> list[Band]:
    """Those that the penalty lies in. After 减轻, the fine is that of the band reached."""
    found = []
    for ladder in case.ladders(charge):
        inside = [band for band in ladder if not (is_below(term, band) or is_above(term, band))]
        found += inside or [ladder[0] if is_below(term, ladder[0]) else ladder[-1]]
    return found


def _missing(case: Case, charge: Charge, bands: Sequence[Band]) -> Results:
    sentence = case.sentence
    if any(band.property in _DISCRETION for band in bands):
        return
    if charge.supplements.confiscation:
        if all(band.property is Property.FINE for band in bands):
            words = say("confiscation-for-fine", charge=charge.written)
            yield finding("fine-missing", words, bands[0].citation, charge.span)
        return
    others = sum(each.supplements.fine or 0 for each in sentence.charges + sentence.carried)
    if (sentence.supplements.fine or 0) > others or (sentence.supplements.confiscation and not others):
        return  # stated once, for all the charges
    verdict = case.judgment.sections.verdict if case.simple else charge.span
    if case.mentions("罚金|罚款|没收[^，。]{0,6}财产", verdict):
        yield not_run("fine", "no-fine-read", charge=charge.written)
        return
    leniency = leniency_in(case, charge, bands[0])
    words = say("fine-missing", charge=charge.written, property=say(f"property-{bands[0].property}"))
    citation = cite(bands[0].citation, provision("fine-required").citation)
    # No fine is due from a unit's officers, or without gains to reckon it on. Whether 减轻 can take it
    # away is disputed, and an appeal court may not add it.
    officers = any(version.officers for version in versions_of(charge.name or ""))
    of_a_unit = officers and case.mentions("公司|单位|厂", case.judgment.sections.reasoning)
    certain = not (
        of_a_unit or bands[0].fine_share or leniency.applies or sentence.unread or case.judgment.appeal
    )
    yield finding("fine-missing", words, citation, charge.span, certain=certain)


def _imposed(case: Case, charge: Charge, term: Term, fine: float, bands: Sequence[Band]) -> Results:
    if all(band.property is Property.NONE for band in bands):
        ever = [b for version in versions_of(charge.name or "") for b in version.bands + version.officers]
        never = all(band.property is Property.NONE for band in ever)
        if never or not (case.cites("12") or case.mentions("修正|从旧", case.judgment.sections.reasoning)):
            words = say("fine-not-provided", charge=charge.written, fine=yuan(fine), band=bands[0])
            citation = (
                bands[0].citation if never else cite(bands[0].citation, provision("older-law").citation)
            )
            certain = never and len(case.sentence.charges) == 1 and not case.sentence.carried
            yield finding("fine-not-provided", words, citation, charge.span, certain=certain)
    elif (
        all(band.property is Property.CONFISCATION for band in bands) and not charge.supplements.confiscation
    ):
        words = say("fine-for-confiscation", charge=charge.written, fine=yuan(fine), band=bands[0])
        yield finding("fine-missing", words, bands[0].citation, charge.span)
    else:
        yield from _in_range(case, charge, fine, ranges_for(case, charge, term, bands), bands[0])


def _in_range(case: Case, charge: Charge, fine: float, ranges: Sequence[FineRange], band: Band) -> Results:
    """A fine is out of range only if it is outside every range that can apply."""
    least, most = min(ranges, key=lambda each: each.low), max(ranges, key=lambda each: each.high)
    leniency = leniency_in(case, charge, band)
    minor = Factor.MINOR in case.factors
    if minor or leniency.applies:
        floor = provision("least-fine-minor" if minor else "least-fine")
        least = FineRange(floor.low, float("inf"), floor.citation) if floor.low < least.low else least
    values = {"charge": charge.written, "fine": yuan(fine)}
    if fine > most.high:
        words = say("fine-above", **values, limit=most.high_words)
        yield finding("fine-range", words, most.citation, charge.span, most.span, certain=not most.span)
    elif fine < least.low:
        words = say("fine-below", **values, limit=least.low_words)
        certain = not least.share and case.reasoned and not leniency.hinted
        yield finding("fine-range", words, least.citation, charge.span, certain=certain)
    elif most.unmeasured:
        why = "no-basis" if case.simple and not case.judgment.units else "shared-basis"
        yield not_run("fine-range", why, charge=charge.written, basis=most.unmeasured)
