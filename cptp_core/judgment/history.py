"""A defendant's past as the heading gives it: other names, birth, earlier convictions, custody and bail."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.model import Conviction, Defendant, Restraint
from cptp_core.judgment.parties import Entry
from cptp_core.judgment.terms import DURATION, TERM, Penalty, Term, duration_in, term_in
from cptp_core.text.clean import Cleaned
from cptp_core.text.dates import DateMention, find_dates
from cptp_core.text.span import Span

_ALIASES = re.compile(
    r"(?:曾用名|别名|又名|化名|小名|绰号|外号|自[报称]名?|冒名|乳名)[：为叫]?((?:[“”\"]?[^，。；：（）、“”\"]{2,8}[“”\"]?、?){1,4})"
)
_BORN = re.compile(r"(?:出生|生)(?:于|日期：?)?$")
_SENTENCED = re.compile(
    rf"(?:判[处决]?|处以?|决定执行|合并执行)[^，。；]{{0,4}}?(?P<term>{TERM})|(?P<exempt>免[予于除]刑事处[罚分])|(?:单处|判处)罚金|被判(?:过)?刑"
)
_CHARGE = re.compile(
    r"(?:因涉嫌犯?|因犯有?|犯有?|因|以)((?:(?!因|于\d)[^，。；犯]|犯(?=罪[所活方])){2,40}?)(?:罪(?![所活方、])|(?=[，于被]|\d{4}年))"
)
_SUSPENDED = re.compile(rf"[^。；]{{0,24}}?缓[刑期](?:执行)?({DURATION})")
_RELEASED = re.compile(r"刑满|满刑|释放|执行完毕|假释|出狱|刑期[^，。；]{0,30}(?:止|届满)")
_THIS_CASE = re.compile(r"因本案|因涉嫌|涉嫌|现因|本案")
_MEASURE = re.compile(
    r"(?P<waiting>(?:不予?|未)(?:批准|执行)?逮捕|(?:批准|决定)逮捕(?=[^。；]{0,50}执行)|行政拘留|治安拘留|司法拘留|现[被在]?羁?押|追逃|解除)"
    r"|(?P<custody>刑事拘留|刑拘|拘留|逮捕|羁押|留置|抓获|收押|收监|执行(?=[。，；]))|(?P<bail>取保候?审?)|(?P<residence>监视居住)|(?P<freed>释放)"
)


def defendant_of(cleaned: Cleaned, entry: Entry) -> Defendant:
    text = cleaned.text
    dates = list(find_dates(text, *entry.span))
    convictions = list(_convictions(cleaned, entry.span, dates))
    born = _born(text, dates)
    aliases = [
        alias.strip('“”"')
        for listed in _ALIASES.findall(text, entry.span.start, min(entry.span.end, entry.span.start + 120))
        for alias in listed.rstrip("、").split("、")
    ]
    return Defendant(
        entry.name,
        tuple(dict.fromkeys(alias for alias in aliases if alias != entry.name)),
        born.first if born and born.is_exact else None,
        convictions=tuple(convictions),
        restraints=_restraints(cleaned, entry.span, [d for d in dates if d is not born]),
        span=cleaned.original(*entry.span),
    )


def age_on(born: date, day: date) -> int:
    """In law, a year of age is completed on the day after the birthday."""
    return day.year - born.year - ((day.month, day.day) <= (born.month, born.day))


def _born(text: str, dates: list[DateMention]) -> DateMention | None:
    for found in dates[:2]:
        if _BORN.search(text, max(found.span.start - 6, 0), found.span.start) or re.match(
            "，?出?生", text[found.span.end : found.span.end + 3]
        ):
            return found
    return None


def _convictions(cleaned: Cleaned, entry: Span, dates: list[DateMention]) -> Iterator[Conviction]:
    text = cleaned.text
    found = list(_SENTENCED.finditer(text, *entry))
    start = entry.start
    group: list[Conviction] = []  # the charges of one judgment, or of several served together
    for sentenced, limit in zip(found, [*(f.start() for f in found[1:]), entry.end], strict=False):
        start = (
            max(start, text.rfind("。", start, sentenced.start()) + 1)
            if _CHARGE.search(text, max(start, text.rfind("。", start, sentenced.start())), sentenced.start())
            else start
        )
        lead = text[start : sentenced.start()]
        words = sentenced["term"] or sentenced["exempt"]
        term = term_in(words) if words else Term(Penalty.SUPPLEMENTARY) if "罚金" in sentenced[0] else None
        suspended = _SUSPENDED.match(text, sentenced.end(), limit)
        probation = duration_in(suspended[1]) if suspended and "撤销" not in suspended[0] else None
        released = _released(text, Span(sentenced.end(), limit), dates)
        charges = [name for listed in _CHARGE.findall(lead + "，") for name in _names(listed)]
        own = [d for d in dates if start <= d.span.start < sentenced.start() and not _is_other_event(text, d)]
        day = own[-1].first if own and own[-1].is_exact else None
        if "执行" in sentenced[0] and group and not charges:
            group = [replace(c, probation=probation, released=c.released or released) for c in group]
        elif "本案" not in lead.rpartition("因")[2] and "减" not in lead[-6:]:
            day = day or (group[-1].sentenced if group and not own and "因" not in lead else None)
            if own or "因" in lead:
                yield from group
                group = []
            opens = _CHARGE.search(text, start, sentenced.start())
            first = min(
                opens.start() if opens else sentenced.start(),
                own[-1].span.start if own else sentenced.start(),
            )
            span = cleaned.original(first, suspended.end() if suspended and probation else sentenced.end())
            group = [replace(c, released=c.released or released) for c in group]
            group += [Conviction(name, term, day, released, probation, span) for name in charges or [None]]
        start = sentenced.end()
    yield from group


def _names(listed: str) -> list[str]:
    whole = official_name(listed)
    return [whole] if whole else [name for part in listed.split("、") if (name := official_name(part))]


def _is_other_event(text: str, mention: DateMention) -> bool:
    clause = re.split("[，。；]", text[mention.span.end : mention.span.end + 40])[0]
    return bool(re.search("出?生|释放|刑满|拘留|劳动教养|戒毒|逮捕", clause)) and "判" not in clause


def _released(text: str, after: Span, dates: list[DateMention]) -> date | None:
    """The day on which the sentence was served out. That of a release on parole is not."""
    this_case = _THIS_CASE.search(text, *after)
    found = list(_RELEASED.finditer(text, after.start, this_case.start() if this_case else after.end))
    for release in found:
        clause = max(text.rfind(stop, after.start, release.start()) for stop in "。；")
        own = [d for d in dates if max(clause, after.start) <= d.span.start < release.end()]
        if own and own[-1].is_exact and release[0] != "假释" and release.end() - own[-1].span.end < 30:
            return own[-1].first
    return None


def _restraints(cleaned: Cleaned, entry: Span, dates: list[DateMention]) -> tuple[Restraint, ...]:
    text = cleaned.text
    steps = sorted(_steps(text, _this_case(text, entry), dates), key=lambda step: step[0])
    periods: list[Restraint] = []
    for day, kind, span in steps:
        last = periods[-1] if periods and periods[-1].end is None else None
        if last and last.kind == kind:
            continue
        if last:
            periods[-1] = replace(last, end=day)
        if kind != "freed":
            periods.append(Restraint(kind, day, span=cleaned.original(*span)))
    return tuple(periods)


def _this_case(text: str, entry: Span) -> Span:
    """The measures before an earlier conviction belong to that case."""
    earlier = [found.end() for found in _SENTENCED.finditer(text, *entry)]
    marks = [found.start() for found in _THIS_CASE.finditer(text, *entry)]
    if not earlier or (marks and marks[-1] < earlier[0]):
        return entry
    return Span(earlier[-1], entry.end)


def _steps(text: str, within: Span, dates: list[DateMention]) -> Iterator[tuple[date, str, Span]]:
    for measure in _MEASURE.finditer(text, *within):
        kind = measure.lastgroup or ""
        stop = max(text.rfind(mark, within.start, measure.start()) for mark in "。；")
        since = max(stop, within.start, measure.start() - 150)
        before = [
            d
            for d in dates
            if since <= d.span.start < measure.start()
            and text.count("（", d.span.end, measure.start()) >= text.count("）", d.span.end, measure.start())
        ]
        if kind == "waiting" or not before or not before[-1].is_exact:
            continue
        lead = text[before[-1].span.end : measure.start()]
        if re.search("刑满|满刑|解除|判处|不予|未", lead) or re.match(
            f"{DURATION}|[^，。；]{{0,4}}罚款", text[measure.end() : measure.end() + 8]
        ):
            continue
        if measure[0] == "执行" and "逮捕" not in text[since : measure.start()]:
            continue
        yield before[-1].first, kind, Span(before[-1].span.start, measure.end())
