"""Checks a sentence against the law."""

from cptp_core.judgment.model import Judgment, Sentence
from cptp_core.law.bands import newest_amendment
from cptp_core.law.findings import Finding, LawReport, Severity
from cptp_core.law.general import newest_provision
from cptp_core.law.rules import limits, statutory
from cptp_core.law.rules.case import Case
from cptp_core.law.thresholds import newest_scale
from cptp_core.messages import Message

_FAMILIES = (limits, statutory)


def check_sentence(judgment: Judgment, sentence: Sentence) -> LawReport:
    """Errors come before warnings."""
    case = Case(judgment, sentence)
    results = [result for family in _FAMILIES for result in family.check(case)]
    findings = [result for result in results if isinstance(result, Finding)]
    return LawReport(
        tuple(sorted(findings, key=lambda finding: finding.severity is not Severity.ERROR)),
        tuple(result for result in results if isinstance(result, Message)),
    )


def law_version() -> str:
    """The day on which the newest law in the tables took effect, as an ISO date."""
    return max(newest_amendment(), newest_provision(), newest_scale()).isoformat()
