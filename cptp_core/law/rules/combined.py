"""The sentence to be served for several charges, or with an earlier sentence (arts. 69 to 71)."""

from collections.abc import Sequence
from dataclasses import replace

from cptp_core.judgment.model import Charge, Conviction
from cptp_core.judgment.sections import words_of
from cptp_core.judgment.terms import DURATION, TIMED, Duration, Penalty, Term, duration_in
from cptp_core.law.case import Case
from cptp_core.law.findings import Finding, Severity
from cptp_core.law.general import Provision, imprisonment_cap, provision
from cptp_core.law.ladders import severity
from cptp_core.law.wording import Results, cite, finding, joined, not_run, say, yuan

_EARLIER = "前罪|原判|原犯|前犯|余刑|[尚还]?[未没]有?执行|剩余|撤销|连同|与[^，。]{0,60}(?:判决|判处)"
_STATED_SUM = f"(?<![罪执行])总[和合]刑期为?(?:有期徒刑)?{DURATION}(?=[，；。])"


def check(case: Case) -> Results:
    yield from _sentenced_twice(case)
    suspended = [each for each in case.person.convictions if each.probation]
    if case.sentence.probation_revoked and not case.sentence.carried and len(suspended) == 1:
        yield from _with_record(case, *suspended)
    else:
        yield from _combined(case)


def _with_record(case: Case, revoked: Conviction) -> Results:
    """The verdict does not repeat the revoked term. That in the heading can only warn."""
    carried = Charge(revoked.charge, revoked.charge or "", revoked.term, span=revoked.span)
    for result in _combined(Case(case.judgment, replace(case.sentence, carried=(carried,)))):
        yield replace(result, severity=Severity.WARNING) if isinstance(result, Finding) else result


def _combined(case: Case) -> Results:
    sentence = case.sentence
    parts = sentence.charges + sentence.carried
    terms = [part.term for part in parts if part.term]
    merges = sentence.probation_revoked or sentence.parole_revoked or case.mentions(_EARLIER, sentence.span)
    lost = len(parts) == 1 and case.mentions("并罚|合并", sentence.span)
    if len(parts) == 1 and (not terms or sentence.total in (None, *terms)):
        return
    if len(terms) < len(parts) or lost or (merges and not sentence.carried):
        yield not_run("combined", "parts-unread")
    elif sentence.total is None:
        yield from _no_total(case, terms)
    else:
        yield from _principal(case, terms, sentence.total)
        yield from _stated_sum(case, terms)
        yield from _surveillance(case, terms, sentence.total)
        yield from _fines(case)


def _sentenced_twice(case: Case) -> Results:
    """One person of the heading has several items of the verdict, which nothing combines."""
    name, judgment = case.sentence.defendant, case.judgment
    own = [each for each in judgment.sentences if each.defendant == name]
    terms = [each.total for each in own if each.total and each.total.penalty in TIMED]
    namesakes = (
        len(judgment.sentences) <= len(judgment.defendants) or "某" in name and len(judgment.defendants) > 1
    )
    combined = case.mentions("并罚|合并|决定执行", judgment.sections.verdict)
    if len(terms) > 1 and own[0] == case.sentence and case.reasoned and not namesakes and not combined:
        words, citation = (
            say("combined-missing", terms=joined(terms)),
            provision("combined-imprisonment").citation,
        )
        yield finding("combined-missing", words, citation, *(each.span for each in own))


def _no_total(case: Case, terms: Sequence[Term]) -> Results:
    names = [part.name for part in case.sentence.charges + case.sentence.carried]
    plain = case.reasoned and len(set(names)) == len(names) and all(term.penalty in TIMED for term in terms)
    if not plain or case.mentions("决定|合并|并罚", case.sentence.span):
        yield not_run("combined", "no-total")
    else:
        words = say("combined-missing", terms=joined(terms))
        yield finding(
            "combined-missing", words, provision("combined-imprisonment").citation, case.sentence.span
        )


def _principal(case: Case, terms: Sequence[Term], total: Term) -> Results:
    sentence = case.sentence
    gravest = max(terms, key=severity)
    # Only the unserved part of an earlier sentence counts under art. 71, and its length is rarely given.
    unserved = sentence.probation_revoked and not case.mentions("余刑|剩余", sentence.span)
    whole = (
        unserved
        or all(each.remaining for each in sentence.carried)
        or (case.alone and case.cites("70") and not case.cites("71"))
    )
    own = max((charge.term for charge in sentence.charges if charge.term), key=severity)
    least = gravest if whole else own
    rule = provision(f"combined-{gravest.penalty if gravest.penalty in TIMED else Penalty.IMPRISONMENT}")
    citation = cite(rule.citation, *[provision("earlier-sentence").citation] * bool(sentence.carried))
    spans = total.span, *(term.span for term in terms)
    certain = (
        not sentence.unread and len(terms) > 1 and not case.mentions("罪[^，。]{0,8}总[和合]", sentence.span)
    )
    if severity(total) < severity(least):
        words = say("combined-below", total=total, longest=least)
        certain &= severity(total) < severity(own)
        yield finding("combined-range", words, citation, *spans, certain=certain)
    elif total.penalty is not gravest.penalty and severity(total) > severity(gravest):
        words = say("combined-kind", total=total, terms=joined(terms))
        yield finding("combined-kinds", words, citation, *spans, certain=certain)
    elif total.penalty in TIMED:
        yield from _not_too_long(case, terms, total, citation, certain)


def _not_too_long(case: Case, terms: Sequence[Term], total: Term, citation: str, certain: bool) -> Results:
    alike = [term for term in terms if term.penalty is total.penalty]
    absorbed = [t for t in terms if (t.penalty, total.penalty) == (Penalty.DETENTION, Penalty.IMPRISONMENT)]
    if not alike:
        return
    length, added = total.length.in_months, _sum(alike)
    spans = total.span, *(term.span for term in terms)
    mixed, cap = provision("combined-kinds"), _cap(case, total.penalty, added)
    if length > _sum(alike + absorbed).in_months:
        words = say(
            "combined-above", total=total, terms=joined((term.length for term in alike), "plus"), sum=added
        )
        yield finding("combined-range", words, citation, *spans, certain=certain)
    elif length > added.in_months and case.trial.first >= mixed.since:
        words = say("combined-detention", total=total, sum=added, detention=joined(absorbed))
        yield finding("combined-kinds", words, mixed.citation, *spans, certain=certain)
    elif length > cap.high:
        words = say("combined-cap", total=total, sum=added, cap=Duration(cap.high))
        yield finding("combined-cap", words, cap.citation, *spans, certain=certain)
    elif absorbed and case.trial.first < mixed.since:
        yield not_run("combined-kinds", "no-rule-yet", since=mixed.since)


def _stated_sum(case: Case, terms: Sequence[Term]) -> Results:
    """The total is chosen below the sum, so a slip in adding can move it."""
    span = case.mentions(_STATED_SUM, case.sentence.span)
    if not span or case.sentence.carried or any(term.penalty is not Penalty.IMPRISONMENT for term in terms):
        return
    stated, added = duration_in(words_of(case.judgment.text, span)), _sum(terms)
    if stated and stated.in_months != added.in_months:
        words = say("combined-sum", stated=stated, terms=joined((t.length for t in terms), "plus"), sum=added)
        yield finding("combined-sum", words, provision("combined-imprisonment").citation, span)


def _cap(case: Case, penalty: Penalty, added: Duration) -> Provision:
    if penalty is Penalty.IMPRISONMENT:
        return imprisonment_cap(added.in_months, case.offence.last)
    return provision(f"combined-{penalty}")


def _surveillance(case: Case, terms: Sequence[Term], total: Term) -> Results:
    """管制 is served after custody, so the total names it beside the term."""
    rule = provision("combined-kinds")
    left = [term for term in terms if term.penalty is Penalty.SURVEILLANCE]
    if left and total.is_fixed and not case.sentence.then_served and case.trial.first >= rule.since:
        words = say("combined-surveillance", total=total, left=joined(left))
        yield finding("combined-kinds", words, rule.citation, total.span, *(term.span for term in left))


def _fines(case: Case) -> Results:
    sentence = case.sentence
    fines = [charge.supplements.fine for charge in sentence.charges if charge.supplements.fine]
    earlier = sum(charge.supplements.fine or 0 for charge in sentence.carried)  # may have been paid
    total = sentence.supplements.fine
    if total is None or not fines or sentence.supplements.confiscation:
        return
    if total < sum(fines) or (total > sum(fines) + earlier and not sentence.carried):
        added = joined(map(yuan, fines), "plus")
        words = say("combined-fines", total=yuan(total), fines=added, sum=yuan(sum(fines)))
        rules = provision("combined-supplements", case.trial.last), provision("combined-fines")
        certain = not sentence.unread and (total < sum(fines) or len(fines) == len(sentence.charges))
        yield finding(
            "combined-fines", words, cite(*(rule.citation for rule in rules)), sentence.span, certain=certain
        )


def _sum(terms: Sequence[Term]) -> Duration:
    return Duration(sum(term.length.months for term in terms), sum(term.length.days for term in terms))
