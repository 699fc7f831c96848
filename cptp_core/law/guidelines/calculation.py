"""A charge's statutory band and guideline range, as read and as the reviewer changes it."""

from collections.abc import Iterator
from dataclasses import replace

from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Factor, Profile
from cptp_core.judgment.model import Charge, Judgment, Sentence
from cptp_core.judgment.profile import with_profile
from cptp_core.judgment.terms import Penalty
from cptp_core.law.bands import Band
from cptp_core.law.case import Case
from cptp_core.law.guidelines.model import MINOR_OFFENCE, Basis, Guideline, Inputs
from cptp_core.law.guidelines.placing import as_changed, as_judged
from cptp_core.law.guidelines.steps import applied, has_fixed_term, route_through
from cptp_core.law.guidelines.table import adjustments, offences, table, text_for
from cptp_core.law.guidelines.wording import circumstance_name
from cptp_core.law.provincial import load_figures
from cptp_core.law.wording import joined
from cptp_core.messages import Message, message

_FACTORS = frozenset(Factor)
_AGES = {"minor-under-16": range(12, 16), "minor-16-to-18": range(16, 18)}


def guideline_for(judgment: Judgment, sentence: Sentence, charge: Charge, profile: Profile) -> Guideline:
    """The verdict's penalty plays no part."""
    name = charge.name or charge.written
    case = Case(with_profile(judgment, sentence.defendant, name, profile), sentence)
    further = frozenset(_further(case, profile)).intersection(further_circumstances(name))
    inputs = Inputs(name, profile, judgment.last_offence, judgment.decided, further, dict(load_figures()))
    return _calculate(inputs, *as_judged(case, charge, inputs))


def recalculate(read: Guideline, inputs: Inputs) -> Guideline:
    """What `guideline_for` would have given, had the inputs been these.

    A fixed value is dropped where its step is gone or no longer allows it, or the band is open.
    """
    redated = (inputs.offence, inputs.decided) != (read.inputs.offence, read.inputs.decided)
    if redated and inputs.offence and inputs.decided and inputs.decided < inputs.offence:
        raise CptpError("guidelines.dates-reversed")
    placed = as_changed(read, inputs)
    routes = _calculate(inputs, *placed).routes
    steps = routes[0].steps if len(routes) == 1 else ()
    fixed = {step.name: step.fixed for step in steps if step.fixed is not None}
    return _calculate(replace(inputs, fixed=fixed), *placed)


def further_circumstances(charge: str) -> list[str]:
    """Those that the guidelines name for this charge and a `Profile` can't hold."""
    names = [
        name
        for key, offence in offences(charge)
        for name in (
            *(start.when for start in offence.starts),
            *(name for adjustment, _ in adjustments(charge, key) for name in adjustment.when),
            MINOR_OFFENCE,
        )
        if not offence.direct
    ]
    return [name for name in dict.fromkeys(names) if name and name not in _FACTORS]


def _further(case: Case, profile: Profile) -> Iterator[str]:
    if Factor.MINOR in profile.factors:
        yield from (name for name, ages in _AGES.items() if case.person.age_at_offence in ages)
    yield from (name for name, cue in table().cues.items() if case.reasons.affirms(cue))


def _calculate(inputs: Inputs, bands: tuple[Band, ...], bases: tuple[Basis, ...]) -> Guideline:
    key = text_for(inputs.charge, inputs.decided)
    if not bands or key is None:
        why = message("guidelines.not-covered" if bands else "guidelines.no-band", charge=inputs.charge)
        return Guideline(inputs, bands, bases, notes=(why,))
    text = table().texts[key]
    routes = tuple(route_through(band, inputs, key) for band in bands if has_fixed_term(band))
    if not routes:
        return Guideline(inputs, bands, bases, notes=(message("guidelines.fixed-terms-only"),))
    known = inputs.decided or inputs.offence
    older = known is not None and known < text.since
    return Guideline(
        inputs, bands, bases, routes, text.title, tuple(_notes(inputs, bands, key, older)), older
    )


def _notes(inputs: Inputs, bands: tuple[Band, ...], key: str, older: bool) -> Iterator[Message]:
    since = joined([table().texts[key].since])
    if older:
        yield message("guidelines.older" if inputs.decided else "guidelines.maybe-older", since=since)
    elif not inputs.decided:
        yield message("guidelines.undated", since=since)
    if len(bands) > 1:
        yield message("guidelines.several-bands")
    if Penalty.LIFE in bands[-1].penalties:
        yield message("guidelines.fixed-terms-only")
    if dict(offences(inputs.charge))[key].direct:
        yield message("guidelines.no-drunk-driving")
        return
    counted = {name for each, _, others in applied(inputs, key) for name in (*each.when, *others)}
    counted |= {start.when for _, offence in offences(inputs.charge) for start in offence.starts}
    if left := sorted(inputs.circumstances - counted - {MINOR_OFFENCE, Factor.FLIGHT}):
        yield message("guidelines.not-counted", names=joined(map(circumstance_name, left)))
