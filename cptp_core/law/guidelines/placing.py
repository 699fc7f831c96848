"""The bands to calculate in: as the judgment places the case, or as the reviewer's changes do."""

from dataclasses import astuple
from datetime import date

from cptp_core.judgment.facts import Factor
from cptp_core.judgment.model import Charge
from cptp_core.law.bands import Band, version_of
from cptp_core.law.case import Case
from cptp_core.law.figures import Reach, lightest_first, place_by_figures
from cptp_core.law.general import CODE_IN_FORCE
from cptp_core.law.guidelines.model import Basis, Guideline, Inputs
from cptp_core.law.ladders import Period, ladders_of, weight
from cptp_core.law.placement import Placement, place
from cptp_core.law.thresholds import all_scales
from cptp_core.messages import message

Placed = tuple[tuple[Band, ...], tuple[Basis, ...]]


def as_judged(case: Case, charge: Charge, inputs: Inputs) -> Placed:
    """As the law checks place it, less the bands that they keep open only to be safe."""
    reach = case.reach(charge)
    placements = _governing(case, inputs.charge, place(case, charge), reach)
    bands = lightest_first(band for each in placements for band in _between(case, each, reach))
    words = {
        sign.why: Basis(sign.why, span=sign.span, term=sign.term)
        for each in placements
        for sign in (each.floor, each.ceiling)
        if (sign.span and not sign.citation) or (sign.why.code == "law.by-silence" and not reach)
    }
    return bands, (*words.values(), *_figures(reach))


def as_changed(read: Guideline, inputs: Inputs) -> Placed:
    """The judgment's own placing stands until a change moves the band that the facts give."""
    if inputs.band:
        return (inputs.band,), (Basis(message("guidelines.chosen"), inputs.band.citation),)
    bands, words = read.bands, tuple(basis for basis in read.bases if not basis.is_figure)
    if (inputs.offence, inputs.decided) != (read.inputs.offence, read.inputs.decided):
        ladder = bands_open_to(inputs)
        bands = lightest_first(new for old in bands for new in _successors(old, ladder))
    before, after = _by_facts(read.inputs), _by_facts(inputs)
    kept = after and bands and weight(bands[0]) > weight(after[0]) and _rests_on_more(read, before)
    if after and after != before and not kept:
        bands, words = after, ()
    return bands, (*words, *_figures(_reach(inputs)))


def bands_open_to(inputs: Inputs) -> tuple[Band, ...]:
    """Every band of the charge that can govern on these dates."""
    offence = Period(inputs.offence or CODE_IN_FORCE, inputs.offence or inputs.decided or date.max)
    trial = Period(inputs.decided or offence.first, inputs.decided or date.max)
    ladders = ladders_of(inputs.charge, offence, trial, False)
    return lightest_first(band for ladder in ladders for band in ladder)


def _governing(
    case: Case, charge: str, placements: tuple[Placement, ...], reach: Reach | None
) -> list[Placement]:
    """Where an amendment redrew the bands, the law that is lighter for this case, if that can be told."""
    terms = {sign.term for each in placements for sign in (each.floor, each.ceiling)}
    first, last, trial = (version_of(charge, day) for day in (*astuple(case.offence), case.trial.first))
    if first == last != trial and len(terms) == 1 and all(terms):
        return [min(placements, key=lambda each: weight(each.floor.band))]
    reached = [each for each in placements if reach and set(reach.bands) & set(each.ladder)]
    return reached or list(placements)


def _between(case: Case, placement: Placement, reach: Reach | None) -> list[Band]:
    """The figures set each end for which the court has no word. Failing both, the cited paragraphs do."""
    floor, ceiling = placement.floor, placement.ceiling
    low, high = sorted((weight(floor.band), weight(ceiling.band)))
    if reach and not ceiling.span:
        high = min(high, max(low, weight(reach.bands[-1])))
    elif not ceiling.span and (cited := [band for band in placement.ladder if _is_cited(case, band)]):
        high = min(high, max(low, *map(weight, cited)))
    if reach and not (floor.span or case.reasoned or _cites_instead(case, floor.band, reach.bands[0])):
        low = max(low, min(high, weight(reach.bands[0])))
    return [band for band in placement.ladder if low <= weight(band) <= high] or [floor.band]


def _cites_instead(case: Case, band: Band, other: Band) -> bool:
    return _is_cited(case, band) and not _is_cited(case, other)


def _is_cited(case: Case, band: Band) -> bool:
    return any((each.article, each.paragraph) == (band.article, band.paragraph) for each in case.own_cited)


def _reach(inputs: Inputs) -> Reach | None:
    return place_by_figures(inputs.charge, inputs.profile, inputs.offence, inputs.decided, inputs.provincial)


def _by_facts(inputs: Inputs) -> tuple[Band, ...]:
    fled = tuple(band for band in bands_open_to(inputs) if "逃逸" in band.terms)
    if fled and Factor.FLIGHT in inputs.profile.factors:
        return fled
    return reach.bands if (reach := _reach(inputs)) else ()


def _rests_on_more(read: Guideline, by_facts: tuple[Band, ...]) -> bool:
    """Whether the band as read comes from something that no figure measures, such as 入户抢劫."""
    if by_facts and read.bands:
        return weight(read.bands[0]) > weight(by_facts[-1])
    measured = {each.term for scale in all_scales().get(read.inputs.charge, ()) for each in scale.thresholds}
    return any(basis.term and basis.term not in measured for basis in read.bases)


def _figures(reach: Reach | None) -> tuple[Basis, ...]:
    figures = reach.figures if reach else ()
    return tuple(Basis(each.message, each.citation, each.amount.span, is_figure=True) for each in figures)


def _successors(old: Band, ladder: tuple[Band, ...]) -> list[Band]:
    """The bands of another period's law that a case in `old` can be in."""
    same = [new for new in ladder if weight(new) == weight(old)]
    return same or [new for new in ladder if new.terms[:1] == old.terms[:1]] or list(ladder)
