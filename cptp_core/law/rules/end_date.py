"""The term's last day, from its first and the time in custody (arts. 41, 44 and 47)."""

from dataclasses import dataclass
from datetime import date

from cptp_core.judgment.days import DAY, last_day
from cptp_core.judgment.terms import Term
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, cite, finding, not_run, say
from cptp_core.text.dates import DATE
from cptp_core.text.span import Span

# Whatever can move the last day, whether or not its dates were read.
_INTERRUPTED = (
    "取保|监视居住|释放|[行治][政安](?:拘留|处罚)|留置|戒毒|脱逃|逃跑|鉴定期间|顺延|扣[除减]"
    "|折抵(?:刑期)?(?![刑一1，。])|羁押的?[^一1，。]{1,6}[日天]"
)
_DATES = f"{DATE}[^。；]{{0,40}}?[至到]{DATE}"
_LONGEST_NOTE = 200
_SLACK = 2  # days for each separate period: courts differ on counting its first and last, and the arrest
_MONTH = 28


@dataclass(frozen=True, slots=True)
class _Custody:
    earlier: int  # days of custody before the term's first day
    free: int  # days at liberty after it
    periods: int  # that these were counted from
    at_start: bool  # the term's first day is that of an arrest
    designated: bool  # some of it is residence at a designated place, which counts half


def check(case: Case) -> Results:
    sentence, total = case.sentence, case.sentence.total
    if not total or not total.length.in_months or sentence.probation:
        return
    if not sentence.starts or not sentence.ends:
        yield not_run("end-date", "no-term-dates")
    elif sentence.carried or sentence.probation_revoked or sentence.parole_revoked:
        yield not_run("end-date", "earlier-sentence")
    else:
        yield from _last_day(case, total, sentence.starts, sentence.ends)


def _last_day(case: Case, total: Term, starts: date, ends: date) -> Results:
    rule, custody, stated = (
        provision(f"credit-{total.penalty}"),
        _custody(case, starts),
        case.sentence.credited_days,
    )
    plain = last_day(starts, total.length)
    shift = (ends - plain).days
    credit = rule.high * (custody.earlier if stated is None else stated)
    slack = 1 + _SLACK * (custody.periods + (starts.day > _MONTH))
    if shift == 0:  # right, unless custody is left out; but a court may move the first day instead
        readings = [0] if not custody.at_start else [custody.free - credit]
    else:
        readings = [custody.free - credit, custody.free - rule.high * custody.earlier, *_either_way(stated)]
    if any(abs(shift - reading) <= slack for reading in readings):
        return
    note = _note(case)
    interrupted = custody.periods or stated or case.mentions(_INTERRUPTED, case.person.span, note)
    unread = not custody.periods and stated is None and (interrupted or not case.person.restraints)
    slip_of_the_pen = ends.day == plain.day or ends < starts
    if unread and not slip_of_the_pen and _has_room(case, starts, shift):
        yield not_run("end-date", "custody-unread")
        return
    expected = plain + (custody.free - credit) * DAY
    values = {"credit": credit, "free": custody.free, "days": abs((ends - expected).days)}
    words = say("end-date", term=total, starts=starts, plain=plain, expected=expected, ends=ends, **values)
    residence = provision("credit-residence", case.trial.last)
    citation = cite(rule.citation, *[residence.citation] * custody.designated)
    certain = not interrupted and custody.at_start and shift >= _MONTH  # longer than the sentence allows
    spans = (each.span for each in case.person.restraints)
    yield finding(
        "end-date", words, citation, case.mentions(_DATES, note), total.span, *spans, certain=certain
    )


def _note(case: Case) -> Span | None:
    """The sentence with the words after it that give its dates."""
    span, verdict = case.sentence.span, case.judgment.sections.verdict
    if not span or not verdict or span.start < verdict.start:
        return span
    later = [
        each.span.start for each in case.judgment.sentences if each.span and each.span.start > span.start
    ]
    return Span(span.start, min(verdict.end, span.end + _LONGEST_NOTE, *later))


def _either_way(stated: int | None) -> list[int]:
    """The verdict's own count may be of days held or of days at liberty."""
    return [-stated, stated] if stated else []


def _has_room(case: Case, starts: date, shift: int) -> bool:
    """Whether there was time for that much custody before the first day, or liberty after it."""
    return -(starts - case.offence.first).days <= shift <= (case.trial.last - starts).days


def _custody(case: Case, starts: date) -> _Custody:
    earlier = free = 0.0
    periods, designated = 0, bool(case.mentions("指定居所", case.person.span))
    restraints = sorted(case.person.restraints, key=lambda each: each.start)
    held = [each for each in restraints if each.kind == "custody"]
    for each in restraints:
        if each.kind == "residence" and designated and each.end:
            half = (each.end - each.start).days / provision("credit-residence").high
            earlier, free = (earlier + half, free) if each.start < starts else (earlier, free - half)
            periods += 1
    for this, following in zip(held, [*held[1:], None], strict=False):
        if this.end and this.end < starts:
            earlier, periods = earlier + (this.end - this.start).days + 1, periods + 1
        elif this.end and following and following.start - this.end > DAY:
            free, periods = free + (following.start - this.end).days - 1, periods + 1
    at_start = any(abs(each.start - starts) <= _SLACK * DAY for each in held)
    return _Custody(round(earlier), round(max(free, 0)), periods, at_start, designated)
