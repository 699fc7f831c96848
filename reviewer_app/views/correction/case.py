"""Fields for what the law checks and the checker take from outside the verdict."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QStackedWidget, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.model import Defendant, Judgment
from cptp_core.judgment.profile import with_profile
from cptp_core.messages import message
from cptp_core.review.model import Review
from reviewer_app.decisions import name_point
from reviewer_app.views.dialog import form
from reviewer_app.views.fields import date_field, date_in, number_in, plain_number
from reviewer_app.views.profile_editor import ProfileEditor
from reviewer_app.widgets import column, label, named
from reviewer_app.words import say, tr

_DATES = {
    "decided": "desk.decided-on",
    "first_offence": "dialogs.first-offence",
    "last_offence": "dialogs.last-offence",
}


class CaseEditor(QWidget):
    def __init__(self, judgment: Judgment) -> None:
        super().__init__()
        self.court, self.number = QLineEdit(judgment.court or ""), QLineEdit(judgment.case_number or "")
        self.dates = {name: date_field(getattr(judgment, name)) for name in _DATES}
        self.ages = {each.name: QLineEdit(plain_number(each.age_at_offence)) for each in judgment.defendants}
        fields = form(("desk.court", self.court), ("desk.case-number", self.number))
        for name, code in _DATES.items():
            fields.addRow(label(tr(code), "muted", wrap=False), self.dates[name])
        for name, field in self.ages.items():
            fields.addRow(label(tr("dialogs.age", name=name), "muted", wrap=False), field)
        self.setLayout(column(label(tr("dialogs.dates-note"), "small"), fields))

    def applied_to(self, judgment: Judgment) -> Judgment:
        decided, first, last = days = [
            date_in(self.dates[name], message(code)) for name, code in _DATES.items()
        ]
        known = [day for day in (first, last, decided) if day]
        if days != [getattr(judgment, name) for name in _DATES] and known != sorted(known):
            raise CptpError("dialogs.dates-out-of-order")
        return replace(
            judgment,
            court=self.court.text().strip() or None,
            case_number=self.number.text().strip() or None,
            decided=decided,
            first_offence=first or last,
            last_offence=last or first,
            defendants=tuple(map(self._aged, judgment.defendants)),
        )

    def _aged(self, defendant: Defendant) -> Defendant:
        if defendant.name not in self.ages:
            return defendant
        age = number_in(self.ages[defendant.name], message("dialogs.age", name=defendant.name))
        return replace(defendant, age_at_offence=int(age) if age else None)


class ProfilesEditor(QWidget):
    """The amounts and circumstances of each reviewed charge, built as it is chosen."""

    def __init__(self, review: Review, sentence: int, charge: int) -> None:
        super().__init__()
        self._charges = [(each.sentence.defendant, one) for each in review.sentences for one in each.charges]
        self.editors: dict[int, ProfileEditor] = {}
        self._stack = QStackedWidget()
        choice = named(QComboBox(), tr("dialogs.charge"))
        choice.addItems([say(name_point(name, one.charge.written)) for name, one in self._charges])
        choice.setCurrentIndex(sum(len(each.charges) for each in review.sentences[:sentence]) + charge)
        choice.currentIndexChanged.connect(self._show)
        self.setLayout(column(choice, self._stack))
        self._show(choice.currentIndex())

    def applied_to(self, judgment: Judgment) -> Judgment:
        for index, editor in self.editors.items():
            defendant, reviewed = self._charges[index]
            if (profile := editor.profile()) != reviewed.profile:
                judgment = with_profile(
                    judgment, defendant, reviewed.charge.name or reviewed.charge.written, profile
                )
        return judgment

    def _show(self, index: int) -> None:
        if index not in self.editors:
            self.editors[index] = ProfileEditor(self._charges[index][1], 3)
            self._stack.addWidget(self.editors[index])
        self._stack.setCurrentWidget(self.editors[index])
