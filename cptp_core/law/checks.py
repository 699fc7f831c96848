"""Checks a sentence against the law."""

from cptp_core.judgment.model import Judgment, Sentence
from cptp_core.law.bands import newest_amendment
from cptp_core.law.case import Case
from cptp_core.law.findings import Finding, LawReport, Severity
from cptp_core.law.fine_ranges import newest_fine
from cptp_core.law.general import newest_provision
from cptp_core.law.guidelines.table import newest_guideline
from cptp_core.law.rules import (
    age,
    citations,
    combined,
    contradictions,
    end_date,
    fines,
    limits,
    probation,
    procedure,
    proceeds,
    recidivism,
    rights,
    statutory,
)
from cptp_core.law.thresholds import newest_scale
from cptp_core.messages import Message

_FAMILIES = (
    limits,
    statutory,
    fines,
    combined,
    probation,
    recidivism,
    age,
    rights,
    end_date,
    citations,
    contradictions,
    proceeds,
    procedure,
)


def check_sentence(judgment: Judgment, sentence: Sentence) -> LawReport:
    """Errors come before warnings."""
    case = Case(judgment, sentence)
    results = dict.fromkeys(result for family in _FAMILIES for result in family.check(case))
    findings = [result for result in results if isinstance(result, Finding)]
    return LawReport(
        tuple(sorted(findings, key=lambda finding: finding.severity is not Severity.ERROR)),
        tuple(result for result in results if isinstance(result, Message)),
    )


def law_version() -> str:
    """The day on which the newest law in the tables took effect, as an ISO date."""
    return max(
        newest_amendment(), newest_provision(), newest_scale(), newest_fine(), newest_guideline()
    ).isoformat()
