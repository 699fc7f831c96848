"""Dates as judgments write them: 2018年3月5日, 二〇一八年三月五日, 同年4月, 次日, 2018-03-05."""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_ZEROS = str.maketrans("OoΟОＯ0０○◯零", "〇" * 10)
_YEAR = r"(?:(?<!\d)(?:19|20)\d\d|(?:一九|二[〇OoΟОＯ0０○◯零])[〇OoΟОＯ0０○◯零一二三四五六七八九]{2})"
_SMALL = r"(?:\d{1,2}|[一二三四五六七八九十廿卅]{1,3})"
DATE = rf"{_YEAR}年(?:{_SMALL}|元)月{_SMALL}[日号]"
"""A whole date in words or figures. It has no capturing group."""

_SEASONS = {  # the months that each can mean
    "上半年": (1, 6),
    "下半年": (7, 12),
    "年?初": (1, 3),
    "年?[底末]": (10, 12),
    "春节": (1, 3),
    "中秋": (8, 10),
}
_DATE = lazy(
    r"(?=[\d一二三四五六七八九十廿卅同当该次翌])(?:"  # passes quickly over other characters
    rf"(?:(?P<year>{_YEAR})年|(?P<same>[同当该]年)|(?P<next>次年)|(?<![\d年])(?={_SMALL}月{_SMALL}日)|(?<=[至到])(?={_SMALL}月))"
    rf"(?:(?P<season>{'|'.join(_SEASONS)})|(?P<from_month>{_SMALL})[、，至到-](?P<to_month>{_SMALL})月份?"
    rf"|(?P<month>{_SMALL}|元)月份?(?:(?P<day>{_SMALL})(?:[日号]|(?=[起止凌]|[上中下]午|，被)))?)?"
    rf"|(?:[同当该]月|(?P<next_month>次月))(?P<only_day>{_SMALL})[日号]"
    r"|(?P<same_day>[同当]日)|(?P<next_day>[次翌]日)"
    r"|(?<!\d)(?P<figures>(?:19|20)\d\d[-./]\d{1,2}[-./]\d{1,2})(?!\d))"
)


@dataclass(frozen=True, slots=True)
class DateMention:
    """The days that a date can mean: one day, or all of its month, season or year."""

    first: date
    last: date
    span: Span

    @property
    def is_exact(self) -> bool:
        return self.first == self.last


def find_dates(text: str, start: int = 0, end: int | None = None) -> Iterator[DateMention]:
    """The dates of a text without spaces. 同年, 同月 and 次日 lean on the date before them."""
    previous = None
    for match in _DATE.finditer(text, start, len(text) if end is None else end):
        try:
            days = _days(match, previous)
        except ValueError:  # no such day: what leans on it is unknown too
            previous = None
            continue
        if days:
            previous = DateMention(*days, Span(*match.span()))
            yield previous


def parse_date(written: str) -> date | None:
    """The first day that the text names in full."""
    return next((found.first for found in find_dates("".join(written.split())) if found.is_exact), None)


def _days(match: re.Match[str], previous: DateMention | None) -> tuple[date, date] | None:
    if match["figures"]:
        return _period(*map(int, re.split("[-./]", match["figures"])))
    if match["year"]:
        return _in_year(_whole(match["year"].translate(_ZEROS)), match)
    if previous is None:
        return None
    anchor = previous.first
    if match["month"] or match["season"] or match["from_month"]:
        return _in_year(anchor.year + bool(match["next"]), match)
    if match["only_day"] and anchor.month == previous.last.month:
        year, month = divmod(anchor.year * 12 + anchor.month - 1 + bool(match["next_month"]), 12)
        return _period(year, month + 1, _whole(match["only_day"]))
    if (match["same_day"] or match["next_day"]) and previous.is_exact:
        day = anchor + timedelta(bool(match["next_day"]))
        return day, day
    return None


def _in_year(year: int, match: re.Match[str]) -> tuple[date, date]:
    if match["season"]:
        months = next(months for season, months in _SEASONS.items() if re.fullmatch(season, match["season"]))
    elif match["from_month"]:
        months = _whole(match["from_month"]), _whole(match["to_month"])
    else:
        return _period(year, _whole(match["month"]), _whole(match["day"]))
    return _period(year, min(months), 0)[0], _period(year, max(months), 0)[1]


def _period(year: int, month: int, day: int) -> tuple[date, date]:
    if not month:
        return date(year, 1, 1), date(year, 12, 31)
    return date(year, month, day or 1), date(year, month, day or monthrange(year, month)[1])


def _whole(written: str | None) -> int:
    """0 for a part that is left out."""
    if not written:
        return 0
    value = 1 if written == "元" else parse_number(written)
    if not value:
        raise ValueError(written)
    return int(value)
