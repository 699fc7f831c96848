"""The chosen charge's statutory band and guideline range, which the reviewer can work out afresh."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QSizePolicy, QTabWidget

from cptp_core.errors import CptpError
from cptp_core.law.bands import Band
from cptp_core.law.guidelines.calculation import recalculate
from cptp_core.law.guidelines.model import Guideline, Inputs
from cptp_core.law.guidelines.placing import bands_open_to
from cptp_core.law.guidelines.wording import describe_bands
from cptp_core.law.provincial import is_provincial
from cptp_core.messages import Message
from cptp_core.review.model import ChargeReview
from reviewer_app.session import Session
from reviewer_app.views.guidelines.inputs_form import InputsForm
from reviewer_app.views.guidelines.provincial_dialog import edit_figures
from reviewer_app.views.guidelines.steps_view import StepsView
from reviewer_app.views.guidelines.summary import summary_of
from reviewer_app.views.panel import Panel
from reviewer_app.widgets import (
    Clickable,
    Part,
    Scrolling,
    Sheet,
    Slot,
    column,
    label,
    link,
    named,
    note,
)
from reviewer_app.words import say, tr


class GuidelinePanel(Panel):
    """The summary stays in sight above two pages: the calculation, and its inputs."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.shown: Guideline | None = None
        self.form: InputsForm | None = None
        self.steps: list[StepsView] = []
        self._charge: ChargeReview | None = None
        self._problem: Message | None = None  # with what is typed in the form
        self._summary, self._working, self._inputs = Slot(), Sheet(), Sheet()
        self.pages = QTabWidget(documentMode=True)
        self.pages.tabBar().setDrawBase(False)
        self.pages.addTab(self._working, tr("law-panels.steps"))
        self.pages.addTab(self._inputs, tr("law-panels.change"))
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._follow_form)
        layout = column(self._summary, self.pages, spacing=0)
        layout.setStretchFactor(self.pages, 1)
        self.pages.setMinimumHeight(190)
        self.setLayout(column(Scrolling(layout)))

    def refresh(self) -> None:
        self._pause.stop()
        self._retire_steps()
        self._charge = charge = self.session.charge
        self.shown = self.form = self._problem = None
        read = charge and charge.guideline
        editable = bool(read and read.bands and not self.session.hidden)
        self.pages.tabBar().setVisible(editable)
        if not editable:
            self.pages.setCurrentIndex(0)
        if not (charge and read):
            self._summary.hold(None)
            self._working.fill(label(tr("desk.no-review"), "muted"))
            return
        if editable:
            self.form = InputsForm(charge, read.inputs)
            self.form.changed.connect(self._pause.start)
            self._inputs.fill(label(tr("law-panels.not-logged"), "small"), self.form)
        self._show(read)

    def _follow_form(self) -> None:
        if not (self.form and self.shown):
            return
        try:
            inputs, earlier = self.form.inputs(), self.shown.inputs
            band = earlier.band if earlier.band in bands_open_to(inputs) else None
            changed = self._recalculated(replace(inputs, band=band, fixed=earlier.fixed))
        except CptpError as error:
            self._problem = error.message
            self._summarise()
        else:
            self._problem = None
            self._show(changed)

    def _choose_band(self, band: Band | None) -> None:
        assert self.shown
        self._show(self._recalculated(replace(self.shown.inputs, band=band)))

    def _fix(self, name: str, value: float | None) -> None:
        if self.shown:
            others = {step: fixed for step, fixed in self.shown.inputs.fixed.items() if step != name}
            fixed = others if value is None else others | {name: value}
            self.shown = self._recalculated(replace(self.shown.inputs, fixed=fixed))
            self.steps[0].follow(self.shown.routes[0])
            self._summarise()

    def _recalculated(self, inputs: Inputs) -> Guideline:
        assert self._charge and self._charge.guideline
        return recalculate(self._charge.guideline, inputs)

    def _show(self, guideline: Guideline) -> None:
        self._retire_steps()
        self.shown = guideline
        self._summarise()
        self._working.fill(*self._band(guideline), *self._calculation(guideline))

    def _retire_steps(self) -> None:
        while self.steps:
            self.steps.pop().retire()

    def _summarise(self) -> None:
        assert self.shown
        self._summary.hold(summary_of(self.session, self.shown, self.refresh, self._problem))

    def _band(self, guideline: Guideline) -> Iterator[Part]:
        if not guideline.bands:
            return
        yield label(tr("law-panels.band"), "heading")
        yield label(say(describe_bands(guideline.bands)))
        yield label("；".join(dict.fromkeys(band.citation for band in guideline.bands)), "small")
        for basis in guideline.bases:
            words = column(label(say(basis.message), "muted"), spacing=1, margin=2)
            if basis.citation and all(basis.citation != band.citation for band in guideline.bands):
                words.addWidget(label(basis.citation, "small"))
            yield Clickable(words, partial(self.session.point_at, basis.span))
        if self.form and len(bands := bands_open_to(guideline.inputs)) > 1:
            yield self._band_choice(bands, guideline.inputs.band)
        if is_provincial(guideline.inputs.charge):
            yield link(tr("law-panels.provincial"), partial(edit_figures, self.session, self))

    def _band_choice(self, bands: tuple[Band, ...], chosen: Band | None) -> QComboBox:
        options = (None, *bands)
        self.band_choice = box = named(QComboBox(), tr("law-panels.band"))
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.addItems(
            [say(describe_bands([band])) if band else tr("law-panels.band-as-read") for band in options]
        )
        box.setCurrentIndex(options.index(chosen))
        box.activated.connect(lambda index: self._choose_band(options[index]))
        return box

    def _calculation(self, guideline: Guideline) -> Iterator[Part]:
        if self.session.hidden and guideline.routes:
            yield note(tr("desk.hidden-short"))
            return
        yield from (note(say(each)) for each in guideline.notes)
        if guideline.routes:
            yield label(guideline.title, "heading")
        alone = len(guideline.routes) == 1
        for route in guideline.routes:
            if not alone:
                yield note(say(describe_bands([route.band])), "accent")
                yield link(tr("law-panels.choose-band"), partial(self._choose_band, route.band))
            self.steps.append(StepsView(route, guideline.title, self._fix if alone else None))
            yield self.steps[-1]
