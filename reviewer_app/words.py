"""The window's language, and words put into it."""

from datetime import date

from cptp_core.judgment import terms
from cptp_core.messages import Language, Message

_language: Language = "zh"


def language() -> Language:
    return _language


def set_language(chosen: Language) -> None:
    global _language
    _language = chosen


def say(message: Message) -> str:
    return message.render(_language)


def tr(code: str, /, **values: str | int | float | Message) -> str:
    return say(Message(code, values))


def say_date(day: date) -> str:
    return tr("window.date", year=day.year, month=day.month, day=day.day)


def say_months(months: float) -> str:
    """三年六个月, or "3 years 6 months"."""
    whole, part = divmod(months, 1)
    return say_term(terms.Duration(int(whole), round(part * 30)))


def say_term(term: terms.Term | terms.Duration | None) -> str:
    return say(terms.describe(term)) if term else tr("window.term-unread")
