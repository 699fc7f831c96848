"""The steps of one band's calculation, each with a field in which the reviewer can fix it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.law.guidelines.fixing import parse_fixed
from cptp_core.law.guidelines.model import Route, Step
from cptp_core.law.guidelines.wording import describe_range
from reviewer_app.widgets import column, frame, label, named, note, restyle, row
from reviewer_app.words import say, tr

Fix = Callable[[str, float | None], None]  # a step's name, and its value or None to leave it open


class StepsView(QWidget):
    """Without `fix` it has no fields."""

    def __init__(self, route: Route, title: str, fix: Fix | None) -> None:
        super().__init__()
        self.rows = {step.name: StepRow(step, title, fix) for step in route.steps}
        self.setLayout(column(*self.rows.values(), spacing=6))

    def follow(self, route: Route) -> None:
        """The same steps with other figures. The fields stay, so that typing can go on."""
        for step in route.steps:
            self.rows[step.name].follow(step)

    def retire(self) -> None:
        """A field that loses the focus as it goes must not fix a step of what comes next."""
        for each in self.rows.values():
            each.field.blockSignals(True)


class StepRow(QWidget):
    def __init__(self, step: Step, title: str, fix: Fix | None) -> None:
        super().__init__()
        self._step = step
        self.result = label("", "heading")
        self.result.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._objection = note("", "error")
        self._objection.hide()
        hint = tr("law-panels.fix-percent" if step.in_percent else "law-panels.fix-months")
        self.field = named(QLineEdit(self, placeholderText=hint), f"{say(step.title)}: {hint}")
        self.field.setFixedWidth(92)
        self.field.setVisible(bool(fix and step.allowed))
        if fix:
            self.field.editingFinished.connect(partial(self._fix, fix))
        head = row(label(say(step.title)), self.result)
        head.setStretch(0, 2)
        head.setStretch(1, 3)
        source = tr("law-panels.item", item=step.citation.removeprefix(title))
        rule = column(label(say(step.rule), "muted"), label(source, "small"), spacing=1)
        body = row(rule, column(self.field, None))
        body.setStretch(0, 1)
        self.setLayout(column(frame(role="rule"), head, body, self._objection, spacing=3))
        if step.fixed is not None:
            self.field.setText(f"{step.fixed:g}")
        self.follow(step)

    def follow(self, step: Step) -> None:
        if self._step.fixed is not None and step.fixed is None and not self.field.property("invalid"):
            self.field.clear()  # an earlier step has put its value out of range
        self._step = step
        self.result.setText(say(describe_range(step.months)))

    def _fix(self, fix: Fix) -> None:
        value, problem = None, ""
        try:
            value = parse_fixed(self._step, self.field.text())
        except CptpError as error:
            problem = say(error.message)
        self._objection.setText(problem)
        self._objection.setVisible(bool(problem))
        restyle(self.field, invalid=bool(problem))
        fix(self._step.name, value)
