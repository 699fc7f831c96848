"""The calculation within one band: starting point, base, adjustments, discretion and legal limits."""

import math
from collections.abc import Iterator

from cptp_core.judgment.facts import Factor
from cptp_core.judgment.terms import Duration, describe
from cptp_core.law.bands import Band
from cptp_core.law.guidelines.model import Inputs, Range, Route, Step
from cptp_core.law.guidelines.table import Adjustment, adjustments, cite, offences, table
from cptp_core.messages import Message, message

DISCRETION = 20  # per cent, either way
_METHOD = {  # where each general text gives the step
    "2017": {"start": "二、1（1）", "base": "二、1（2）", "discretion": "二、3（4）", "limits": "二、3"},
    "2021": {"start": "二（一）1", "base": "二（一）2", "discretion": "二（三）4", "limits": "二（三）"},
}


def route_through(band: Band, inputs: Inputs, key: str) -> Route:
    """`key` names the text to apply."""
    general = table().texts[key].general
    method = {name: cite(general, item) for name, item in _METHOD[general].items()}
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


def describe_range(months: Range) -> Message:
    low, high = (describe(Duration(round(each))) for each in months)
    return low if low == high else message("guidelines.between", low=low, high=high)


def circumstance_name(name: str) -> Message:
    return message(f"facts.{name}" if name in set(Factor) else f"guidelines.{name}")


def _start(band: Band, inputs: Inputs, key: str, method: str) -> Step:
    """A band of another period takes its starting point from the text that was written for it."""
    entries = sorted(offences(inputs.charge), key=lambda entry: entry[0] != key)
    absent = {str(measure) for measure, amount in inputs.profile.amounts.items() if amount.value}
    for source, offence in entries:
        for start in offence.starts:
            if start.band == custody(band) and start.when in {"", *inputs.further} and start.unless not in absent:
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
    for adjustment, citation, counted in _counted(inputs, key):
        allowed = _allowed(adjustment, inputs.minor_offence)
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


def _counted(inputs: Inputs, key: str) -> Iterator[tuple[Adjustment, str, list[str]]]:
    """Each adjustment that applies, its citation, and the other circumstances that are counted within it."""
    left = {*map(str, inputs.profile.factors), *inputs.further}
    for adjustment, citation in adjustments(inputs.charge, key):
        if left >= set(adjustment.when) and (not adjustment.with_any or left & set(adjustment.with_any)):
            counted = [name for name in adjustment.with_any + adjustment.absorbs if name in left]
            left -= {*adjustment.when, *counted}
            yield adjustment, citation, [name for name in counted if not adjustment.name.startswith(name)]


def _allowed(adjustment: Adjustment, minor_offence: bool) -> Range:
    low, high = adjustment.percent or (-100, 0)
    return -100 if adjustment.lighter and minor_offence else low, high


def _rule(adjustment: Adjustment, allowed: Range, counted: list[str]) -> Message:
    least, most = sorted(map(abs, allowed))
    code = "open" if adjustment.percent is None else "increase" if allowed[1] > 0 else "reduce"
    rule = message(f"guidelines.{code}", least=least, most=most)
    if adjustment.at_least:
        rule = message("guidelines.at-least", rule=rule, months=adjustment.at_least)
    if not counted:
        return rule
    names = circumstance_name(counted[0])
    for name in counted[1:]:
        names = message("guidelines.and", first=names, second=circumstance_name(name))
    return message("guidelines.counted-once", rule=rule, names=names)


def _discretion(months: Range, inputs: Inputs, citation: str) -> Step:
    allowed = (-DISCRETION, DISCRETION)
    fixed, (down, up) = _choice("discretion", allowed, inputs)
    result = months[0] * (100 + down) / 100, months[1] * (100 + up) / 100
    title, rule = message("guidelines.discretion"), message("guidelines.discretion-rule", most=DISCRETION)
    return Step("discretion", title, rule, citation, result, allowed, True, fixed)


def _limits(band: Band, months: Range, inputs: Inputs, citation: str) -> Step:
    floor, ceiling = custody(band)
    code = "limits-rule"
    if floor > 1 and inputs.profile.factors & MITIGATING:
        floor, code = mitigated_floor(inputs.charge, band), "limits-mitigated"
        if inputs.profile.factors & MUST_MITIGATE:
            ceiling, code = band.min_months, "limits-must-mitigate"
    low, high = (min(max(each, floor), ceiling) for each in months)
    rule = message(f"guidelines.{code}", range=describe_range((floor, ceiling)))
    return Step("limits", message("guidelines.limits"), rule, citation, (low, high))


def _choice(name: str, allowed: Range, inputs: Inputs) -> tuple[float | None, Range]:
    """The reviewer's value, held within what is allowed, and the range that is left."""
    if name not in inputs.fixed:
        return None, allowed
    value = min(max(inputs.fixed[name], allowed[0]), allowed[1])
    return value, (value, value)
