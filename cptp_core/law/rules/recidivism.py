"""Recidivism found without its conditions, or overlooked (arts. 65, 66 and 356)."""

from cptp_core.judgment.facts import Circumstance, Factor
from cptp_core.judgment.model import Conviction
from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.law.case import Case
from cptp_core.law.days import after, age_on
from cptp_core.law.general import provision
from cptp_core.law.ladders import severity
from cptp_core.law.wording import Results, finding, not_run, say
from cptp_core.messages import Message

_TIME_TO_TRIAL = 2  # years: one sentenced within them of turning 18 may have offended as a minor


def check(case: Case) -> Results:
    if found := case.finds(Factor.RECIDIVISM):
        yield from _unfounded(case, found)
    elif case.reasoned and not _speaks_of(case, "累犯", "65", "66"):
        yield from _overlooked(case)
    yield from _drugs(case)


def _unfounded(case: Case, found: Circumstance) -> Results:
    rule, charges = provision("recidivism"), case.sentence.charges
    special = provision("special-recidivism", case.offence.last)
    if any(special.covers(charge.name) for charge in charges):
        return
    young = provision("recidivism-minor")
    certain = case.is_beyond_doubt(found)
    if all(_is_negligent(charge.name) for charge in charges):
        words = say("recidivism-negligent", charge=charges[0].written)
        yield finding(
            "recidivism-unfounded", words, rule.citation, found.span, charges[0].span, certain=certain
        )
    elif case.was_minor and case.simple and case.trial.first >= young.since:
        yield finding(
            "recidivism-unfounded", say("recidivism-minor"), young.citation, found.span, case.person.span
        )
    elif all(charge.term and not _is_prison(charge.term) for charge in charges):
        words = say("recidivism-light", term=charges[0].term or "")
        yield finding("recidivism-unfounded", words, rule.citation, found.span, charges[0].span)
    elif not case.person.convictions:
        yield not_run("recidivism", "no-record")
    elif all(faults := [_why_not(case, earlier) for earlier in case.person.convictions]):
        last = case.person.convictions[-1]
        citation = provision("recidivism-after-probation" if last.probation else "recidivism").citation
        words = say("recidivism-unfounded", why=faults[-1] or "")
        yield finding("recidivism-unfounded", words, citation, found.span, last.span)


def _why_not(case: Case, earlier: Conviction) -> Message | None:
    """What keeps an earlier conviction from counting; None if it does or may."""
    born, first = case.person.born, case.judgment.first_offence
    young = provision("recidivism-minor")
    if earlier.term and not _is_prison(earlier.term):
        return say("earlier-light", term=earlier.term)
    if _is_negligent(earlier.charge):
        return say("earlier-negligent", charge=earlier.charge or "")
    if earlier.probation and not earlier.released and not case.mentions("撤销|收监", case.person.span):
        return say("earlier-suspended")
    if born and earlier.sentenced and case.trial.first >= young.since:
        if age_on(earlier.sentenced, born) < provision("minor").low:
            return say("earlier-minor", sentenced=earlier.sentenced)
    if earlier.released and first and not case.mentions("假释", earlier.span):
        over = after(earlier.released, Duration(provision("recidivism").high))
        if first > over:
            return say("earlier-lapsed", released=earlier.released, over=over, day=first)
    return None


def _overlooked(case: Case) -> Results:
    day, born = case.judgment.last_offence, case.person.born
    special = provision("special-recidivism", case.offence.first)
    for earlier in reversed(case.person.convictions):
        served = earlier.released and day and earlier.released < day and not earlier.probation
        if served and special.covers(earlier.charge):
            if any(special.covers(charge.name) for charge in case.sentence.charges):
                words = say("special-recidivism", earlier=earlier.charge or "")
                yield finding("recidivism-overlooked", words, special.citation, earlier.span)
                return
        grave = [
            c for c in case.sentence.charges if c.term and _is_prison(c.term) and not _is_negligent(c.name)
        ]
        if not grave or not earlier.term or earlier.probation or _why_not(case, earlier):
            continue
        if (
            born
            and earlier.sentenced
            and age_on(earlier.sentenced, born) < provision("minor").low + _TIME_TO_TRIAL
        ):
            continue
        if not earlier.released or not day:
            yield not_run("recidivism", "no-release-date" if day else "no-offence-date")
            return
        rule = provision("recidivism")
        within = earlier.released < day <= after(earlier.released, Duration(rule.high))
        if within and Factor.MINOR not in case.factors and not case.mentions("假释|未成年", earlier.span):
            words = say("recidivism-overlooked", term=earlier.term, released=earlier.released, day=day)
            yield finding("recidivism-overlooked", words, rule.citation, earlier.span, grave[0].span)
            return


def _drugs(case: Case) -> Results:
    rule, convictions = provision("drug-recidivism"), case.person.convictions
    earlier = next((each for each in convictions if each.charge in rule.charges), None)
    charge = next((each for each in case.sentence.charges if rule.covers(each.name)), None)
    if found := case.finds(Factor.DRUG_RECIDIVISM):
        if (
            convictions
            and all(each.charge for each in convictions)
            and not case.mentions("毒品罪", *(c.span for c in convictions))
        ):
            if not earlier:
                yield finding("drug-recidivism", say("drug-recidivism-unfounded"), rule.citation, found.span)
    elif earlier and charge and case.reasoned and not _speaks_of(case, "再犯(?![应罪])", "356"):
        before = not earlier.sentenced or earlier.sentenced < case.offence.last
        if before and Factor.MINOR not in case.factors:
            words = say("drug-recidivism-overlooked", earlier=earlier.charge or "", charge=charge.written)
            yield finding("drug-recidivism", words, rule.citation, earlier.span, charge.span)


def _speaks_of(case: Case, words: str, *articles: str) -> bool:
    """Of this defendant, or in a citation that can only be for this one."""
    said = any(case.reasons.find(words))
    return said or (
        case.alone and bool(case.mentions(words, case.judgment.sections.reasoning) or case.cites(*articles))
    )


def _is_prison(term: Term) -> bool:
    return severity(term) >= severity(Term(Penalty.IMPRISONMENT))


def _is_negligent(charge: str | None) -> bool:
    return charge in provision("negligent").charges
