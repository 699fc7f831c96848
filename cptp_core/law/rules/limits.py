"""The shortest and longest 管制, 拘役 and 有期徒刑 for one charge (arts. 38, 42 and 45)."""

from cptp_core.judgment.terms import Duration
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, finding, say


def check(case: Case) -> Results:
    for charge in case.sentence.charges:
        if not (term := charge.term) or not term.length.in_months:
            continue
        limits = provision(term.penalty, case.offence.first)
        if not limits.low <= term.length.in_months <= limits.high:
            words = say(
                "penalty-limits",
                charge=charge.written,
                term=term,
                kind=say(f"kind-{term.penalty}"),
                low=Duration(limits.low),
                high=Duration(limits.high),
            )
            yield finding("penalty-limits", words, limits.citation, term.span or charge.span, certain=True)
