"""The sentence that the prosecution recommends for each defendant."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from cptp_core.judgment.model import Recommendation
from cptp_core.judgment.terms import DURATION, NUMERAL, TERM, Penalty, Term, duration_in, term_in
from cptp_core.judgment.verdict import Roll
from cptp_core.text.clean import Cleaned
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_RECOMMENDS = lazy(r"建议|提请[^，。]{0,6}(?=对|判处)")
_SPEAKER = lazy(
    r"(?P<prosecution>(?<![对与同])(?:公诉(?:机关|人)|检察(?:院|机关|员|官)|该院)"
    r"(?=[^，。]{0,30}?(?:指控(?![的其])|认为|建议|提[出请起]|起诉))|(?<![对关])指控[：，称]|指控罪名(?![及、无没均]))"
    r"|辩护人|辩[称解](?![，、等；。])|辩护意见|代理人|原告人|上诉[称提理]|司法[局所]|本院认为"
)
_EVERYONE = lazy(r"(?:[二两三四五六各]|上述)名?被告人")
_NOT_RECOMMENDED = lazy(r"曾|前罪|原判|被[^告，]{0,20}判处$|法定刑|应当?(?:判?处|在)$|《|[“”]")
_FOR_THE_WHOLE = lazy(r"并罚|合并|决定|调整|变更")
_REACH = 3000
_KIND = r"(?:有期徒刑|拘役|管制)"
_FIGURE = rf"(?:{DURATION}|[{NUMERAL}]{{1,3}})"
_RANGE = lazy(
    rf"(?:(?P<kind>{_KIND})[在为]?)?(?P<low>{_FIGURE})(?P<low_kind>{_KIND})?(?:(?:以上|[至到\-—~]){{1,2}}[，、]?)(?:至)?(?P<high_kind>{_KIND})?(?P<high>{DURATION})"
    rf"(?:以下|之间|以内)?的?(?:幅度内|范围内)?(?:判处|处以)?(?P<last_kind>{_KIND})?"
    rf"|(?P<bound_kind>{_KIND})?(?P<bound>{DURATION})(?P<bound_middle>{_KIND})?以(?P<side>[上下内])的?(?P<bound_last>{_KIND})?(?P<or_less>(?:或者?|、)(?:拘役|管制))?"
    rf"|(?P<single>{TERM})"
)
_SUSPENDS = lazy(r"(?<![不得宜])(?<!不适用)(?<!不宜适用)(?<!不得适用)(?<!不建议适用)缓刑")


def recommendations(
    cleaned: Cleaned, within: Span, names: Sequence[str], indicts: bool
) -> dict[str, Recommendation]:
    """The last stated for each, as one may be adjusted. `indicts`: the whole text is the prosecution's."""
    text, roll = cleaned.text, Roll(names)
    speakers = list(_SPEAKER.finditer(text, *within))
    found: dict[str, Recommendation] = {}
    end = within.start
    for cue in _RECOMMENDS.finditer(text, *within):
        spoken = bisect_left(speakers, cue.start(), key=lambda speaker: speaker.start())
        if cue.start() >= end and (indicts or not spoken or speakers[spoken - 1]["prosecution"]):
            start = max(text.rfind("。", end, cue.start()) + 1, end, cue.start() - 200)
            limit = min(within.end, cue.end() + _REACH)
            end = text.find("。", cue.end(), limit) + 1 or limit
            others = (s.start() for s in islice(speakers, spoken, spoken + 20) if not s["prosecution"])
            end = min(end, next(others, end))
            since = cue.end() if _RANGE.search(text, cue.end(), end) else start  # 判处……的量刑建议
            found |= _in_sentence(cleaned, Span(start, end), since, roll)
    return found


def _in_sentence(cleaned: Cleaned, sentence: Span, since: int, roll: Roll) -> dict[str, Recommendation]:
    text = cleaned.text
    ranges = [
        (match, bounds) for match in _RANGE.finditer(text, since, sentence.end) if (bounds := _bounds(match))
    ]
    limits = [*(match.start() for match, _ in ranges), sentence.end][1:]
    found: dict[str, Recommendation] = {}
    counts: Counter[str] = Counter()
    names = _named(text[sentence.start : since].rpartition("；")[2][-60:], roll)
    for (match, (low, high)), limit in zip(ranges, limits, strict=True):
        lead, following = text[since : match.start()], text[match.end() : limit].partition("；")[0]
        since = match.end()
        if _NOT_RECOMMENDED.search(lead[-30:]):
            continue
        names = _named(lead.rpartition("；")[2], roll) or _named(following.partition("，")[0], roll) or names
        for name in names or (roll.names if len(roll.names) == 1 else ()):
            # One for each of several charges says nothing of the total.
            counts[name] = 1 if _FOR_THE_WHOLE.search(lead) else counts[name] + 1
            counts[name] += len(names) > 1 and following.startswith("、")  # 分别……九个月、六个月
            found[name] = Recommendation(
                low, high, bool(_SUSPENDS.search(following)), cleaned.original(*match.span())
            )
    return {name: recommended for name, recommended in found.items() if counts[name] == 1}


def _named(words: str, roll: Roll) -> Sequence[str]:
    return roll.mentioned(words) or (roll.names if _EVERYONE.search(words) else ())


def _bounds(match: re.Match[str]) -> tuple[Term | None, Term | None] | None:
    if match["single"]:
        term = term_in(match["single"])
        return (term, term) if term else None
    if match["bound"]:
        kind = match["bound_kind"] or match["bound_middle"] or match["bound_last"]
        term = term_in(kind + match["bound"]) if kind else None
        bounds = (term, None) if match["side"] == "上" else (None, term)
        return bounds if term else None
    low_kind = match["kind"] or match["low_kind"] or match["last_kind"] or match["high_kind"]
    high_kind = match["high_kind"] or match["last_kind"] or low_kind
    unit = "" if duration_in(match["low"]) else "年" if "年" in match["high"] else "个月"
    low, high = (
        term_in(kind + length) if kind else None
        for kind, length in ((low_kind, match["low"] + unit), (high_kind, match["high"]))
    )
    if low and high and low.length.in_months > high.length.in_months and unit == "年":  # 八至一年二个月
        low = term_in(low_kind + match["low"] + "个月")
    return (low, high) if low and high and low.penalty is not Penalty.LIFE else None
