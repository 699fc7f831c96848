"""How a rule reports: a finding, or the reason why it could not run."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import reduce

from cptp_core.judgment.terms import Duration, Penalty, Term, describe
from cptp_core.law.bands import Band
from cptp_core.law.findings import Finding, Severity
from cptp_core.messages import Message, message
from cptp_core.text.span import Span

Results = Iterator[Finding | Message]
Value = str | int | Message | Term | Duration | Band | date


def say(code: str, **values: Value) -> Message:
    return message(f"law.{code}", **{name: _worded(value) for name, value in values.items()})


def finding(rule: str, words: Message, citation: str, *spans: Span | None, certain: bool = False) -> Finding:
    severity = Severity.ERROR if certain else Severity.WARNING
    return Finding(rule, severity, words, citation, tuple(dict.fromkeys(filter(None, spans))))


def not_run(check: str, reason: str, **values: Value) -> Message:
    return say("not-run", check=say(f"check-{check}"), reason=say(f"because-{reason}", **values))


def joined(items: Iterable[Value], by: str = "and") -> Message:
    first, *others = items
    return reduce(lambda left, right: say(by, left=left, right=right), others, say("as-is", words=first))


def cite(*citations: str) -> str:
    return "；".join(dict.fromkeys(citations))


def yuan(amount: float) -> str:
    return f"{amount:,.12g}"


def _worded(value: Value) -> str | int | Message:
    if isinstance(value, Term | Duration):
        return describe(value)
    if isinstance(value, Band):
        return _band(value)
    if isinstance(value, date):
        return say("date", year=value.year, month=value.month, day=value.day)
    return value


def _band(band: Band) -> Message:
    def penalty(kind: Penalty) -> Message:
        if kind is not Penalty.IMPRISONMENT:
            return say(f"kind-{kind}")
        low, high = Duration(band.min_months), Duration(band.max_months)
        if band.min_months == band.max_months:
            return describe(Term(kind, high))
        return say("between" if band.min_months > 6 else "up-to", low=low, high=high)

    *lighter, last = (penalty(kind) for kind in band.penalties if kind is not Penalty.DEATH_REPRIEVED)
    return say("or", left=joined(lighter), right=last) if lighter else last
