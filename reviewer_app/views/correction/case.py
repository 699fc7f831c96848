"""Fields for what the law checks and the checker take from outside the verdict."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.model import Judgment
from cptp_core.judgment.profile import with_profile
from cptp_core.review.model import Review
from reviewer_app.decisions import name_point
from reviewer_app.views.columns import is_narrow
from reviewer_app.views.correction import records
from reviewer_app.views.correction.records import Record
from reviewer_app.views.dialog import room
from reviewer_app.views.profile_editor import ProfileEditor
from reviewer_app.widgets import column, label, named
from reviewer_app.words import say, tr


class CaseEditor(QWidget):
    def __init__(self, read: Judgment) -> None:
        super().__init__()
        court, number = (
            records.words("desk.court", read.court),
            records.words("desk.case-number", read.case_number),
        )
        self.heading = Record(read, court=court, case_number=number)
        self.dates = Record(
            read,
            first_offence=records.day("dialogs.first-offence", read.first_offence),
            last_offence=records.day("dialogs.last-offence", read.last_offence),
            decided=records.day("desk.decided-on", read.decided),
        )
        self.setLayout(column(self.heading, self.dates, label(tr("dialogs.dates-note"), "small")))

    def applied_to(self, judgment: Judgment) -> Judgment:
        judgment = replace(judgment, **self.heading.values())
        if self.dates.value() == self.dates.read:
            return judgment
        first, last, decided = self.dates.values().values()
        if (known := [day for day in (first, last, decided) if day]) != sorted(known):
            raise CptpError("dialogs.dates-out-of-order")
        return replace(judgment, first_offence=first or last, last_offence=last or first, decided=decided)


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
            self.editors[index] = ProfileEditor(self._charges[index][1], 2 if is_narrow(room()) else 3)
            self._stack.addWidget(self.editors[index])
        self._stack.setCurrentWidget(self.editors[index])
