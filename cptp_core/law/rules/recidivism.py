"""Recidivism found without its conditions, or overlooked (arts. 65, 66 and 356)."""

import math

from cptp_core.judgment.days import after, age_on
from cptp_core.judgment.facts import Circumstance, Factor
from cptp_core.judgment.model import Conviction
from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.ladders import severity
from cptp_core.law.wording import Results, finding, not_run, say
from cptp_core.messages import Message

_TIME_TO_TRIAL = 2  # years: one sentenced within them of turning 18 may have offended as a minor


def check(case: Case) -> Results:
    if found := case.finds(Factor.RECIDIVISM):
        yield from _unfounded(case, found)
    elif case.reasoned and not _speaks_of(case, "累犯", "65", "66"):
        yield from list(_special(case)) or _overlooked(case)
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
        age = case.person.age_at_offence
        certain &= age is not None and age < provision("minor").low
        words, spans = say("recidivism-minor"), (found.span, case.person.span)
        yield finding("recidivism-unfounded", words, young.citation, *spans, certain=certain)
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
    first, age = case.judgment.first_offence, _age_when_sentenced(case, earlier)
    if earlier.term and not _is_prison(earlier.term):
        return say("earlier-light", term=earlier.term)
    if _is_negligent(earlier.charge):
        return say("earlier-negligent", charge=earlier.charge or "")
    if earlier.probation and not earlier.released and not case.mentions("撤销|收监", case.person.span):
        return say("earlier-suspended")
    if age < provision("minor").low and case.trial.first >= provision("recidivism-minor").since:
        return say("earlier-minor", sentenced=earlier.sentenced or "")
    if earlier.released and first and not case.mentions("假释", earlier.span):
        over = after(earlier.released, Duration(provision("recidivism").high))
        if first > over:
            return say("earlier-lapsed", released=earlier.released, over=over, day=first)
    return None


def _overlooked(case: Case) -> Results:
    rule, day = provision("recidivism"), case.judgment.last_offence
    grave = [c for c in case.sentence.charges if c.term and _is_prison(c.term) and not _is_negligent(c.name)]
    for earlier in reversed(case.person.convictions) if grave and Factor.MINOR not in case.factors else ():
        adult = _age_when_sentenced(case, earlier) >= provision("minor").low + _TIME_TO_TRIAL
        if not earlier.term or earlier.probation or not adult or _why_not(case, earlier):
            continue
        if not earlier.released or not day:
            yield not_run("recidivism", "no-release-date" if day else "no-offence-date")
            return
        within = earlier.released < day <= after(earlier.released, Duration(rule.high))
        if within and not case.mentions("假释|未成年", earlier.span):
            words = say("recidivism-overlooked", term=earlier.term, released=earlier.released, day=day)
            yield finding("recidivism-overlooked", words, rule.citation, earlier.span, grave[0].span)
            return


def _special(case: Case) -> Results:
    """Offences against state security, of terrorism and of organised crime count at any distance."""
    rule = provision("special-recidivism", case.offence.first)
    for earlier in case.person.convictions:
        served = earlier.released and earlier.released < case.offence.last and not earlier.probation
        if served and rule.covers(earlier.charge) and any(rule.covers(c.name) for c in case.sentence.charges):
            words = say("special-recidivism", earlier=earlier.charge or "")
            yield finding("recidivism-overlooked", words, rule.citation, earlier.span)
            return


def _drugs(case: Case) -> Results:
    rule, record = provision("drug-recidivism"), case.person.convictions
    earlier = next((each for each in record if each.charge in rule.charges), None)
    charge = next((each for each in case.sentence.charges if rule.covers(each.name)), None)
    if found := case.finds(Factor.DRUG_RECIDIVISM):
        all_read = record and all(each.charge and not case.mentions("毒品罪", each.span) for each in record)
        if all_read and not earlier:
            yield finding("drug-recidivism", say("drug-recidivism-unfounded"), rule.citation, found.span)
    elif earlier and charge and case.reasoned and not _speaks_of(case, "再犯(?![应罪])", "356"):
        before = not earlier.sentenced or earlier.sentenced < case.offence.last
        if before and Factor.MINOR not in case.factors:
            words = say("drug-recidivism-overlooked", earlier=earlier.charge or "", charge=charge.written)
            yield finding("drug-recidivism", words, rule.citation, earlier.span, charge.span)


def _age_when_sentenced(case: Case, earlier: Conviction) -> float:
    """An unknown age counts as an adult's."""
    born = case.person.born
    return age_on(earlier.sentenced, born) if born and earlier.sentenced else math.inf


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
