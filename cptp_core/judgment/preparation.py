"""Mends the figures of a text, and takes out what must not sway their reading."""

from itertools import compress

import numpy as np

from cptp_core.text.clean import Cleaned
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_WIDE_POINT = lazy(r"。(?<=\d。)(?=\d{1,6}(?:万?余?元|克|mg|毫克|亩|公顷|[立平]方|吨))")  # 3。5万元
_ODD_COMMA = lazy(
    r"(?=[？.])(?<=\d)(?:？(?=\d{3}[\d.？]{0,12}元)|\.(?=\d{3}\.\d{1,3}万?元))"
)  # 431？563元, 43.263.25元

_LETTER_FOR_ZERO = lazy(
    r"(?=[Oo])(?<![A-Za-z])(?:(?<=\d)[Oo](?=[\dOo.]{0,9}[万余元克m])|[Oo](?=\.\d))"
)  # 198O8元

_LETTER_FOR_ONE = lazy(r"l(?<=\d\.l)(?=\d{0,3}[万余元克])")  # 0.l克

_BAND = (
    r"(?:且|并|均|已|系|应?属于?|其行为|犯罪|涉案|[盗诈受贪][窃骗贿污]|达到)*"
    r"(?:(?:数额|数量|金额)(?:均|已|系|属于?|达到?)*(?:特别|较)?巨?大|(?:具?有其他)?情节(?:特别|较)?(?:严重|恶劣|轻)|具?有其他(?:特别)?严重情节)"
)
_CONCLUSION = lazy(rf"[，、]{_BAND}(?=[，。；、])")
_CLAUSE = lazy(r"[^，；。]+[，；。]?")
_PENALTY = lazy(r"徒刑|拘役|管制|缓刑|罚金|量刑|判处|刑期|刑罚|[年月]以[上下]")
_PROPOSES = lazy(r"建议|提请|请求|求刑|量刑意见")


def prepare(cleaned: Cleaned, facts: Span) -> Cleaned:
    """Without the court's conclusions on the band (数额巨大), or a sentence proposed among the facts."""
    text = _ODD_COMMA.sub("，", _WIDE_POINT.sub(".", cleaned.text))
    text = _LETTER_FOR_ONE.sub("1", _LETTER_FOR_ZERO.sub("0", text)).replace("辨称", "辩称")
    kept = np.ones(len(text), dtype=bool)
    for conclusion in _CONCLUSION.finditer(text):
        kept[conclusion.start() : conclusion.end()] = False
    proposing = False
    for clause in _CLAUSE.finditer(text, *cleaned.locate(facts)) if _PROPOSES.search(text) else ():
        start, end = clause.span()
        proposes = _PROPOSES.search(text, start, end) and "异议" not in clause[0]
        proposing = bool((proposing or proposes) and _PENALTY.search(text, start, end))
        if proposing:
            # It goes with the comma before it, or else with the mark after it.
            joined = start > 0 and text[start - 1] in "，；" and kept[start - 1]
            kept[start - joined : end - (joined and text[end - 1] in "，；。")] = False
        proposing &= text[end - 1] != "。"
    if kept.all():
        return Cleaned(text, cleaned.origins)
    return Cleaned("".join(compress(text, kept.tolist())), cleaned.origins[kept])
