"""What the reasoning decides and the verdict then contradicts."""

from cptp_core.judgment.terms import Penalty
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, finding, not_run, say

_PROBATION = "(?:适用|宣告|判处|处以)缓刑"
_GRANTS = rf"(?:决定|予以|依法|可以?|故)(?:依法)?(?:对[^，。不]{{1,8}})?(?:[从减]轻处罚[，、]?并)?(?:予以)?{_PROBATION}(?![的条])"
_REFUSES = rf"不(?:宜|予|能|应|得|可)?当?(?:对[^，。]{{1,8}})?(?:{_PROBATION}|缓刑)|不(?:符合|具备)[^，。]{{0,4}}缓刑的?(?:适用)?条件"
_EXEMPTS = "(?:决定|予以|故|依法)(?:对[^，。]{1,8})?免[予于除](?:刑事)?处罚[，。；]"


def check(case: Case) -> Results:
    if not case.reasons.statements:
        yield not_run("reasoning", "no-reasoning")
    elif case.reasoned:
        yield from _charges(case)
        yield from _outcome(case)


def _charges(case: Case) -> Results:
    """A charge that is made out and then absorbed is no contradiction, so the verdict's must be unspoken of."""
    sentence, reasoning = case.sentence, case.judgment.sections.reasoning
    convicted = {c.name for each in case.judgment.sentences for c in each.charges + each.carried}
    found = dict(case.reasons.convictions())
    stray = next((name for name in found if name not in convicted), None)
    citation = provision("consistency").citation
    for charge in sentence.charges if stray else ():
        if (
            charge.name
            and charge.name not in found
            and not case.mentions(charge.written[:-1] + "罪", reasoning)
        ):
            words = say("charge-contradicted", found=stray or "", charge=charge.written)
            yield finding("charge-contradicted", words, citation, found[stray or ""], charge.span)
            return
    if stray and case.alone and len(sentence.charges) == 1 and not sentence.carried:
        if span := case.reasons.affirms("数罪并罚"):
            yield finding(
                "charge-contradicted", say("charge-omitted", found=stray), citation, found[stray], span
            )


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
