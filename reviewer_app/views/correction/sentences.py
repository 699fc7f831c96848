"""Fields for each defendant's sentence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QFrame, QGridLayout, QLineEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_names
from cptp_core.judgment.corrections import typed_sentence
from cptp_core.judgment.model import Charge, Sentence
from cptp_core.judgment.terms import Duration, Term
from cptp_core.messages import message
from reviewer_app.decisions import has_own_total
from reviewer_app.views.fields import date_field, date_in, number_in, plain_number
from reviewer_app.widgets import button, column, discard, icon_button, label, link, row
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
    def __init__(self, read: Sentence, remove: Callable[[QWidget], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.read = read
        self.defendant = _field(read.defendant, "dialogs.defendant")
        self.charges: list[ChargeLine] = []
        self._lines = column(spacing=4)
        self.total = _field(_words(read.total) if has_own_total(read) else "", "dialogs.total-hint")
        self.probation = _field(_words(read.probation), "dialogs.none-hint")
        self.fine = _field(plain_number(read.supplements.fine), "dialogs.none-hint")
        self.starts, self.ends = date_field(read.starts), date_field(read.ends)
        rest = QGridLayout(horizontalSpacing=8, verticalSpacing=2)
        for place, name in enumerate(("total", "probation", "fine", "starts", "ends")):
            field: QLineEdit = getattr(self, name)
            field.setAccessibleName(tr(f"dialogs.{name}"))
            rest.addWidget(label(field.accessibleName(), "small", wrap=False), 0, place)
            rest.addWidget(field, 1, place)
            rest.setColumnStretch(place, 5 if name == "total" else 3)
        add = button(tr("dialogs.add-charge"), lambda: self._add(unsentenced().charges[0]), "link")
        head = row(label(tr("dialogs.defendant"), "heading", wrap=False), self.defendant, None, add)
        head.addWidget(button(tr("dialogs.remove-defendant"), partial(remove, self), "link"))
        self.setLayout(column(head, self._lines, rest, spacing=6, margin=10))
        for charge in read.charges:
            self._add(charge)

    def sentence(self) -> Sentence:
        """Raises CptpError, naming the defendant, for whatever is not understood."""
        try:
            return self._sentence()
        except CptpError as error:
            if name := self.defendant.text().strip():
                raise CptpError("dialogs.whose", defendant=name, cause=error.message) from error
            raise

    def _sentence(self) -> Sentence:
        charges = [pair for line in self.charges if "".join(pair := line.typed()).strip()]
        typed = typed_sentence(
            self.defendant.text(), charges, self.total.text(), self.probation.text(), self.read
        )
        fine = number_in(self.fine, message("dialogs.fine"))
        if fine != self.read.supplements.fine:
            typed = replace(typed, supplements=replace(typed.supplements, fine=fine))
            if not has_own_total(typed):
                typed = replace(typed, charges=(replace(typed.charges[0], supplements=typed.supplements),))
        starts, ends = (
            date_in(getattr(self, name), message(f"dialogs.{name}")) for name in ("starts", "ends")
        )
        return replace(typed, starts=starts, ends=ends)

    def _add(self, charge: Charge) -> None:
        self.charges.append(ChargeLine(charge, partial(discard, among=self.charges)))
        self._lines.addWidget(self.charges[-1])


class ChargeLine(QWidget):
    def __init__(self, charge: Charge, remove: Callable[[QWidget], None]) -> None:
        super().__init__()
        self.name = _field(charge.written, "dialogs.charge-hint")
        self.term = _field(_words(charge.term), "dialogs.term-hint")
        names = QCompleter(official_names(), self.name)
        names.setFilterMode(Qt.MatchFlag.MatchContains)
        self.name.setCompleter(names)
        self.setLayout(
            row(
                self.name, self.term, icon_button("close", tr("dialogs.remove-charge"), partial(remove, self))
            )
        )

    def typed(self) -> tuple[str, str]:
        return self.name.text(), self.term.text()


def _field(words: str, hint: str) -> QLineEdit:
    return QLineEdit(words, placeholderText=tr(hint), accessibleName=tr(hint))


def _words(term: Term | Duration | None) -> str:
    return say_term(term) if term else ""
