"""A defendant's earlier convictions."""

import re
from dataclasses import replace
from datetime import date
from itertools import pairwise

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.model import Conviction
from cptp_core.judgment.terms import DURATION, TERM, Penalty, Term, duration_in, term_in
from cptp_core.text.clean import Cleaned
from cptp_core.text.dates import find_dates
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

SENTENCED = lazy(
    rf"(?:(?P<combined>决定执行|合并执行|并罚，?(?:执行|判处))|判[处决]?|处以?)[^，。；]{{0,4}}?(?P<term>{TERM})"
    r"|(?P<exempt>免[予于除]刑事处[罚分])|(?P<fined>(?:单处|被[^，。；]{0,30}判处)罚金)|被判(?:过)?刑",
    keys="判 处 执行",
)
THIS_CASE = lazy(r"涉嫌|现因|本案")
_CHARGE = lazy(
    r"(?:因?犯有?|因|以|^[、和])((?:(?!于\d)[^，。；犯因]|犯(?=罪[所活方])){2,40}?)"
    r"(?:罪(?![所活方、]|[和及与][^，。；]{2,20}罪)|(?=[，于被]|\d{4}年|$))"
)
_OTHER_MATTER = lazy(r"[。；]|行政拘留|行政处罚|治安|劳动教养|戒毒|罚款|释放")
_NAMES_ANOTHER = lazy(r"[。因犯罪]")
_LEAD = lazy(r"曾|因|犯|(?:19|20)\d\d年(?!\d+月\d+日出?生)|同年")
_SUSPENDED = lazy(rf"(?:(?!撤销)[^。；]){{0,24}}?缓[刑期](?:执行)?({DURATION})")
_RELEASED = lazy(r"刑满|满刑|(?<!假释)释放|执行完毕|出狱|假释(?:考验)?期满|(?<=日)[止届]")
_NOT_SERVED_OUT = lazy(r"缓刑|考验期限?[自从]|监外|假释$|劳动教养|戒毒|拘留")
_REACH = 300


def convictions_of(cleaned: Cleaned, entry: Span) -> tuple[Conviction, ...]:
    text = cleaned.text
    found = list(SENTENCED.finditer(text, *entry))
    limits = [limit for _, limit in pairwise([*(sentenced.start() for sentenced in found), entry.end])]
    convictions: list[Conviction] = []
    together = 0  # from here on they are the charges of one judgment
    start = entry.start
    for sentenced, limit in zip(found, limits, strict=True):
        since = _lead_start(text, max(start, sentenced.start() - _REACH), sentenced.start())
        lead = text[since : sentenced.start()] + sentenced[0].partition("判")[0]
        previous, start = start, sentenced.end()
        suspended = _SUSPENDED.match(text, sentenced.end(), limit)
        probation = duration_in(suspended[1]) if suspended else None
        charges = _charges(lead)
        dates = list(find_dates(text, since, sentenced.end()))
        if sentenced["combined"] and not (charges and dates):
            convictions[together:] = [replace(c, probation=probation) for c in convictions[together:]]
        elif "本案" not in lead.rpartition("因")[2]:
            same_judgment = convictions and not dates and "因" not in lead
            together = together if same_judgment else len(convictions)
            day = dates[-1].first if dates and dates[-1].is_exact else None
            day = convictions[-1].sentenced if same_judgment else day
            if convictions and dates and not _NAMES_ANOTHER.search(text, previous, sentenced.start()):
                charges = charges or [convictions[-1].charge]  # 因犯盗窃罪，分别于……、……被判处
            span = cleaned.original(
                since + lead.startswith("，"), suspended.end() if suspended else sentenced.end()
            )
            convictions += [
                Conviction(name, _term(sentenced), day, None, probation, span) for name in charges or [None]
            ]
        if released := _released(text, since, Span(sentenced.end(), min(limit, sentenced.end() + _REACH))):
            convictions[together:] = [replace(c, released=released) for c in convictions[together:]]
    return tuple(convictions)


def _lead_start(text: str, start: int, end: int) -> int:
    """Where the words about this conviction begin: after the last other matter."""
    since = max((other.end() for other in _OTHER_MATTER.finditer(text, start, end)), default=start)
    first = _LEAD.search(text, since, end)
    return first.start() if first else since


def _charges(lead: str) -> list[str | None]:
    written = (
        part
        for listed in _CHARGE.findall(lead)
        for part in ([listed] if official_name(listed) else re.split("、|(?<=罪)[和及与]", listed))
    )
    return [*dict.fromkeys(filter(None, map(official_name, written)))]


def _term(sentenced: re.Match[str]) -> Term | None:
    if words := sentenced["term"] or sentenced["exempt"]:
        return term_in(words)
    return Term(Penalty.SUPPLEMENTARY) if sentenced["fined"] else None


def _released(text: str, since: int, after: Span) -> date | None:
    """The day on which the sentence was served out. That of a release on parole is not."""
    this_case = THIS_CASE.search(text, *after)
    end = this_case.start() if this_case else after.end
    dates = [found for found in find_dates(text, since, end) if found.span.start >= after.start]
    day = None
    for release in _RELEASED.finditer(text, after.start, end):
        own = [found for found in dates if 0 <= release.start() - found.span.end < 30]
        clause = re.split("[。；（]", text[after.start : release.start()])[-1]
        if own and not _NOT_SERVED_OUT.search(clause) and own[-1].span.start >= release.start() - len(clause):
            day = own[-1].first if own[-1].is_exact else None
    return day
