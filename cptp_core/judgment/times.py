"""How many times an offence was committed, where the judgment says so."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cptp_core.judgment.facts import Amount, Measure, Role
from cptp_core.judgment.figures import Figures
from cptp_core.text.numerals import parse_number

_DEED = "盗窃|窃取|扒窃|行窃|抢劫|抢夺|诈骗|骗取|敲诈|勒索|贩卖|贩毒|出售|容留|提供场所|作案|收受|受贿|行贿|挪用|侵吞|贪污|收购|寻衅滋事|殴打他人|强奸|猥亵"
_TIMES = re.compile(
    r"(?<![第某\d一二三四五六七八九十、.])(?P<count>[一二两三四五六七八九十]{1,3}|\d{1,3}|多)余?[次起](?![诉性])"
)
_DEED_BEFORE = re.compile(rf"(?:{_DEED})[^，]{{0,14}}$")
_DEED_AFTER = re.compile(rf"[^，]{{0,25}}?(?:{_DEED})")
_PART_OF_THEM = re.compile(r"(?:[该这此前后每另有]|其中[^，]{0,8}|最后|第[^，]{0,8}|人)$")
_REPEATEDLY = 3  # what 多次 means in the law


def find_times(figures: Figures) -> Iterator[Amount]:
    discourse = figures.discourse
    for found, index in discourse.find(_TIMES):
        before, after = discourse.around(found, index)
        count = _REPEATEDLY if found["count"] == "多" else parse_number(found["count"])
        done_before = _DEED_BEFORE.search(before)
        if (
            count
            and not _PART_OF_THEM.search(before)
            and (done_before or (count > 1 and _DEED_AFTER.match(after)))
        ):
            amount = figures.amount(Measure.TIMES, count, found, index)
            yield replace(amount, role=Role.TOTAL) if amount.role is Role.SINGLE else amount
