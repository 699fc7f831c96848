"""Numbers and dates as a reviewer types them. An empty field is None; anything else must be understood."""

import re
import unicodedata
from datetime import date

from PySide6.QtWidgets import QLineEdit

from cptp_core.errors import CptpError
from cptp_core.messages import Message
from cptp_core.text.dates import parse_date
from cptp_core.text.numerals import parse_number
from reviewer_app.words import tr

_UNIT = re.compile("(?:元|克|人|次|周岁|岁)$")
_LARGEST = 1e13


def plain_number(value: float | None) -> str:
    return f"{value:f}".rstrip("0").rstrip(".") if value else ""


def number_in(field: QLineEdit, name: Message) -> float | None:
    if not (typed := _typed(field)):
        return None
    value = parse_number(_UNIT.sub("", typed))
    if not value or value > _LARGEST:
        raise CptpError("desk.bad-number", name=name, typed=typed[:40])
    return value


def date_field(day: date | None) -> QLineEdit:
    return QLineEdit(day.isoformat() if day else "", placeholderText=tr("dialogs.date-hint"))


def date_in(field: QLineEdit, name: Message) -> date | None:
    if not (typed := _typed(field)):
        return None
    if (day := parse_date(typed)) is None:
        raise CptpError("dialogs.bad-date", name=name, typed=typed[:40])
    return day


def _typed(field: QLineEdit) -> str:
    return "".join(unicodedata.normalize("NFKC", field.text()).split())
