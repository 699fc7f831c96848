"""Fields for each defendant's sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QFrame

from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_names
from cptp_core.judgment.corrections import typed_charge, typed_sentence
from cptp_core.judgment.model import Charge, Sentence, Supplements
from cptp_core.judgment.terms import Duration, parse_duration
from reviewer_app.decisions import has_own_total
from reviewer_app.views.correction import records
from reviewer_app.views.correction.records import Field, Record, Records, Tick
from reviewer_app.widgets import column, frame
from reviewer_app.words import say_term, tr

_NO_CHARGE = Charge(None, "", None)
_FOR_LIFE = "for life"


def unsentenced(defendant: str = "") -> Sentence:
    return Sentence(defendant, (_NO_CHARGE,), None)


class SentencesEditor(Records):
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        super().__init__(sentences, unsentenced(), SentenceEditor, "dialogs.add-defendant")

    def sentences(self) -> list[Sentence]:
        if not self.editors:
            raise CptpError("dialogs.no-sentence")
        return [editor.sentence() for editor in self.editors]


class SentenceEditor(QFrame):
    """With one charge and no earlier sentence, that charge's line is the whole sentence."""

    def __init__(self, read: Sentence) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._read, combined = read, has_own_total(read)
        self.head = Record(
            read,
            defendant=records.words("dialogs.defendant", read.defendant),
            probation=records.length("dialogs.probation", read.probation),
            starts=records.day("dialogs.starts", read.starts),
            ends=records.day("dialogs.ends", read.ends),
            probation_revoked=Tick("dialogs.revoked", read.probation_revoked),
        )
        own = [each if combined else replace(each, supplements=read.supplements) for each in read.charges]
        edit = partial(ChargeLine, carried=read.carried)
        self.charges = Records([*own, *read.carried], _NO_CHARGE, edit, "dialogs.add-charge")
        total = records.term("dialogs.total", read.total if combined else None)
        total.setPlaceholderText(tr("dialogs.total-hint"))
        self.total = Record(
            read, term=total, **_supplement_fields(read.supplements if combined else Supplements())
        )
        parts = self.head, frame(role="rule"), self.charges, frame(role="rule"), self.total
        self.setLayout(column(*parts, spacing=6, margin=10))

    def sentence(self) -> Sentence:
        """Raises CptpError, naming the defendant, for whatever is not understood."""
        try:
            return self._sentence()
        except CptpError as error:
            if name := self.head["defendant"].text().strip():
                raise CptpError("dialogs.whose", defendant=name, cause=error.message) from error
            raise

    def _sentence(self) -> Sentence:
        lines = [line for line in self.charges.editors if line["carried"].value() or not line.is_blank()]
        own = [line for line in lines if not line["carried"].value()]
        carried = tuple(line.as_carried() for line in lines if line not in own)
        read = replace(self.head.value(), carried=carried)
        pairs = [line.typed() for line in own]
        typed = typed_sentence(self.head["defendant"].text(), pairs, self.total["term"].text(), read=read)
        charges = tuple(
            replace(charge, supplements=_supplements(line))
            for line, charge in zip(own, typed.charges, strict=True)
        )
        overall = _supplements(self.total)
        if not has_own_total(typed) and charges[0].supplements != Supplements():
            overall = charges[0].supplements
        return replace(typed, charges=charges, supplements=overall, probation=read.probation)


class ChargeLine(Record):
    def __init__(self, read: Charge, carried: tuple[Charge, ...]) -> None:
        name, term = records.words("dialogs.charge", read.written), records.term("dialogs.term", read.term)
        name.setPlaceholderText(tr("dialogs.charge-hint"))
        term.setPlaceholderText(tr("dialogs.term-hint"))
        names = QCompleter(official_names(), name)
        names.setFilterMode(Qt.MatchFlag.MatchContains)
        name.setCompleter(names)
        earlier = Tick("dialogs.carried", any(read is each for each in carried))
        earlier.setToolTip(tr("dialogs.carried-meaning"))
        super().__init__(read, name=name, term=term, **_supplement_fields(read.supplements), carried=earlier)

    def typed(self) -> tuple[str, str]:
        return self["name"].text(), self["term"].text()

    def as_carried(self) -> Charge:
        """A verdict often gives an earlier charge without its name or its term."""
        charge = replace(self.read, term=self["term"].value(), supplements=_supplements(self))
        if self["name"].edited:
            typed = typed_charge(*self.typed())
            return replace(charge, name=typed.name, written=typed.written)
        return charge


def _supplement_fields(read: Supplements) -> dict[str, Field | Tick]:
    rights: str | Duration | None = _FOR_LIFE if read.rights_lost_for_life else read.rights_lost
    shown = tr("dialogs.for-life") if rights is _FOR_LIFE else say_term(read.rights_lost) if rights else ""
    return {
        "fine": records.number("dialogs.fine", read.fine),
        "rights": Field("dialogs.rights", rights, shown, _rights),
        "confiscation": Tick("dialogs.confiscation", read.confiscation),
    }


def _rights(typed: str) -> str | Duration:
    return _FOR_LIFE if re.fullmatch("终[身生]|(for )?life", typed.lower()) else parse_duration(typed)


def _supplements(line: Record) -> Supplements:
    for_life = (rights := line["rights"].value()) is _FOR_LIFE
    return Supplements(
        line["fine"].value(), line["confiscation"].value(), None if for_life else rights, for_life
    )
