"""Fields for one charge's amounts and circumstances: to suppose others, or to correct them."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Amount, Factor, Measure, Profile
from cptp_core.judgment.offences import offence_of
from cptp_core.judgment.substances import DRUGS
from cptp_core.messages import message
from cptp_core.review.model import ChargeReview
from reviewer_app.views.fields import number_in, plain_number
from reviewer_app.widgets import Elided, column, grid, label, named
from reviewer_app.words import say_amount, tr


class ProfileEditor(QWidget):
    """Offers the measures that were read, and those that count for the charge."""

    changed = Signal()

    def __init__(self, reviewed: ChargeReview, columns: int) -> None:
        super().__init__()
        self._given = profile = reviewed.profile
        offence = offence_of(reviewed.charge.name or reviewed.charge.written)
        self.amounts: dict[Measure, AmountField] = {}
        lines = grid(8, 4)
        lines.setColumnStretch(2, 1)
        for measure in filter(lambda each: each in profile.amounts or offence.counts(each), Measure):
            blank = Amount(measure, 0, detail=(offence.unit or "") if measure is Measure.QUANTITY else "")
            field = self.amounts[measure] = AmountField(profile.amounts.get(measure, blank))
            field.textChanged.connect(self.changed)
            for place, part in enumerate((label(field.accessibleName(), wrap=False), field, field.echo)):
                lines.addWidget(part, len(self.amounts), place)
        self.drug = self._drug_kinds(lines) if Measure.DRUG in self.amounts else None
        self.factors = {factor: QCheckBox(tr(f"facts.{factor}")) for factor in Factor}
        boxes = grid()
        for number, (factor, box) in enumerate(self.factors.items()):
            box.setChecked(factor in profile.factors)
            box.toggled.connect(self.changed)
            boxes.addWidget(box, *divmod(number, columns))
        headings = [label(tr(code), "heading") for code in ("desk.amounts", "desk.circumstances")]
        self.setLayout(column(headings[0], lines, headings[1], boxes))

    def profile(self) -> Profile:
        """Raises CptpError for an amount that is no number."""
        amounts = {measure: amount for measure, field in self.amounts.items() if (amount := field.amount())}
        factors = frozenset(factor for factor, box in self.factors.items() if box.isChecked())
        return replace(self._given, amounts=amounts, factors=factors)

    def _drug_kinds(self, lines: QGridLayout) -> QComboBox:
        weight = self.amounts[Measure.DRUG]
        kinds = named(QComboBox(minimumContentsLength=6), tr("desk.drug-kind"))
        kinds.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        kinds.addItems(list(dict.fromkeys([weight.read.detail, *DRUGS])))
        kinds.currentTextChanged.connect(weight.set_detail)
        lines.addWidget(label(kinds.accessibleName(), wrap=False), 0, 0)
        lines.addWidget(kinds, 0, 1, 1, 2)
        return kinds


class AmountField(QLineEdit):
    """Its `echo` says, with the unit, how the typed figure was understood. Empty means unknown."""

    def __init__(self, read: Amount) -> None:
        super().__init__(plain_number(read.value), placeholderText=tr("desk.unknown"))
        self.read, self._detail = read, read.detail
        self.echo = Elided(role="small")
        self.setAccessibleName(tr(f"facts.{read.measure}"))
        self.setFixedWidth(96)
        self.textChanged.connect(self._say_back)
        self._say_back()

    def amount(self) -> Amount | None:
        read = self.read
        if (value := number_in(self, message(f"facts.{read.measure}"))) is None:
            return None
        if (plain_number(value), self._detail) == (plain_number(read.value), read.detail):
            return read
        return Amount(read.measure, value, detail=self._detail)

    def set_detail(self, detail: str) -> None:
        self._detail = detail
        self.textChanged.emit(self.text())

    def _say_back(self) -> None:
        try:
            self.echo.setText(say_amount(amount) if (amount := self.amount()) else "")
        except CptpError:
            self.echo.setText("?")
