"""The window's language, and words put into it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cptp_core.messages import Language, Message

if TYPE_CHECKING:
    from datetime import date, datetime

    from cptp_core.judgment.facts import Amount
    from cptp_core.judgment.terms import Duration, Term

LANGUAGES: dict[Language, str] = {"zh": "中文", "en": "English"}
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


def shortened(words: str, limit: int) -> str:
    """Words from a judgment on one line, without the breaks and spaces of its layout."""
    joined = "".join(words[: 4 * limit].split())
    return joined if len(joined) <= limit else joined[: limit - 1] + "…"


def amount_name(amount: Amount) -> str:
    if amount.measure == "deaths" or amount.measure.endswith("injuries"):  # its words say which
        return tr("desk.casualties")
    is_sum = amount.measure == "money" and amount.detail
    return tr(f"facts.money-{amount.detail}" if is_sum else f"facts.{amount.measure}")


def say_amount(amount: Amount) -> str:
    from cptp_core.judgment.wording import describe_amount

    return say(describe_amount(amount))


def say_date(day: date) -> str:
    return tr("window.date", year=day.year, month=day.month, day=day.day)


def say_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def say_months(months: float) -> str:
    """三年六个月, or "3 years 6 months"."""
    from cptp_core.judgment.terms import Duration

    whole, part = divmod(months, 1)
    return say_term(Duration(int(whole), round(part * 30)))


def say_term(term: Term | Duration | None) -> str:
    from cptp_core.judgment.terms import describe

    return say(describe(term)) if term else tr("window.term-unread")
