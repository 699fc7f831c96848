"""Why a case is similar, and how it differs, in words."""

from collections.abc import Iterable, Iterator
from functools import reduce

from cptp_core.judgment.facts import Factor, Measure, Profile
from cptp_core.judgment.wording import describe_amount
from cptp_core.messages import Message, message
from cptp_core.precedents.likeness import are_close, factor_weight
from cptp_core.precedents.question import Question
from cptp_core.precedents.search import Match

_ALIKE_STORY = 0.3


def likenesses(question: Question, match: Match, phrases: list[str]) -> Iterator[Message]:
    own, other = question.profile, match.entry.profile if match.entry else Profile()
    if match.entry and match.entry.charge == question.charge:
        yield message("precedents.same-charge")
    for measure in Measure:
        if measure in own.amounts and measure in other.amounts and are_close(own, other, measure):
            ours, theirs = (describe_amount(profile.amounts[measure]) for profile in (own, other))
            code = "same-amount" if ours == theirs else "close-amount"
            yield message(f"precedents.{code}", ours=ours, theirs=theirs)
    if shared := own.factors & other.factors:
        yield message("precedents.shared-factors", factors=_factors(shared))
    if phrases:
        yield message("precedents.shared-phrases", phrases="、".join(phrases))
    if match.story_share >= _ALIKE_STORY:
        yield message("precedents.alike-story")


def differences(question: Question, match: Match) -> Iterator[Message]:
    own, other = question.profile, match.entry.profile if match.entry else Profile()
    charge = match.entry.charge if match.entry else ""
    if question.charge and charge != question.charge:
        yield message("precedents.other-charge", charge=charge)
    if match.case.heard is None:
        yield message("precedents.period-unknown")
    elif not question.period(charge).holds(match.case.heard):
        yield message("precedents.other-period")
    for measure in Measure:
        if measure in own.amounts and measure in other.amounts and not are_close(own, other, measure):
            ours, theirs = (describe_amount(profile.amounts[measure]) for profile in (own, other))
            yield message("precedents.far-amount", ours=ours, theirs=theirs)
    for code, one, rest in (("here", own, other), ("there", other, own)):
        only = [describe_amount(a) for measure, a in one.amounts.items() if measure not in rest.amounts]
        if factors := one.factors - rest.factors:
            only.append(_factors(factors))
        if only:
            yield message(f"precedents.only-{code}", what=joined(only))
    if len(match.case.entries) > 1:
        yield message("precedents.crowded")


def _factors(factors: frozenset[Factor]) -> Message:
    names = (message(f"facts.{factor}") for factor in sorted(factors, key=lambda f: (-factor_weight(f), f)))
    return joined(names)


def joined(parts: Iterable[Message], code: str = "joined") -> Message:
    return reduce(lambda first, second: message(f"precedents.{code}", first=first, second=second), parts)
