"""Fields for everything that goes into the guideline's calculation."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from cptp_core.law.guidelines.calculation import further_circumstances
from cptp_core.law.guidelines.model import Inputs
from cptp_core.law.guidelines.wording import circumstance_name
from cptp_core.messages import message
from cptp_core.review.model import ChargeReview
from reviewer_app.views.dialog import form
from reviewer_app.views.fields import date_field, date_in, number_in, plain_number
from reviewer_app.views.profile_editor import ProfileEditor
from reviewer_app.widgets import column, label
from reviewer_app.words import language, say, tr


class InputsForm(QWidget):
    changed = Signal()

    def __init__(self, charge: ChargeReview, read: Inputs) -> None:
        super().__init__()
        self._read = read
        self.offence, self.decided = date_field(read.offence), date_field(read.decided)
        lines = form(("law-panels.offence-date", self.offence), ("law-panels.decided-date", self.decided))
        self.other_drugs = {drug: QLineEdit(plain_number(drug.value)) for drug in read.profile.other_drugs}
        for drug, field in self.other_drugs.items():
            caption = tr("law-panels.other-drug", kind=drug.detail or tr("law-panels.drug-unknown"))
            field.setAccessibleName(caption)
            lines.addRow(label(caption, "muted", wrap=False), field)
        for field in (self.offence, self.decided, *self.other_drugs.values()):
            field.textChanged.connect(self.changed)
        self.profile = ProfileEditor(charge, 2 if language() == "zh" else 1)
        self.profile.changed.connect(self.changed)
        self.further = {
            name: QCheckBox(say(circumstance_name(name))) for name in further_circumstances(read.charge)
        }
        for name, box in self.further.items():
            box.setChecked(name in read.further)
            box.toggled.connect(self.changed)
        heading = [label(tr("law-panels.further"), "heading")] if self.further else []
        self.setLayout(column(lines, self.profile, *heading, column(*self.further.values(), spacing=4)))

    def inputs(self) -> Inputs:
        """Raises CptpError for a field that is not understood."""
        weights = {drug: number_in(field, message("facts.drug")) for drug, field in self.other_drugs.items()}
        others = tuple(replace(drug, value=grams) for drug, grams in weights.items() if grams)
        return replace(
            self._read,
            profile=replace(self.profile.profile(), other_drugs=others),
            offence=date_in(self.offence, message("law-panels.offence-date")),
            decided=date_in(self.decided, message("law-panels.decided-date")),
            further=frozenset(name for name, box in self.further.items() if box.isChecked()),
        )
