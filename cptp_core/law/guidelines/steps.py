"""The calculation within one band: starting point, base, adjustments, discretion and legal limits."""

import math
from collections.abc import Iterator
from datetime import date

from cptp_core.judgment.terms import Term
from cptp_core.law.bands import Band, versions_of
from cptp_core.law.cited import article_name
from cptp_core.law.general import provision
from cptp_core.law.guidelines.model import MINOR_OFFENCE, Inputs, Range, Route, Step
from cptp_core.law.guidelines.table import Adjustment, adjustments, cite, offences, table
from cptp_core.law.guidelines.wording import circumstance_name, describe_range
from cptp_core.law.mitigation import Ground, band_below, grounds_for
from cptp_core.law.wording import joined
from cptp_core.messages import Message, message

DISCRETION = 20  # per cent, either way


def route_through(band: Band, inputs: Inputs, key: str) -> Route:
    """`key` names the text to apply."""
    general = table().texts[key].general
    method = {name: cite(general, item) for name, item in table().texts[general].method.items()}
    steps = [_start(band, inputs, key, method["start"])]
    if not dict(offences(inputs.charge))[key].direct:
        steps.append(_base(band, steps[0].months, inputs, method["base"]))
        steps += _adjusted(steps[-1].months, inputs, key)
        steps.append(_discretion(steps[-1].months, inputs, method["discretion"]))
        steps.append(_limits(band, steps[-1].months, inputs, method["limits"]))
    low, high = (round(months, 6) for months in steps[-1].months)
    return Route(band, tuple(steps), math.floor(low), math.ceil(high))


def custody(band: Band) -> tuple[int, int]:
    return max(band.min_months, 1), band.max_months


def has_fixed_term(band: Band) -> bool:
    return any(Term(penalty).is_fixed for penalty in band.penalties)


def _start(band: Band, inputs: Inputs, key: str, method: str) -> Step:
    """A band of another period takes its starting point from the text that was written for it."""
    entries = sorted(offences(inputs.charge), key=lambda entry: entry[0] != key)
    for source, offence in entries:
        for start in offence.starts:
            fits = start.when in {"", *inputs.further} and start.unless not in inputs.profile.amounts
            if fits and start.band == custody(band):
                name = "direct" if offence.direct else "start"
                rule = message(f"guidelines.{name}-rule", range=describe_range(start.months))
                return _term_step(name, rule, cite(source, offence.sources[source]), start.months, inputs)
    return _term_step("start", message("guidelines.start-open"), method, custody(band), inputs)


def _base(band: Band, start: Range, inputs: Inputs, citation: str) -> Step:
    return _term_step("base", message("guidelines.base-rule"), citation, (start[0], band.max_months), inputs)


def _term_step(name: str, rule: Message, citation: str, allowed: Range, inputs: Inputs) -> Step:
    fixed, months = _choice(name, allowed, inputs)
    return Step(name, message(f"guidelines.{name}"), rule, citation, months, allowed, fixed=fixed)


def _adjusted(base: Range, inputs: Inputs, key: str) -> Iterator[Step]:
    """A `first` circumstance multiplies the base; the shares of the others are added up."""
    running = base
    for adjustment, citation, counted in applied(inputs, key):
        allowed = _allowed(adjustment, MINOR_OFFENCE in inputs.further)
        fixed, percent = _choice(adjustment.name, allowed, inputs)
        changes = [months * share / 100 for months, share in zip(base, percent, strict=True)]
        if adjustment.at_least:
            changes = [max(change, adjustment.at_least) for change in changes]
        running = running[0] + changes[0], running[1] + changes[1]
        if adjustment.first:
            base = running
        low, high = sorted(max(months, 0) for months in running)
        title, rule = circumstance_name(adjustment.name), _rule(adjustment, allowed, counted)
        yield Step(adjustment.name, title, rule, citation, (low, high), allowed, True, fixed)


def applied(inputs: Inputs, key: str) -> Iterator[tuple[Adjustment, str, list[str]]]:
    """Each adjustment that applies, its citation, and the other circumstances that are counted within it."""
    left = set(inputs.circumstances)
    for adjustment, citation in adjustments(inputs.charge, key):
        if left >= set(adjustment.when) and (not adjustment.with_any or left & set(adjustment.with_any)):
            counted = [name for name in adjustment.with_any + adjustment.absorbs if name in left]
            left -= {*adjustment.when, *counted}
            yield adjustment, citation, counted


def _allowed(adjustment: Adjustment, minor_offence: bool) -> Range:
    low, high = adjustment.percent or (-100, 0)
    return -100 if adjustment.lighter and minor_offence else low, high


def _rule(adjustment: Adjustment, allowed: Range, counted: list[str]) -> Message:
    least, most = sorted(map(abs, allowed))
    code = ("increase" if allowed[1] > 0 else "reduce") + ("" if least else "-up-to")
    rule = message(f"guidelines.{code if adjustment.percent else 'open'}", least=least, most=most)
    if adjustment.at_least:
        rule = message("guidelines.at-least", rule=rule, months=adjustment.at_least)
    if adjustment.first:
        rule = message("guidelines.applied-first", rule=rule)
    if others := [circumstance_name(name) for name in counted if not adjustment.name.startswith(name)]:
        rule = message("guidelines.counted-once", rule=rule, names=joined(others))
    return rule


def _discretion(months: Range, inputs: Inputs, citation: str) -> Step:
    allowed = (-DISCRETION, DISCRETION)
    fixed, (down, up) = _choice("discretion", allowed, inputs)
    result = months[0] * (100 + down) / 100, months[1] * (100 + up) / 100
    title, rule = message("guidelines.discretion"), message("guidelines.discretion-rule", most=DISCRETION)
    return Step("discretion", title, rule, citation, result, allowed, True, fixed)


def _limits(band: Band, months: Range, inputs: Inputs, citation: str) -> Step:
    floor, ceiling = custody(band)
    rule = message("guidelines.limits-rule", range=describe_range((floor, ceiling)))
    if floor > 1 and (grounds := _grounds(band, inputs)):
        required = [ground for ground in grounds if ground.must]
        floor, ceiling = _mitigated_floor(band, inputs), floor if required else ceiling
        rule = message(
            "guidelines.limits-must-mitigate" if required else "guidelines.limits-mitigated",
            names=joined(
                circumstance_name(each.factor) if each.factor else each.name for each in required or grounds
            ),
            range=describe_range((floor, ceiling)),
        )
        articles = "、".join(dict.fromkeys(article_name(each.article) for each in required or grounds))
        citation = f"{citation}；{provision('mitigation').citation}、{articles}"
    low, high = (min(max(each, floor), ceiling) for each in months)
    return Step("limits", message("guidelines.limits"), rule, citation, (low, high))


def _grounds(band: Band, inputs: Inputs) -> list[Ground]:
    """The case's grounds for going below the band."""
    present = {table().grounds.get(name, name) for name in inputs.circumstances}
    possible = grounds_for(inputs.charge, band, inputs.decided or date.max)
    return [ground for ground in possible if (ground.factor or ground.name) in present]


def _mitigated_floor(band: Band, inputs: Inputs) -> int:
    """The minimum of the next band down. An offence from before that rule had no such limit."""
    ladders = [ladder for each in versions_of(inputs.charge) for ladder in (each.bands, each.officers)]
    below = band_below(band, next(ladder for ladder in reversed(ladders) if band in ladder))
    unlimited = inputs.offence and inputs.offence < provision("one-band-down").since
    return 1 if below is None or unlimited else custody(below)[0]


def _choice(name: str, allowed: Range, inputs: Inputs) -> tuple[float | None, Range]:
    """The reviewer's value and the range that is left. One that the text doesn't allow fixes nothing."""
    value = inputs.fixed.get(name)
    if value is None or not allowed[0] <= value <= allowed[1]:
        return None, allowed
    return value, (value, value)
