"""Fields for one charge's amounts and circumstances: to suppose others, or to correct them."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from cptp_core.judgment.facts import Amount, Factor, Measure, Profile
from cptp_core.messages import message
from reviewer_app.views.fields import number_in, plain_number
from reviewer_app.widgets import column, label
from reviewer_app.words import tr

_UNITS = {
    Measure.MONEY: "money",
    Measure.DRUG: "drug",
    Measure.BLOOD_ALCOHOL: "blood-alcohol",
    Measure.TIMES: "times",
}


class ProfileEditor(QWidget):
    changed = Signal()

    def __init__(self, profile: Profile, columns: int) -> None:
        super().__init__()
        self._given = profile
        self.amounts: dict[Measure, QLineEdit] = {}
        self.factors = {factor: QCheckBox(tr(f"facts.{factor}")) for factor in Factor}
        self._lines = QGridLayout(horizontalSpacing=8, verticalSpacing=4)
        self._lines.setColumnStretch(1, 1)
        self._more = QComboBox(placeholderText=tr("desk.add-amount"), accessibleName=tr("desk.add-amount"))
        for measure in Measure:
            if measure in profile.amounts:
                self._add_line(measure)
            else:
                self._more.addItem(tr(f"facts.{measure}"), measure)
        self._more.setCurrentIndex(-1)
        self._more.activated.connect(self._add_chosen)
        boxes = QGridLayout(verticalSpacing=4)
        for number, (factor, box) in enumerate(self.factors.items()):
            box.setChecked(factor in profile.factors)
            box.toggled.connect(self.changed)
            boxes.addWidget(box, *divmod(number, columns))
        headings = [label(tr(code), "heading") for code in ("desk.amounts", "desk.circumstances")]
        self.setLayout(column(headings[0], self._lines, self._more, headings[1], boxes))

    def profile(self) -> Profile:
        """An emptied amount is unknown. Raises CptpError for one that is no number."""
        amounts = {}
        for measure, field in self.amounts.items():
            if value := number_in(field, message(f"facts.{measure}")):
                amount = self._given.amounts.get(measure, Amount(measure, value))
                unchanged = plain_number(amount.value) == plain_number(value)
                amounts[measure] = (
                    amount if unchanged else replace(amount, value=value, approximate=False, summed=False)
                )
        factors = frozenset(factor for factor, box in self.factors.items() if box.isChecked())
        return replace(self._given, amounts=amounts, factors=factors)

    def _add_chosen(self, index: int) -> None:
        self._add_line(Measure(self._more.itemData(index))).setFocus()
        self._more.removeItem(index)
        self._more.setCurrentIndex(-1)

    def _add_line(self, measure: Measure) -> QLineEdit:
        amount, name = self._given.amounts.get(measure), tr(f"facts.{measure}")
        field = self.amounts[measure] = QLineEdit(plain_number(amount and amount.value), accessibleName=name)
        field.textChanged.connect(self.changed)
        caption = amount.detail if amount and amount.detail and measure is Measure.DRUG else name
        unit = label(tr(f"desk.unit-{_UNITS.get(measure, 'people')}"), "muted", wrap=False)
        for place, part in enumerate((label(caption, wrap=False), field, unit)):
            self._lines.addWidget(part, len(self.amounts), place)
        return field
