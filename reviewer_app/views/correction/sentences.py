"""Fields for each defendant's sentence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QCompleter, QFrame, QLineEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_names
from cptp_core.judgment.corrections import typed_charge, typed_sentence
from cptp_core.judgment.model import Charge, Sentence, Supplements
from cptp_core.judgment.terms import Duration, Term
from cptp_core.messages import message
from reviewer_app.decisions import has_own_total
from reviewer_app.views.fields import date_field, date_in, number_in, plain_number
from reviewer_app.widgets import button, column, discard, grid, icon_button, label, link, named, row
from reviewer_app.words import say_term, tr


def unsentenced(defendant: str = "") -> Sentence:
    return Sentence(defendant, (Charge(None, "", None),), None)


class SentencesEditor(QWidget):
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        super().__init__()
        self.editors: list[SentenceEditor] = []
        self._cards = column()
        self.setLayout(
            column(self._cards, link(tr("dialogs.add-defendant"), lambda: self._add(unsentenced())))
        )
        for sentence in sentences:
            self._add(sentence)

    def sentences(self) -> list[Sentence]:
        if not self.editors:
            raise CptpError("dialogs.no-sentence")
        return [editor.sentence() for editor in self.editors]

    def _add(self, sentence: Sentence) -> None:
        self.editors.append(SentenceEditor(sentence, partial(discard, among=self.editors)))
        self._cards.addWidget(self.editors[-1])


class SentenceEditor(QFrame):
    """The combined sentence and fine are asked for only where several penalties are combined."""

    def __init__(self, read: Sentence, remove: Callable[[QWidget], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._read, combined = read, has_own_total(read)
        self.defendant = _field(read.defendant, "dialogs.name-hint")
        self.charges: list[ChargeLine] = []
        self._lines = column(spacing=4)
        self.total = _field(_words(read.total) if combined else "", "dialogs.total-hint")
        self.fine = _field(plain_number(read.supplements.fine) if combined else "", "dialogs.total-hint")
        self.probation = _field(_words(read.probation), "dialogs.none-hint")
        self.starts, self.ends = date_field(read.starts), date_field(read.ends)
        self.revoked = QCheckBox(tr("dialogs.revoked"))
        self.revoked.setChecked(read.probation_revoked)
        fields = {"total": self.total, "total-fine": self.fine, "probation": self.probation}
        rest = grid(8, 2)
        for place, (name, field) in enumerate((fields | {"starts": self.starts, "ends": self.ends}).items()):
            field.setAccessibleName(tr(f"dialogs.{name}"))
            rest.addWidget(label(field.accessibleName(), "small", wrap=False), 0, place)
            rest.addWidget(field, 1, place)
            rest.setColumnStretch(place, 5 if field is self.total else 3)
        add = button(tr("dialogs.add-charge"), lambda: self._add(unsentenced().charges[0]), "link")
        head = row(
            label(tr("dialogs.defendant"), "heading", wrap=False), self.defendant, self.revoked, None, add
        )
        head.addWidget(button(tr("dialogs.remove-defendant"), partial(remove, self), "link"))
        self.setLayout(column(head, self._lines, rest, spacing=6, margin=10))
        for charge in read.charges:
            fine = charge.supplements.fine or (None if combined else read.supplements.fine)
            self._add(replace(charge, supplements=_fined(charge, fine)))
        for charge in read.carried:
            self._add(charge).carried.setChecked(True)

    def sentence(self) -> Sentence:
        """Raises CptpError, naming the defendant, for whatever is not understood."""
        try:
            return self._sentence()
        except CptpError as error:
            if name := self.defendant.text().strip():
                raise CptpError("dialogs.whose", defendant=name, cause=error.message) from error
            raise

    def _sentence(self) -> Sentence:
        lines = [line for line in self.charges if "".join(line.typed()).strip() or line.carried.isChecked()]
        own = [line for line in lines if not line.carried.isChecked()]
        carried = tuple(line.as_carried() for line in lines if line not in own)
        read = replace(self._read, carried=carried, probation_revoked=self.revoked.isChecked())
        pairs = [line.typed() for line in own]
        typed = typed_sentence(self.defendant.text(), pairs, self.total.text(), self.probation.text(), read)
        charges = tuple(line.with_fine(charge) for line, charge in zip(own, typed.charges, strict=True))
        fine = number_in(self.fine, message("dialogs.total-fine"))
        return replace(
            typed,
            charges=charges,
            supplements=_fined(typed, fine if has_own_total(typed) else charges[0].supplements.fine or fine),
            starts=date_in(self.starts, message("dialogs.starts")),
            ends=date_in(self.ends, message("dialogs.ends")),
        )

    def _add(self, charge: Charge) -> "ChargeLine":
        self.charges.append(line := ChargeLine(charge, partial(discard, among=self.charges)))
        self._lines.addWidget(line)
        return line


class ChargeLine(QWidget):
    def __init__(self, read: Charge, remove: Callable[[QWidget], None]) -> None:
        super().__init__()
        self._read = read
        self.name = _field(read.written, "dialogs.charge-hint")
        self.term = _field(_words(read.term), "dialogs.term-hint")
        self.fine = _field(plain_number(read.supplements.fine), "dialogs.fine")
        self.fine.setFixedWidth(100)
        self.fine.setToolTip(tr("dialogs.fine"))
        self.carried = QCheckBox(tr("dialogs.carried"))
        self.carried.setToolTip(tr("dialogs.carried-meaning"))
        names = QCompleter(official_names(), self.name)
        names.setFilterMode(Qt.MatchFlag.MatchContains)
        self.name.setCompleter(names)
        drop = icon_button("close", tr("dialogs.remove-charge"), partial(remove, self))
        self.setLayout(row(self.name, self.term, self.fine, self.carried, drop))

    def typed(self) -> tuple[str, str]:
        return self.name.text(), self.term.text()

    def with_fine(self, charge: Charge) -> Charge:
        return replace(charge, supplements=_fined(charge, number_in(self.fine, message("dialogs.fine"))))

    def as_carried(self) -> Charge:
        """A verdict often gives an earlier charge without its name or its term."""
        untouched = self.typed() == (self._read.written, _words(self._read.term))
        return self.with_fine(self._read if untouched else typed_charge(*self.typed()))


def _fined(given: Charge | Sentence, fine: float | None) -> Supplements:
    return replace(given.supplements, fine=fine)


def _field(words: str, hint: str) -> QLineEdit:
    return named(QLineEdit(words, placeholderText=tr(hint)), tr(hint))


def _words(term: Term | Duration | None) -> str:
    return say_term(term) if term else ""
