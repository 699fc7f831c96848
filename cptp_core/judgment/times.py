"""How many times an offence was committed, as the judgment says or as its story shows."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cptp_core.judgment.facts import Amount, Measure, Part, Role
from cptp_core.judgment.figures import Figures
from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy

_DEED = (
    "送给|截留|虚报|侵占|收取|发生性关系|[盗窃]得|盗窃|窃取|扒窃|行窃|抢劫|抢夺|诈骗"
    "|骗取|敲诈|勒索|贩卖|贩毒|出售|容留|提供场所|作案|收受|受贿|行贿|挪用|侵吞|贪污"
    "|给予|索[要取]|套取|盗[取走]|[卖售]给|销售|介绍贿赂|收购|寻衅滋事|殴打他人|强奸|猥亵"
)
_TIMES = lazy(
    r"(?=[\d一二两三四五六七八九十多])(?<![第某\d一二两三四五六七八九十、.])(?P<count>[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]|\d{1,3}|多)"
    r"余?[次起](?![诉性被判催]|受过|盗窃、入户|[^，]{0,4}供述)",
    keys="次 起",
)
_DEED_BEFORE = lazy(rf"(?:{_DEED})[^，]{{0,14}}$")
_DEED_AFTER = lazy(rf"[^，]{{0,60}}?(?:{_DEED})")
_PART_OF_THEM = lazy(r"(?:[该这此前每另有]|(?<![先前])后|其中[^，]{0,8}|最后|第[^，]{0,8}|人)$")
_DONE = lazy(
    "[窃盗偷抢扒劫骗][得走取]|扒窃|[卖售]给|出售|贩卖(?!毒品罪)|容留(?!他人吸毒罪)|收受|实施(?:盗窃|抢劫)|[处手][中里上]?购[买得]了?\\d"
)
_RETOLD = lazy("供述|交[代待]|抓获|涉嫌|行为|明知|准备|欲|用于|所|的事实|罪|[多数]次")
_REPEATEDLY = 3  # what 多次 means in the law


def find_times(figures: Figures) -> Iterator[Amount]:
    yield from _stated(figures)
    yield from _events(figures)


def _stated(figures: Figures) -> Iterator[Amount]:
    discourse = figures.discourse
    for found, index in discourse.find(_TIMES):
        before, after = discourse.around(found, index)
        count = _REPEATEDLY if found["count"] == "多" else parse_number(found["count"])
        if not count or _PART_OF_THEM.search(before):
            continue
        if before.endswith("先后"):  # 先后三次在某地，以…的价格，贩卖…
            after = discourse.text[found.end() : discourse.clauses[index].sentence.end][:80].replace("，", "")
        if _DEED_BEFORE.search(before) or (count > 1 and _DEED_AFTER.match(after)):
            amount = figures.amount(Measure.TIMES, count, found, index, personal=True)
            yield replace(amount, role=Role.TOTAL) if amount.role is Role.SINGLE else amount


def _events(figures: Figures) -> Iterator[Amount]:
    """A single time for each numbered item in which a deed is done; in a story without any, for each date."""
    discourse = figures.discourse
    scenes: dict[Part, dict[tuple[int, int], tuple[re.Match[str], int]]] = {
        Part.FINDINGS: {},
        Part.ALLEGED: {},
    }
    for found, index in discourse.find(_DONE):
        clause = discourse.clauses[index]
        if clause.part in scenes and not _RETOLD.search(clause.text):
            scenes[clause.part].setdefault(clause.scene, (found, index))
    for deeds in scenes.values():
        events = [deed for (item, _), deed in deeds.items() if item] or list(deeds.values())
        for found, index in events if len(events) > 1 else ():
            # Those who are harboured are in the scene too.
            event = figures.amount(Measure.TIMES, 1, found, index, personal=found[0] == "容留")
            yield replace(event, role=Role.SINGLE, approximate=False)
