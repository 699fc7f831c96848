"""Counting years and months on the calendar."""

from calendar import monthrange
from datetime import date, timedelta

from cptp_core.judgment.terms import Duration

DAY = timedelta(1)


def after(start: date, length: Duration) -> date:
    """The same day of a later month, or that month's last day where it has no such day."""
    year, month = divmod(start.year * 12 + start.month - 1 + length.months, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1])) + length.days * DAY


def last_day(start: date, length: Duration) -> date:
    """Of a term whose first day is `start` (法释〔2021〕1号第202条第2款)."""
    return after(start, length) - DAY


def age_on(day: date, born: date) -> int:
    """A year of age is complete on the day after the birthday (法释〔2006〕1号第2条)."""
    return day.year - born.year - ((day.month, day.day) <= (born.month, born.day))
