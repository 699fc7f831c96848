"""The sentence that the prosecution recommends for each defendant."""

import re
from collections.abc import Sequence

from cptp_core.judgment.model import Recommendation
from cptp_core.judgment.terms import DURATION, NUMERAL, TERM, Penalty, Term, duration_in, term_in
from cptp_core.judgment.verdict import Roll
from cptp_core.text.clean import Cleaned
from cptp_core.text.span import Span

_RECOMMENDS = re.compile(r"建议|提请[^，。]{0,6}(?=对|判处)")
_DEFENCE = re.compile(r"辩护|辩称|辩解|代理人|原告人|上诉|司法局|社区矫正")
_PROSECUTION = re.compile(r"公诉|检察|指控|起诉|该院|本院认为.{0,400}提起公诉")
_KIND = r"(?:有期徒刑|拘役|管制)"
_FIGURE = rf"(?:{DURATION}|[{NUMERAL}]{{1,3}})"
_RANGE = re.compile(
    rf"(?P<kind>{_KIND})?(?P<low>{_FIGURE})(?P<low_kind>{_KIND})?(?:(?:以上|[至到\-—~]){{1,2}}[，、]?)(?:至)?(?P<high_kind>{_KIND})?(?P<high>{DURATION})"
    rf"(?:以下|之间|以内)?的?(?:幅度内|范围内)?(?:判处|处以)?(?P<last_kind>{_KIND})?"
    rf"|(?P<bound_kind>{_KIND})?(?P<bound>{DURATION})以(?P<side>[上下内])的?(?P<bound_last>{_KIND})?(?P<or_less>(?:或者?|、)(?:拘役|管制))?"
    rf"|(?P<single>{TERM})"
)
_SUSPENDS = re.compile(r"(?<![不得宜])(?<!不适用)(?<!不宜适用)(?<!不得适用)(?<!不建议适用)缓刑")


def recommendations(cleaned: Cleaned, within: Span, names: Sequence[str]) -> dict[str, Recommendation]:
    """The last that is stated for each, as a recommendation may be adjusted at the hearing."""
    text, roll = cleaned.text, Roll(names)
    found: dict[str, Recommendation] = {}
    done = within.start
    for cue in _RECOMMENDS.finditer(text, *within):
        if cue.start() < done:
            continue
        start = max(
            text.rfind("。", max(within.start, cue.start() - 600), cue.start()) + 1,
            within.start,
            cue.start() - 600,
        )
        end = done = text.find("。", cue.end(), min(within.end, cue.end() + 3000)) + 1 or min(
            within.end, cue.end() + 3000
        )
        if _by_the_prosecution(text[max(within.start, start - 300) : cue.start()]):
            since = cue.end() if _RANGE.search(text, cue.end(), end) else start  # 判处……的量刑建议
            found |= _in_sentence(cleaned, Span(start, end), since, roll)
    return found


def _by_the_prosecution(before: str) -> bool:
    last = {
        pattern: max((m.end() for m in pattern.finditer(before)), default=-1)
        for pattern in (_DEFENCE, _PROSECUTION)
    }
    return last[_DEFENCE] <= last[_PROSECUTION]


def _in_sentence(cleaned: Cleaned, sentence: Span, since: int, roll: Roll) -> dict[str, Recommendation]:
    text = cleaned.text
    ranges = [
        (match, bounds) for match in _RANGE.finditer(text, since, sentence.end) if (bounds := _bounds(match))
    ]
    found: dict[str, Recommendation] = {}
    counts: dict[str, int] = {}
    at, names = sentence.start, list(roll.names) if len(roll.names) == 1 else []
    for (match, (low, high)), limit in zip(
        ranges, [*(m.start() for m, _ in ranges[1:]), sentence.end], strict=False
    ):
        lead = text[at : match.start()]
        at = match.end()
        if re.search("曾|前罪|原判|被[^告，]{0,20}判处$|法定刑|应当?(?:判?处|在)$", lead[-30:]):
            continue
        names = (
            roll.mentioned(text[max(since, match.start() - len(lead)) : match.start()])
            or roll.mentioned(lead.rpartition("；")[2][-60:])
            or names
        )
        following = text[match.end() : limit].partition("；")[0]
        recommended = Recommendation(
            low, high, bool(_SUSPENDS.search(following)), cleaned.original(*match.span())
        )
        for name in names:
            # One for each of several charges says nothing of the total.
            counts[name] = 1 if re.search("并罚|合并|决定执行|调整|变更", lead) else counts.get(name, 0) + 1
            found[name] = recommended
    return {name: recommended for name, recommended in found.items() if counts[name] == 1}


def _bounds(match: re.Match[str]) -> tuple[Term | None, Term | None] | None:
    if match["single"]:
        term = term_in(match["single"])
        return term and (term, term)
    if match["bound"]:
        kind = match["bound_kind"] or match["bound_last"]
        term = term_in(kind + match["bound"]) if kind else None
        return term and ((term, None) if match["side"] == "上" else (None, term))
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
