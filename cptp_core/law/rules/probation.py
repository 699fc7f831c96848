"""Probation: who may have it, for how long, and when an earlier one must be revoked (arts. 72 to 77)."""

from cptp_core.judgment.days import after
from cptp_core.judgment.facts import Factor
from cptp_core.judgment.terms import Duration, Term
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, finding, not_run, say
from cptp_core.messages import message

_PROTECTED = (Factor.MINOR, Factor.PREGNANT, Factor.ELDERLY)
_RINGLEADER = "(?:集团|黑社会性质组织)的?(?:犯罪)?[中的]{0,2}首要分子"
_UNTIL_FINAL = Duration(days=11)  # a period runs from the day on which the time to appeal is over


def check(case: Case) -> Results:
    total, period = case.sentence.total, case.sentence.probation
    if period and not total:
        yield not_run("probation", "no-total")
    elif period and total:
        yield from _term_and_period(total, period)
        yield from _barred(case, period)
    elif total:
        yield from _due(case, total)
    if case.reasoned and not case.sentence.probation_revoked:
        yield from _not_revoked(case)


def _term_and_period(total: Term, period: Duration) -> Results:
    rule = provision("probation")
    if not total.is_fixed or total.length.in_months > rule.high:
        words = say("probation-term", term=total, limit=Duration(rule.high))
        yield finding("probation-term", words, rule.citation, total.span, period.span, certain=True)
        return
    rule = provision(f"probation-{total.penalty}")
    least = max(total.length, Duration(rule.low), key=lambda length: length.in_months)
    if not least.in_months <= period.in_months <= rule.high:
        words = say("probation-length", term=total, period=period, low=least, high=Duration(rule.high))
        yield finding("probation-length", words, rule.citation, period.span, total.span, certain=True)


def _barred(case: Case, period: Duration) -> Results:
    if found := case.finds(Factor.RECIDIVISM):
        words = say("probation-recidivist", period=period)
        citation = provision("probation-recidivist").citation
        certain = case.is_beyond_doubt(found)
        yield finding("probation-recidivist", words, citation, period.span, found.span, certain=certain)
    rule = provision("probation-ringleader")
    if case.offence.last >= rule.since and (span := case.reasons.affirms(_RINGLEADER)):
        words = say("probation-ringleader", period=period)
        certain = case.alone and case.offence.first >= rule.since
        yield finding("probation-ringleader", words, rule.citation, period.span, span, certain=certain)


def _due(case: Case, total: Term) -> Results:
    """Probation is these defendants' right if they meet its conditions, so the court should weigh them."""
    rule = provision("probation-due")
    protected = [factor for factor in _PROTECTED if factor in case.factors]
    eligible = total.is_fixed and total.length.in_months <= provision("probation").high
    record = case.factors & {Factor.RECIDIVISM, Factor.PRIOR_RECORD} or case.sentence.carried
    weighed = not case.reasoned or case.mentions("缓刑|监禁刑|社区矫正", case.judgment.sections.reasoning)
    if protected and eligible and not record and not weighed and case.trial.first >= rule.since:
        words = say("probation-due", who=message(f"facts.{protected[0]}"), term=total)
        yield finding("probation-due", words, rule.citation, total.span)


def _not_revoked(case: Case) -> Results:
    verdict = case.judgment.sections.verdict
    if case.mentions("撤销", verdict) or case.mentions("已[^，。]{0,40}撤销", case.body):
        return
    for kind, name in (("缓刑", "revocation"), ("假释", "parole-revocation")):
        if span := case.reasons.affirms(
            f"(?<![将则被])(?<!将依法)撤销[^，。]{{0,12}}{kind}|{kind}的?(?:考验|期)(?:(?!满)[^，。]){{0,8}}(?:犯|发现)"
        ):
            words = say("revocation-omitted", kind=kind)
            yield finding("not-revoked", words, provision(name).citation, span, case.sentence.span)
            return
    for earlier in case.person.convictions:
        if earlier.probation and earlier.sentenced and not case.mentions("撤销", earlier.span):
            final = after(earlier.sentenced, _UNTIL_FINAL)
            over = after(earlier.sentenced, earlier.probation)
            days = (case.judgment.first_offence, case.judgment.last_offence) if case.alone else ()
            if day := next((day for day in days if day and final <= day < over), None):
                words = say("not-revoked", sentenced=earlier.sentenced, period=earlier.probation, day=day)
                yield finding("not-revoked", words, provision("revocation").citation, earlier.span)
