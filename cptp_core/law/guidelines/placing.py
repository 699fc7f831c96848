"""The bands to calculate in: as the judgment places the case, or as the reviewer's changes do."""

from datetime import date

from cptp_core.judgment.facts import Factor
from cptp_core.judgment.model import Charge
from cptp_core.law.bands import Band
from cptp_core.law.case import Case
from cptp_core.law.figures import Reach, lightest_first, place_by_figures
from cptp_core.law.general import CODE_IN_FORCE
from cptp_core.law.guidelines.model import Basis, Guideline, Inputs
from cptp_core.law.ladders import Period, ladders_of, weight
from cptp_core.law.placement import place
from cptp_core.messages import message

Placed = tuple[tuple[Band, ...], tuple[Basis, ...]]


def as_judged(case: Case, charge: Charge, inputs: Inputs) -> Placed:
    """As the law checks place it, less the heavier bands that neither words nor figures support."""
    reach = _reach(inputs)
    bands: list[Band] = []
    words: list[Basis] = []
    figures = _figures(reach)
    for placement in place(case, charge):
        low, high = sorted(weight(sign.band) for sign in (placement.floor, placement.ceiling))
        if reach and not placement.ceiling.span:
            high = min(high, max(low, weight(reach.bands[-1])))
        bands += [band for band in placement.ladder if low <= weight(band) <= high]
        words += [
            Basis(sign.why, sign.citation or sign.band.citation, sign.span)
            for sign in (placement.floor, placement.ceiling)
            if sign.span and all(sign.why != figure.message for figure in figures)
        ]
    return lightest_first(bands), (*{basis.message: basis for basis in words}.values(), *figures)


def as_changed(read: Guideline, inputs: Inputs) -> Placed:
    """The judgment's own placing stands until a change moves the band that the facts give."""
    if inputs.band:
        return (inputs.band,), (Basis(message("guidelines.chosen"), inputs.band.citation),)
    bands, words = read.bands, tuple(basis for basis in read.bases if not basis.is_figure)
    if (inputs.offence, inputs.decided) != (read.inputs.offence, read.inputs.decided):
        ladder = bands_open_to(inputs)
        bands = lightest_first(new for old in bands for new in _successors(old, ladder))
    before, after = _by_facts(read.inputs), _by_facts(inputs)
    if after and after != before:
        raised = before and read.bands and weight(read.bands[0]) > weight(before[-1])  # by 入户抢劫, say
        if not (raised and weight(bands[0]) > weight(after[0])):
            bands, words = after, ()
    return bands, (*words, *_figures(_reach(inputs)))


def bands_open_to(inputs: Inputs) -> tuple[Band, ...]:
    """Every band of the charge that can govern on these dates."""
    offence = Period(inputs.offence or CODE_IN_FORCE, inputs.offence or inputs.decided or date.max)
    trial = Period(inputs.decided or offence.first, inputs.decided or date.max)
    ladders = ladders_of(inputs.charge, offence, trial, False)
    return lightest_first(band for ladder in ladders for band in ladder)


def _reach(inputs: Inputs) -> Reach | None:
    return place_by_figures(inputs.charge, inputs.profile, inputs.offence, inputs.decided, inputs.provincial)


def _by_facts(inputs: Inputs) -> tuple[Band, ...]:
    if Factor.FLIGHT in inputs.profile.factors:
        if fled := tuple(band for band in bands_open_to(inputs) if "逃逸" in band.terms):
            return fled
    return reach.bands if (reach := _reach(inputs)) else ()


def _figures(reach: Reach | None) -> tuple[Basis, ...]:
    grounds = reach.grounds if reach else ()
    return tuple(Basis(each.message, each.citation, each.amount.span, is_figure=True) for each in grounds)


def _successors(old: Band, ladder: tuple[Band, ...]) -> list[Band]:
    """The bands of another period's law that a case in `old` can be in."""
    same = [new for new in ladder if weight(new) == weight(old)]
    return same or [new for new in ladder if new.terms[:1] == old.terms[:1]] or list(ladder)
