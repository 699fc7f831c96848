"""The periods that a defendant spent in custody, on bail or under residential surveillance in this case."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from cptp_core.judgment.convictions import SENTENCED, THIS_CASE
from cptp_core.judgment.model import Restraint
from cptp_core.judgment.terms import DURATION
from cptp_core.text.clean import Cleaned
from cptp_core.text.dates import find_dates
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_MEASURE = lazy(
    r"(?P<none>(?:不予?|未|拒绝)(?:批准|执行)?(?:逮捕|收押)|(?:批准|决定)(?:对其)?(?:逮捕|刑事拘留)(?=.{0,100}(?:执行|抓获|在逃|追逃|投案))|不宜(?:执行)?逮捕|未予收押|批准逮捕(?=.{0,100}被逮捕)"
    rf"|(?:行政|治安|司法)拘留|拘留{DURATION}|现[被在]?羁?押|解除(?:取保候审|监视居住)|刑满释放)"
    r"|(?P<custody>刑拘|拘留|逮捕|羁押|留置|[抓捉]获|收押|收监|执行(?=[。，；]))"
    r"|(?P<bail>取保)|(?P<residence>监视居住)|(?P<freed>释放)"
)
_REACH = 150


def restraints_of(cleaned: Cleaned, entry: Span) -> tuple[Restraint, ...]:
    """Each lasts until the next measure; the last has no end."""
    periods: list[Restraint] = []
    steps = _steps(cleaned.text, entry, _this_case(cleaned.text, entry))
    for day, kind, span in sorted(steps, key=lambda step: step[0]):
        if periods and periods[-1].end is None:
            if periods[-1].kind == kind:
                continue
            periods[-1] = replace(periods[-1], end=day)
        if kind != "freed":
            periods.append(Restraint(kind, day, span=cleaned.original(*span)))
    return tuple(periods)


def _this_case(text: str, entry: Span) -> int:
    """Where this case's measures begin: those told before an earlier conviction belong to that one."""
    earlier = [found.end() for found in SENTENCED.finditer(text, *entry)]
    if earlier and (THIS_CASE.search(text, earlier[-1], entry.end) or not THIS_CASE.search(text, *entry)):
        return earlier[-1]
    return entry.start


def _steps(text: str, entry: Span, start: int) -> Iterator[tuple[date, str, Span]]:
    dates = list(find_dates(text, *entry))
    for measure in _MEASURE.finditer(text, start, entry.end):
        kind, at = measure.lastgroup or "", measure.start()
        since = max(start, at - _REACH)
        since = max(since, text.rfind("。", since, at))
        index = bisect_left(dates, at, key=lambda found: found.span.start)
        # A date in brackets dates only what is in them.
        near = (d for d in reversed(dates[max(index - 4, 0) : index]) if d.span.start >= since)
        dated = next(
            (d for d in near if text.count("（", d.span.end, at) >= text.count("）", d.span.end, at)), None
        )
        if (
            kind == "none"
            or not (dated and dated.is_exact)
            or re.search("生[于，]|判处", text[dated.span.end : at])
        ):
            continue
        if measure[0] != "执行" or re.search("逮捕|拘留", text[since:at]):
            yield dated.first, kind, Span(dated.span.start, measure.end())
