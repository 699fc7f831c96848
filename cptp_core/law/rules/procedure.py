"""The recommended sentence, and no heavier one on appeal (Criminal Procedure Law arts. 201 and 237)."""

from collections.abc import Iterator

from cptp_core.judgment.facts import Factor
from cptp_core.judgment.model import Appeal, Recommendation, Sentence
from cptp_core.judgment.terms import TERM, Term, term_in
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.ladders import severity
from cptp_core.law.wording import Results, finding, not_run, say, yuan
from cptp_core.messages import Message
from cptp_core.text.clean import normalise
from cptp_core.text.span import Span

_EXPLAINS = (
    "(?:量刑建议|量刑意见|建议的?(?:量刑|刑期|判处|适用))[^。；]{0,60}?"
    "(?:不当|不适当|欠[当妥]|不妥|[过偏畸略较稍][重轻高低]|调整|变更|不予?(?:采纳|支持)|不符)"
    "|(?:调整|变更|不予?采纳)[^。；]{0,12}量刑建议"
)
_REFUSES_PROBATION = "不[^，。]{0,12}缓刑|缓刑[^。]{0,30}不予?(?:采纳|支持)"
_ADOPTS = (
    "(?:量刑(?:建议|意见)|建议[^。；]{0,30}(?:徒刑|拘役))"
    "(?:(?!部分|辩护|考虑)[^。；不]){0,30}?(?:适当|恰当|合理|予以?(?:采纳|支持))"
)
_REACH = 48  # characters before a recommendation in which its condition may stand
_REMANDED = "发回[^。]{0,20}重(?:新)?审"


def check(case: Case) -> Results:
    if case.judgment.appeal:
        yield from _appeal(case, case.judgment.appeal)
    elif case.reasoned:
        yield from _recommendation(case)
        yield from _retrial(case)


def _recommendation(case: Case) -> Results:
    """It binds as a rule after a plea, and in any case once the court has adopted it."""
    rule, total, advice = provision("plea"), case.sentence.total, case.person.recommended
    reasoning = case.judgment.sections.reasoning
    pleaded = Factor.PLEA in case.factors and case.trial.last >= rule.since
    adopted = case.mentions(_ADOPTS, reasoning) if case.alone else None
    if (
        not advice
        or not total
        or not (advice.low or advice.high)
        or case.sentence.carried
        or _is_loose(case, advice)
    ):
        if pleaded:
            yield not_run("plea", "no-recommendation")
    elif _departs(case, total, advice) and not case.mentions(_EXPLAINS, reasoning):
        given = say("suspended", term=total) if case.sentence.probation else total
        if pleaded:
            words = say("plea-departure", advice=_advice(advice), given=given)
            yield finding("plea-departure", words, rule.citation, advice.span, total.span)
        elif adopted:
            words = say("recommendation-adopted", advice=_advice(advice), given=given)
            citation = provision("consistency").citation
            yield finding("recommendation-contradicted", words, citation, adopted, advice.span, total.span)


def _is_loose(case: Case, advice: Recommendation) -> bool:
    """Whether the recommendation is rough or conditional, so that nothing plainly departs from it."""
    if not advice.span:
        return False
    start, end = advice.span
    sentence_start = max(case.judgment.text.rfind("。", 0, start), start - _REACH, 0)
    conditional = case.mentions("若|如[能果]|则建议", Span(sentence_start, end + _REACH // 4))
    return bool(conditional or case.mentions("左右|分别", Span(start, end + _REACH // 4)))


def _departs(case: Case, total: Term, advice: Recommendation) -> bool:
    def within(term: Term) -> bool:
        low, high = advice.low or term, advice.high or term
        return severity(low) <= severity(term) <= severity(high)

    # With several charges, the figure that was read may be that for one of them.
    terms = [total, *(charge.term for charge in case.sentence.charges if charge.term)]
    withheld = advice.probation and not case.sentence.probation
    explained = case.mentions(_REFUSES_PROBATION, case.judgment.sections.reasoning)
    return not any(map(within, terms)) or (withheld and not explained)


def _advice(advice: Recommendation) -> Message:
    if advice.low and advice.high:
        words = (
            say("as-is", words=advice.low)
            if advice.low == advice.high
            else say("from-to", low=advice.low, high=advice.high)
        )
    else:
        words = say("at-least" if advice.low else "at-most", term=advice.low or advice.high or "")
    return say("suspended", term=words) if advice.probation else words


def _appeal(case: Case, appeal: Appeal) -> Results:
    now = case.sentence
    before = next((each for each in appeal.first_instance if each.defendant == now.defendant), None)
    if appeal.protested or case.mentions("再审", case.judgment.sections.parties):
        return
    if not before or not before.total or not now.total:
        yield not_run("appeal", "no-first-sentence")
        return
    citation = provision("no-heavier-on-appeal", case.trial.last).citation
    defence_only = bool(appeal.appellants) and not case.mentions("抗诉|自诉", case.body)
    for change, plain in _heavier(before, now):
        words = say("heavier-on-appeal", change=change)
        yield finding(
            "heavier-on-appeal", words, citation, now.span, before.span, certain=defence_only and plain
        )


def _heavier(before: Sentence, now: Sentence) -> Iterator[tuple[Message, bool]]:
    """Each change for the worse, and whether it is one whatever else has changed."""
    assert before.total and now.total
    merged = bool(now.carried)  # the court may only be mending the sum of what is left to serve
    unchanged = severity(now.total) == severity(before.total)
    if severity(now.total) > severity(before.total):
        yield say("change", before=before.total, now=now.total), not merged
    elif before.probation and not now.probation and now.total.is_fixed:
        yield say("probation-withdrawn", period=before.probation), not merged
    elif before.probation and now.probation and now.probation.in_months > before.probation.in_months:
        yield say("probation-lengthened", before=before.probation, now=now.probation), unchanged
    fines = before.supplements.fine or 0, now.supplements.fine or 0
    if fines[1] > fines[0] and not before.supplements.confiscation and (unchanged or fines[0]):
        yield say("fine-raised", before=yuan(fines[0]), now=yuan(fines[1])), unchanged and bool(fines[0])
    had, has = before.supplements.rights_lost, now.supplements.rights_lost
    if has and has.in_months > (had.in_months if had else 0) and not before.supplements.rights_lost_for_life:
        yield say("rights-lengthened", now=has), unchanged and bool(had)


def _retrial(case: Case) -> Results:
    """The same bar binds the trial court after a remand, unless new facts are charged."""
    rule, parties, total = (
        provision("no-heavier-on-retrial", case.trial.last),
        case.judgment.sections.parties,
        case.sentence.total,
    )
    if not total or case.trial.last < rule.since or not case.mentions(_REMANDED, parties):
        return
    if case.mentions("抗诉|补充起诉|追加起诉|变更起诉|自诉|再审", parties):
        return
    span = case.mentions(rf"本院[^。]{{0,60}}作出[^。]{{0,160}}?{TERM}", parties) if case.simple else None
    first = case.mentions(TERM, span)
    if not first or not (before := term_in(normalise(first.of(case.judgment.text)))):
        yield not_run("appeal", "no-first-sentence")
    elif severity(total) > severity(before):
        words = say("heavier-on-retrial", change=say("change", before=before, now=total))
        yield finding("heavier-on-appeal", words, rule.citation, total.span, first)
