"""The term's last day, from its first and the time in custody (arts. 41, 44 and 47)."""

from dataclasses import dataclass
from datetime import date
from itertools import zip_longest

from cptp_core.judgment.model import Restraint
from cptp_core.judgment.terms import Term
from cptp_core.law.case import Case
from cptp_core.law.days import DAY, last_day
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, finding, not_run, say

# Whatever can move the last day, whether or not its dates were read.
_INTERRUPTED = "取保|监视居住|释放|[行治][政安]拘留|留置|戒毒|脱逃|逃跑|鉴定|顺延|扣[除减]|折抵(?:刑期)?(?![刑一1，。])|羁押的?[^一1，。]{1,6}[日天]"
_SLACK = 2  # days for each separate period: courts differ on counting its first and last, and the arrest


@dataclass(frozen=True, slots=True)
class _Custody:
    earlier: int  # days in custody before the term's first day
    free: int  # days at liberty after it
    periods: int


def check(case: Case) -> Results:
    sentence, total = case.sentence, case.sentence.total
    if not total or not total.length.in_months or sentence.probation:
        return
    if not sentence.starts or not sentence.ends:
        yield not_run("end-date", "no-term-dates")
    elif sentence.carried or sentence.probation_revoked:
        yield not_run("end-date", "earlier-sentence")
    else:
        yield from _last_day(case, total, sentence.starts, sentence.ends)


def _last_day(case: Case, total: Term, starts: date, ends: date) -> Results:
    rule = provision(f"credit-{total.penalty}")
    custody, stated = _custody(case.person.restraints, starts), case.sentence.credited_days
    plain = last_day(starts, total.length)
    shift = (ends - plain).days
    expected = custody.free - rule.high * (custody.earlier if stated is None else stated)
    slack = 1 + _SLACK * custody.periods
    readings = {
        expected,
        custody.free - rule.high * custody.earlier,
        -rule.high * (stated or 0),
        -(stated or 0),
    }
    if not shift and not expected or shift and any(abs(shift - reading) <= slack for reading in readings):
        return
    interrupted = (
        case.mentions(_INTERRUPTED, case.person.span, case.sentence.span) or custody.periods or stated
    )
    begins_in_custody = any(
        each.kind == "custody" and abs(each.start - starts) <= _SLACK * DAY for each in case.person.restraints
    )
    if not shift and (abs(expected) <= slack or not begins_in_custody):
        return  # a court may move the first day instead of the last
    if (
        interrupted
        and not custody.periods
        and stated is None
        and abs(shift) > 0
        and starts < ends
        and _may_explain(case, shift)
    ):
        yield not_run("end-date", "custody-unread")
        return
    words = say(
        "end-date",
        term=total,
        starts=starts,
        plain=plain,
        credit=custody.free - expected,
        free=custody.free,
        expected=plain + expected * DAY,
        ends=ends,
        days=abs(shift - expected),
    )
    certain = not interrupted and begins_in_custody and shift > slack + 30
    spans = (each.span for each in case.person.restraints)
    yield finding("end-date", words, rule.citation, case.sentence.span, *spans, certain=certain)


def _may_explain(case: Case, shift: int) -> bool:
    """Whether custody or liberty whose dates were not read could move the last day that far."""
    days = [each.start for each in case.person.restraints] + [case.offence.first]
    return abs(shift) <= (min(case.trial.last, case.sentence.ends or date.max) - min(days)).days


def _custody(restraints: tuple[Restraint, ...], starts: date) -> _Custody:
    earlier = free = periods = 0
    ordered = sorted(restraints, key=lambda each: each.start)
    held = [each for each in ordered if each.kind == "custody"]
    for this, following in zip_longest(held, held[1:]):
        if this.end and this.end < starts:
            earlier, periods = earlier + (this.end - this.start).days + 1, periods + 1
        elif this.end and following and following.start - this.end > DAY:
            free, periods = free + (following.start - this.end).days - 1, periods + 1
    return _Custody(earlier, free, periods)
