"""Penalties and their lengths."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce

from cptp_core.errors import CptpError
from cptp_core.messages import Message, message
from cptp_core.text.clean import normalise
from cptp_core.text.numerals import chinese_numeral, parse_number
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span


class Penalty(StrEnum):
    EXEMPT = "exempt"  # 免予刑事处罚
    SUPPLEMENTARY = "supplementary"  # 单处罚金, or another supplementary penalty alone
    SURVEILLANCE = "surveillance"  # 管制
    DETENTION = "detention"  # 拘役
    IMPRISONMENT = "imprisonment"  # 有期徒刑
    LIFE = "life"
    DEATH_REPRIEVED = "death-reprieved"
    DEATH = "death"


@dataclass(frozen=True, slots=True)
class Duration:
    months: int = 0
    days: int = 0
    span: Span | None = field(default=None, compare=False)

    @property
    def in_months(self) -> float:
        return round(self.months + self.days / 30, 2) if self.days else self.months


@dataclass(frozen=True, slots=True)
class Term:
    """A principal penalty. Only 管制, 拘役 and 有期徒刑 have a length."""

    penalty: Penalty
    length: Duration = Duration()
    span: Span | None = field(default=None, compare=False)

    @property
    def is_fixed(self) -> bool:
        """Whether it is custody for a fixed time, which is what the checker estimates."""
        return self.penalty in (Penalty.DETENTION, Penalty.IMPRISONMENT)


def custody_order(term: Term) -> tuple[int, float]:
    """A sort key, lightest first. 拘役 and 有期徒刑 compare by their length."""
    return list(Penalty).index(Penalty.IMPRISONMENT if term.is_fixed else term.penalty), term.length.in_months


NUMERAL = "0-9零〇一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾"
_COUNT = r"(?:[0-9]{1,3}|[零〇一二两三四五六七八九十百壹贰叁肆伍陆柒捌玖拾]{1,5})"
_AND = "[零又另]?"
# Years, months and days, with at least one of them. Each is written once: this stands in many patterns.
DURATION = (
    rf"(?:(?=[{NUMERAL}百半又另]{{1,6}}个?半?[年月日天])(?:(?:{_COUNT}|半)年(?:半(?!个?月))?)?"
    rf"(?:{_AND}(?:{_COUNT}个?半?|半个?)月)?(?:{_AND}{_COUNT}[日天])?(?<=[年半月日天]))"
)
_IMPRISONMENT = "有(?:期限?|[限其])[徒徙陡][刑型]|有期徒|有期刑徒?|有徒刑|(?<!无期)期?徒刑"
_TIMED_WORDS = rf"(?:{_IMPRISONMENT}|拘役|管制)"
_REPRIEVE = r"[，（]?(?:缓期|缓刑)(?:执行)?[二两2贰]年(?:执行)?"
TERM = (
    rf"(?:{_TIMED_WORDS}(?:刑期|期限|刑)?[为：，]?{DURATION}|{DURATION}的?{_TIMED_WORDS}(?![{NUMERAL}])"
    rf"|无期徒刑|死刑(?:{_REPRIEVE})?|死缓|免[予于除以受]?(?:刑事|刑罚)?处[罚分])"
)
"""A principal penalty in cleaned text. Neither it nor DURATION has a capturing group."""

_LENGTH_PART = lazy(rf"({_COUNT}|半)个?(半?)([年月日天])(半(?!个?月))?")
_PENALTY_WORDS = [
    ("无期", Penalty.LIFE),
    ("死.*缓", Penalty.DEATH_REPRIEVED),
    ("死刑", Penalty.DEATH),
    ("^免", Penalty.EXEMPT),
    ("拘役", Penalty.DETENTION),
    ("管制", Penalty.SURVEILLANCE),
    ("", Penalty.IMPRISONMENT),
]
TIMED = (Penalty.SURVEILLANCE, Penalty.DETENTION, Penalty.IMPRISONMENT)
_ENGLISH = {
    r"(?<=\d)(?:years?|yrs?|y)": "年",
    r"(?<=\d)(?:months?|mos?|m)": "个月",
    r"(?<=\d)(?:days?|d)": "日",
    r"deathwith(?:atwo-year)?reprieve": "死缓",
    r"life(?:imprisonment)?": "无期徒刑",
    r"(?:fixed-term)?imprisonment|prison": "有期徒刑",
    r"(?:criminal)?detention": "拘役",
    r"(?:public)?surveillance": "管制",
    r"death": "死刑",
    r"exempt(?:ion)?(?:frompunishment)?": "免予刑事处罚",
    r"(?:a)?fine(?:alone|only)?|supplementarypenaltyalone": "单处罚金",
    r"and|of|['’，。]": "",
}


def duration_in(words: str, span: Span | None = None) -> Duration | None:
    """The length in words that DURATION or TERM matched; None if a numeral is malformed or all are zero."""
    months = days = 0
    for count, half_before, unit, half_after in _LENGTH_PART.findall(words):
        value = 0 if count == "半" else parse_number(count.lstrip("零〇") or "0")
        if value is None or re.fullmatch("[一二三四五六七八九][〇零一二三四五六七八九]+|零", count):
            return None
        half = count == "半" or bool(half_before or half_after)
        if unit == "年":
            months += 12 * int(value) + 6 * half
        elif unit == "月":
            months, days = months + int(value), days + 15 * half
        else:
            days += int(value)
    return Duration(months, days, span) if months or days else None


def term_in(words: str, span: Span | None = None) -> Term | None:
    """The penalty in words that TERM matched."""
    penalty = next(penalty for pattern, penalty in _PENALTY_WORDS if re.search(pattern, words))
    length = duration_in(words) if penalty in TIMED else Duration()
    return Term(penalty, length, span) if length else None


def parse_duration(typed: str) -> Duration:
    """A length as a reviewer types it: 三年六个月, 3y6m, or a number of months."""
    words = _in_chinese(typed).removeprefix("缓刑")
    if re.fullmatch(DURATION, words) and (length := duration_in(words)):
        return length
    raise CptpError("terms.unknown-length", typed=typed[:40])


def parse_term(typed: str) -> Term:
    """A penalty as a reviewer types it. A bare length is 有期徒刑, or 拘役 if too short for that."""
    words = _in_chinese(typed).removeprefix("判处")
    if re.fullmatch("单处(?:罚金|附加刑)|罚金", words):
        return Term(Penalty.SUPPLEMENTARY)
    if re.fullmatch(DURATION, words) and (length := duration_in(words)):
        return Term(Penalty.IMPRISONMENT if length.in_months >= 6 else Penalty.DETENTION, length)
    words = {"无期": "无期徒刑", "免刑": "免予刑事处罚"}.get(words, words)
    if re.fullmatch(TERM, words) and (term := term_in(words)):
        return term
    raise CptpError("terms.unknown-term", typed=typed[:40])


def describe(value: Term | Duration) -> Message:
    """In a judge's words: 有期徒刑三年六个月 for a term, 三年六个月 for a length."""
    if isinstance(value, Term):
        return message(f"terms.{value.penalty}", length=describe(value.length))
    counts = zip(("year", "month", "day"), (*divmod(value.months, 12), value.days), strict=True)
    parts = [
        message(f"terms.{unit}" + "s" * (count != 1), count=count, numeral=chinese_numeral(count))
        for unit, count in counts
        if count
    ] or [message("terms.months", count=0, numeral="零")]
    return reduce(lambda first, second: message("terms.joined", first=first, second=second), parts)


def _in_chinese(typed: str) -> str:
    words = normalise(typed).lower()
    for english, chinese in _ENGLISH.items():
        words = re.sub(english, chinese, words)
    return words + "个月" if words.isdecimal() else words
