"""Loss of political rights (arts. 55 to 57)."""

from cptp_core.judgment.model import Charge
from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, finding, not_run, say

_FOREIGN = (
    "国籍(?!：?中)|[^户原祖党学军本]籍[，。人]|(?<!中华人民共和)(?<!中)国(?:公民|人[，。])"
    "|护照|[外英]文名|[A-Z]{2}[A-WYZ]{3}"
)
_FOR_LIFE = (Penalty.LIFE, Penalty.DEATH_REPRIEVED, Penalty.DEATH)


def check(case: Case) -> Results:
    sentence = case.sentence
    for charge in sentence.charges:
        if not charge.term or charge.term.penalty is Penalty.EXEMPT:
            continue
        if charge.term.penalty in _FOR_LIFE:
            yield from _for_life(case, charge, charge.term)
        else:
            yield from _for_a_time(case, charge, charge.term)
    yield from _dropped(case)


def _dropped(case: Case) -> Results:
    """A supplementary penalty survives the combining of sentences (art. 69)."""
    sentence, total = case.sentence, case.sentence.total
    lost = [charge for charge in sentence.charges if charge.supplements.rights_lost]
    if not (lost and len(sentence.charges) > 1 and total and total.span and sentence.span):
        return
    if not case.mentions("政治权利", sentence.span._replace(start=total.span.start)):
        words = say("rights-dropped", charge=lost[0].written)
        citation = provision("combined-supplements", case.trial.last).citation
        yield finding("rights-missing", words, citation, total.span, lost[0].span)


def _for_life(case: Case, charge: Charge, term: Term) -> Results:
    lost = charge.supplements.rights_lost_for_life or case.sentence.supplements.rights_lost_for_life
    if lost or _is_foreign(case):
        return
    if case.mentions("终[身生]", case.sentence.span):
        yield not_run("rights", "rights-unread")
    else:
        words = say("rights-for-life-missing", term=term)
        yield finding("rights-missing", words, provision("rights-life").citation, charge.span, certain=True)


def _for_a_time(case: Case, charge: Charge, term: Term) -> Results:
    rule, length = provision("rights"), charge.supplements.rights_lost
    low, high = Duration(rule.low), Duration(rule.high)
    own = len(case.sentence.charges) == 1 and not case.sentence.carried  # else it may be another's
    if charge.supplements.rights_lost_for_life:
        words = say("rights-length", term=term, length=say("for-life"), low=low, high=high)
        yield finding("rights-length", words, rule.citation, charge.span, certain=own)
    elif length is None:
        rule = provision("rights-state-security")
        if rule.covers(charge.name) and not (
            case.mentions("政治权利", case.sentence.span) or _is_foreign(case)
        ):
            words = say("rights-state-security", charge=charge.written)
            yield finding("rights-missing", words, rule.citation, charge.span, certain=True)
    elif term.penalty is Penalty.SURVEILLANCE:
        if length.in_months != term.length.in_months:
            words, citation = (
                say("rights-surveillance", term=term, length=length),
                provision("rights-surveillance").citation,
            )
            yield finding("rights-length", words, citation, length.span or charge.span, certain=own)
    elif not rule.low <= length.in_months <= rule.high:
        words = say("rights-length", term=term, length=length, low=low, high=high)
        yield finding("rights-length", words, rule.citation, length.span or charge.span, certain=True)
    elif case.was_minor and not provision("rights-state-security").covers(charge.name):
        words = say("rights-minor", length=length)
        yield finding("rights-minor", words, provision("minor-rights").citation, length.span or charge.span)


def _is_foreign(case: Case) -> bool:
    """A foreigner has no political rights to lose."""
    return bool(case.mentions(_FOREIGN, case.person.span) or case.mentions("驱逐出境", case.sentence.span))
