"""What the law checks report."""

from dataclasses import dataclass
from enum import StrEnum

from cptp_core.messages import Message
from cptp_core.text.span import Span


class Severity(StrEnum):
    ERROR = "error"  # the sentence as written breaks the law
    WARNING = "warning"  # a person should look


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    message: Message  # with the arithmetic
    citation: str
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class LawReport:
    findings: tuple[Finding, ...] = ()
    not_run: tuple[Message, ...] = ()  # each check that could not run, and why
