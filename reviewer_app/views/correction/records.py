"""Editing a value that was read, field by field. A field left alone gives back exactly what was read."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from cptp_core.judgment.terms import Duration, Term, parse_duration, parse_term
from cptp_core.messages import Message
from reviewer_app.views.columns import is_narrow
from reviewer_app.views.dialog import room
from reviewer_app.views.fields import date_in, number_in, plain_number
from reviewer_app.widgets import IconButton, column, discard, grid, label, link, row
from reviewer_app.words import say, say_term, tr


class Field(QLineEdit):
    """`name` is the code of its caption. Emptied, its value is None."""

    def __init__(self, name: str, read: Any, shown: str, parse: Callable[[str], Any], width: int = 3) -> None:
        super().__init__(shown, cursorPosition=0)  # long words show their beginning
        self.setAccessibleName(tr(name))
        self.share, self._read, self._shown, self._parse = width, read, shown, parse

    @property
    def edited(self) -> bool:
        return self.text() != self._shown

    def value(self) -> Any:
        if not self.edited:
            return self._read
        return self._parse(self.text().strip()) if self.text().strip() else None


class Tick(QCheckBox):
    def __init__(self, name: str, read: bool) -> None:
        super().__init__(tr(name))
        self.setChecked(read)

    def value(self) -> bool:
        return self.isChecked()


class Choice(QComboBox):
    def __init__(self, titles: dict[str, Message], read: str) -> None:
        super().__init__()
        for value, title in titles.items():
            self.addItem(say(title), value)
        self.setCurrentIndex(self.findData(read))

    def value(self) -> str:
        return self.currentData()


def words(name: str, read: str | None, parse: Callable[[str], Any] = str) -> Field:
    return Field(name, read, read or "", parse, 5)


def term(name: str, read: Term | None) -> Field:
    return Field(name, read, say_term(read) if read else "", parse_term, 5)


def length(name: str, read: Duration | None) -> Field:
    return Field(name, read, say_term(read) if read else "", parse_duration)


def number(name: str, read: float | None, kind: type = float) -> Field:
    field: Field = Field(name, read, plain_number(read), lambda _: kind(number_in(field, Message(name))))
    return field


def day(name: str, read: date | None) -> Field:
    field: Field = Field(
        name, read, read.isoformat() if read else "", lambda _: date_in(field, Message(name))
    )
    field.setPlaceholderText(tr("dialogs.date-hint"))
    return field


class Record(QWidget):
    """A line of captioned fields, or two on a narrow screen. Each is named after the attribute it sets."""

    def __init__(self, read: Any, **fields: Field | Tick | Choice) -> None:
        super().__init__()
        self.read, self.fields = read, fields
        line = grid(8, 2)
        line.setContentsMargins(0, 0, 0, 0)
        across = 3 if is_narrow(room()) else len(fields)
        for number, field in enumerate(fields.values()):
            tier, place = divmod(number, across)
            line.addWidget(field, 2 * tier + 1, place)
            if isinstance(field, Field):
                line.addWidget(label(field.accessibleName(), "small", wrap=False), 2 * tier, place)
                line.setColumnStretch(place, max(field.share, line.columnStretch(place)))
        self.setLayout(line)

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def values(self) -> dict[str, Any]:
        return {name: field.value() for name, field in self.fields.items()}

    def value(self) -> Any:
        return replace(self.read, **self.values())

    def is_blank(self) -> bool:
        return not any(isinstance(field, Field) and field.text().strip() for field in self.fields.values())


class Records(QWidget):
    """Lines that can be added and removed. `edit` makes the editor of one value."""

    def __init__(self, read: Iterable[Any], blank: Any, edit: Callable[[Any], Any], add: str) -> None:
        super().__init__()
        self.editors: list[Any] = []
        self._edit, self._lines = edit, column(spacing=6)
        self.setLayout(column(self._lines, link(tr(add), partial(self.add, blank)), spacing=2))
        for each in read:
            self.add(each)

    def add(self, read: Any) -> None:
        self.editors.append(editor := self._edit(read))
        line = QWidget()
        drop = IconButton("close", tr("dialogs.remove"), partial(self._remove, editor, line))
        inside = row(editor, column(None, drop), spacing=4)
        inside.setStretchFactor(editor, 1)
        line.setLayout(inside)
        self._lines.addWidget(line)

    def _remove(self, editor: QWidget, line: QWidget) -> None:
        self.editors.remove(editor)
        discard(line)
