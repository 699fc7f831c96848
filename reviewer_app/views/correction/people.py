"""Fields for what the heading says of each defendant."""

from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QFrame, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_name
from cptp_core.judgment.history import age_at_offence
from cptp_core.judgment.model import Conviction, Defendant, Judgment, Recommendation, Restraint
from cptp_core.messages import Message
from reviewer_app.views.correction import records
from reviewer_app.views.correction.records import Choice, Record, Records, Tick
from reviewer_app.widgets import column, label

_RESTRAINTS = {kind: Message(f"desk.restraint-{kind}") for kind in ("custody", "bail", "residence")}


class PeopleEditor(QWidget):
    def __init__(self, judgment: Judgment) -> None:
        super().__init__()
        self._offence = judgment.first_offence, judgment.last_offence
        self.editors = {person.name: PersonEditor(person) for person in judgment.defendants}
        self.setLayout(column(*self.editors.values()))

    def applied_to(self, judgment: Judgment) -> Judgment:
        offence = judgment.first_offence, judgment.last_offence
        people = (
            self.editors[each.name].person(*offence, redated=offence != self._offence)
            if each.name in self.editors
            else each
            for each in judgment.defendants
        )
        return replace(judgment, defendants=tuple(people))


class PersonEditor(QFrame):
    def __init__(self, read: Defendant) -> None:
        super().__init__()
        self.setProperty("role", "card")
        born, age = (
            records.day("dialogs.born", read.born),
            records.number("desk.age", read.age_at_offence, int),
        )
        self.age = Record(read, born=born, age_at_offence=age)
        self.convictions = Records(
            read.convictions, Conviction(None, None), _conviction, "dialogs.add-conviction"
        )
        self.restraints = Records(read.restraints, None, _restraint, "dialogs.add-restraint")
        asked = read.recommended or Recommendation(None, None)
        self.recommended = Record(
            asked,
            low=records.term("dialogs.recommended-low", asked.low),
            high=records.term("dialogs.recommended-high", asked.high),
            probation=Tick("desk.with-probation", asked.probation),
        )
        parts = label(read.name, "heading"), self.age, self.recommended, self.convictions, self.restraints
        self.setLayout(column(*parts, spacing=6, margin=10))

    def person(self, first: date | None, last: date | None, redated: bool) -> Defendant:
        """A typed age overrules the birth date, and otherwise follows from it."""
        person, born, age = self.age.value(), self.age["born"], self.age["age_at_offence"]
        if age.edited:
            agrees = age_at_offence(person.born, first, last) == person.age_at_offence
            person = person if agrees else replace(person, born=None)
        elif born.edited or (redated and person.born):
            person = replace(person, age_at_offence=age_at_offence(person.born, first, last))
        restraints = [line for line in self.restraints.editors if not line.is_blank()]
        if any(line["start"].value() is None for line in restraints):
            raise CptpError("dialogs.whose", defendant=person.name, cause=Message("dialogs.no-start"))
        asked = self.recommended.value()
        return replace(
            person,
            convictions=tuple(
                line.value() for line in self.convictions.editors if line.read.span or not line.is_blank()
            ),
            restraints=tuple(line.value() for line in restraints),
            recommended=asked if asked.low or asked.high or asked.probation else None,
        )


def _conviction(read: Conviction) -> Record:
    return Record(
        read,
        charge=records.words(
            "dialogs.earlier-charge", read.charge, lambda typed: official_name(typed) or typed
        ),
        term=records.term("dialogs.term", read.term),
        probation=records.length("dialogs.probation", read.probation),
        sentenced=records.day("dialogs.sentenced", read.sentenced),
        released=records.day("dialogs.released", read.released),
    )


def _restraint(read: Restraint | None) -> Record:
    return Record(
        read or Restraint("custody", date.min),
        kind=Choice(_RESTRAINTS, read.kind if read else "custody"),
        start=records.day("dialogs.from", read.start if read else None),
        end=records.day("dialogs.until", read.end if read else None),
    )
