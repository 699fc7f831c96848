"""Minors, pregnant women and people aged 75 or more (arts. 17, 17-1 and 49)."""

from cptp_core.judgment.days import age_on
from cptp_core.judgment.facts import Factor
from cptp_core.judgment.sections import words_of
from cptp_core.judgment.terms import Penalty, Term
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, finding, not_run, say
from cptp_core.text.patterns import lazy

_IMPLAUSIBLE = 10  # years: below this a date was misread, such as a victim's birth for the offence
_ROUGH_AGE = lazy(r"[，（](?:现年)?(?P<age>\d\d)周?岁|(?P<year>(?:19|20)\d\d)年[\d×X*某月日]{0,8}出?生")
_MARGIN = 4  # years: the heading may be older than the trial, and may count the year of birth as one
_DEATH = (Penalty.DEATH_REPRIEVED, Penalty.DEATH)


def check(case: Case) -> Results:
    born, last = case.person.born, case.judgment.last_offence
    age = age_on(last, born) if born and last else case.person.age_at_offence  # the most that it can be
    if age is not None and age < _IMPLAUSIBLE:
        age = None
    if age is not None:
        yield from _liable(case, age)
        yield from _overlooked(case, age)
    elif not _is_far_from_the_limits(case):
        yield not_run("age", "no-offence-date" if born else "no-birth-date")
    young = provision("minor-life")
    for charge in case.sentence.charges:
        if charge.term and charge.term.penalty in _DEATH:
            yield from _death(case, charge.term, age)
        elif charge.term and charge.term.penalty is Penalty.LIFE and age and age < young.low:
            yield finding("minor-life", say("minor-life", age=age), young.citation, charge.term.span)


def _is_far_from_the_limits(case: Case) -> bool:
    """By an age or a year of birth in the heading, where it gives no day."""
    stated = _ROUGH_AGE.search(words_of(case.judgment.text, case.person.span), 0, 60)
    if not stated or not case.judgment.first_offence:
        return False
    tried = case.trial.first.year
    born = int(stated["year"]) if stated["year"] else tried - int(stated["age"])
    youngest, oldest = case.judgment.first_offence.year - born, tried - born
    return provision("minor").low + _MARGIN <= youngest and oldest + _MARGIN <= provision("elderly").low


def _liable(case: Case, age: int) -> Results:
    rules = [provision(name) for name in ("liable", "liable-for-grave", "liable-for-gravest")]
    for charge in case.sentence.charges:
        open_to = [
            r for r in rules if r.since <= case.offence.last and (not r.charges or charge.name in r.charges)
        ]
        rule = min(open_to, key=lambda rule: rule.low, default=rules[0])
        if age < rule.low:
            words = say("under-age", age=age, charge=charge.written, least=rule.low)
            certain = case.simple and bool(case.finds(Factor.MINOR))
            yield finding("under-age", words, rule.citation, case.person.span, charge.span, certain=certain)


def _overlooked(case: Case, age: int) -> Results:
    """Leniency is due to a minor, and to an old person who offends by negligence."""
    reasoning = case.judgment.sections.reasoning
    minor, old = provision("minor", case.trial.last), provision("elderly")
    negligent = all(charge.name in provision("negligent").charges for charge in case.sentence.charges)
    if (
        not case.reasoned
        or case.mentions("周岁|未成年|老年|年满|年事", reasoning)
        or case.cites("17", "17-1")
    ):
        return
    if age < minor.low:
        yield finding("age-overlooked", say("minor-overlooked", age=age), minor.citation, case.person.span)
    elif age >= old.low and negligent and case.trial.first >= old.since:
        yield finding("age-overlooked", say("elderly-overlooked", age=age), old.citation, case.person.span)


def _death(case: Case, term: Term, age: int | None) -> Results:
    rule, old = provision("no-death"), provision("no-death-elderly")
    minor, pregnant, born = case.finds(Factor.MINOR), case.finds(Factor.PREGNANT), case.person.born
    aged = Factor.ELDERLY in case.factors or (born and age_on(case.trial.first, born) >= old.low)
    if minor or (age and age < provision("minor").low):
        certain = bool(minor and case.is_beyond_doubt(minor) and len(case.sentence.charges) == 1)
        words, span = say("death-minor", term=term), minor.span if minor else case.person.span
    elif Factor.PREGNANT in case.factors:
        certain = bool(pregnant and case.is_beyond_doubt(pregnant))
        words, span = say("death-pregnant", term=term), pregnant.span if pregnant else None
    elif aged and case.trial.first >= old.since and not case.mentions("特别残忍|极其残忍", case.body):
        rule, certain = old, case.reasoned
        words, span = say("death-elderly", term=term), case.person.span
    else:
        return
    yield finding("death-barred", words, rule.citation, term.span, span, certain=certain)
