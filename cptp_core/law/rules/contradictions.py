"""What the reasoning decides and the verdict then contradicts."""

import re

from cptp_core.judgment.terms import Penalty
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, finding, not_run, say

_PROBATION = "(?:适用|宣告|判处|处以)缓刑"
_GRANTS = (
    "(?:决定|予以|依法|可以?|故)(?:依法)?(?:对[^，。不]{1,8})?"
    f"(?:[从减]轻处罚[，、]?并)?(?:予以)?{_PROBATION}(?![的条])"
)
_REFUSES = (
    f"不(?:宜|予|能|应|得|可)?当?(?:对[^，。]{{1,8}})?(?:{_PROBATION}|缓刑)"
    "|不(?:符合|具备)[^，。]{0,4}缓刑的?(?:适用)?条件"
)
_EXEMPTS = "(?:决定|予以|故|依法)(?:对[^，。]{1,8})?免[予于除](?:刑事)?处罚[，。；]"


def check(case: Case) -> Results:
    if not case.reasons.statements:
        yield not_run("reasoning", "no-reasoning")
    elif case.reasoned:
        yield from _charges(case)
        yield from _outcome(case)
    else:
        yield not_run("omissions", "appeal")


def _charges(case: Case) -> Results:
    """A charge can be made out and then absorbed, so one that the verdict lacks is not enough alone."""
    sentence, reasoning = case.sentence, case.judgment.sections.reasoning
    convicted = {c.name for each in case.judgment.sentences for c in each.charges + each.carried}
    found = dict(case.reasons.convictions())
    if not (stray := next((name for name in found if name not in convicted), None)):
        return
    citation = provision("consistency").citation
    unspoken = [c for c in sentence.charges if c.name and not case.mentions(re.escape(c.written), reasoning)]
    combined = case.reasons.affirms("数罪并罚") if case.simple and not sentence.carried else None
    if charge := next((charge for charge in unspoken if charge.name not in found), None):
        words = say("charge-contradicted", found=stray, charge=charge.written)
        yield finding("charge-contradicted", words, citation, found[stray], charge.span)
    elif combined:
        words = say("charge-omitted", found=stray)
        yield finding("charge-contradicted", words, citation, found[stray], combined)


def _outcome(case: Case) -> Results:
    sentence, total = case.sentence, case.sentence.total
    grants, refuses = case.reasons.affirms(_GRANTS), case.reasons.affirms(_REFUSES)
    citation = provision("probation").citation
    if not total:
        return
    if grants and not refuses and not sentence.probation and not case.mentions("缓", sentence.span):
        yield finding(
            "outcome-contradicted", say("probation-not-given", term=total), citation, grants, total.span
        )
    elif refuses and not grants and sentence.probation:
        words = say("probation-refused", period=sentence.probation)
        yield finding("outcome-contradicted", words, citation, refuses, sentence.probation.span)
    exempted = any(charge.term and charge.term.penalty is Penalty.EXEMPT for charge in sentence.charges)
    if not exempted and (exempts := case.reasons.affirms(_EXEMPTS)):
        words = say("exemption-not-given", term=total)
        yield finding("outcome-contradicted", words, "《刑法》第37条", exempts, total.span)
