"""The case's catchphrases, and the library's cases that are most like the chosen defendant and charge."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.model import Judgment, Kind
from cptp_core.messages import message
from cptp_core.precedents import model
from cptp_core.precedents.filters import Filters
from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.operations import Lane
from reviewer_app.session import Session
from reviewer_app.views.library.filter_form import FilterForm
from reviewer_app.views.library.plot import Point, TermPlot
from reviewer_app.views.library.side_by_side import alike, differs, origin, show_side_by_side
from reviewer_app.views.panel import Panel
from reviewer_app.widgets import (
    Clickable,
    Elided,
    IconButton,
    Part,
    Scrolling,
    Slot,
    badge,
    button,
    column,
    discard,
    frame,
    grid,
    label,
    link,
    note,
    row,
)
from reviewer_app.words import say, tr

if TYPE_CHECKING:
    from cptp_core.precedents.catchphrases.model import Catchphrase
    from cptp_core.precedents.similar import Findings, Similar

_PHRASES, _COLUMNS = 6, 2
_FIRST, _MORE = 10, 20


class SimilarPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.findings: Findings | None = None
        self.picked: set[str] = set()
        self._top = _FIRST
        self._text: str | None = None
        self._point = ("", "")
        self._phrases = grid(24, 0)
        self.form = FilterForm()
        self.results = Slot()
        self._count = Elided("", "muted")
        self._report = button(tr("library.make-report"), self._make_report, "primary")
        head = column(label(tr("library.catchphrases"), "heading"), self._phrases, self.form, spacing=4)
        head.setContentsMargins(10, 8, 10, 6)
        foot = row(self._count, self._report, margin=8)
        body = Scrolling(column(head, frame(role="rule"), self.results, None, spacing=0))
        self.setLayout(column(body, frame(role="rule"), foot, spacing=0))
        self.form.changed.connect(self._search)
        session.log_changed.connect(self.invalidate)
        session.settings_changed.connect(self.invalidate)

    def refresh(self) -> None:
        session, sentence, charge = self.session, self.session.sentence, self.session.charge
        point = ("", "")
        if sentence and charge:
            point = (sentence.sentence.defendant, charge.charge.name or charge.charge.written)
        if session.text != self._text:
            self.form.clear()
            self._show_phrases([])
            work = partial(_catchphrases, session.text)
            operations.run(self, work, self._show_phrases, lane=Lane.SEARCH, key="phrases")
        if (session.text, point) != (self._text, self._point):
            self._text, self._point, self._top, self.picked = session.text, point, _FIRST, set()
        self._search()

    def _search(self) -> None:
        session, judgment = self.session, self.session.judgment
        operations.dispatcher().cancel(self, "similar")
        self._show(None)
        if judgment is None or judgment.kind in (Kind.NOT_CRIMINAL, Kind.OTHER_CRIMINAL):
            self._fill(label(tr("library.no-case"), "muted"))
        elif session.review or session.problem:  # until then, the charge is not chosen
            work = partial(_find, session.settings, judgment, *self._point, self.form.filters, self._top)
            operations.run(self, work, self._show, self._fail, lane=Lane.SEARCH, key="similar")

    def _fill(self, *parts: Part) -> None:
        self.results.hold(frame(column(*parts, margin=10), "sheet"))

    def _fail(self, error: CptpError) -> None:
        self._fill(note(say(error.message), "error"))

    def _show_phrases(self, phrases: list[Catchphrase]) -> None:
        while (item := self._phrases.takeAt(0)) and (old := item.widget()):
            discard(old)
        for at, phrase in enumerate(phrases):
            meaning = tr("library.search-for", words=phrase.text)
            search = IconButton("find", meaning, partial(self.form.search_for, phrase.text))
            chip = Clickable(
                row(Elided(phrase.text), search, spacing=0), partial(self.session.point_at, phrase.span)
            )
            self._phrases.addWidget(chip, *divmod(at, _COLUMNS))
            self._phrases.setColumnStretch(at % _COLUMNS, 1)

    def _show(self, findings: Findings | None) -> None:
        self.findings = findings
        self._fill(*self._parts(findings) if findings else [label(tr("library.searching"), "muted")])
        self._count_picked()

    def _parts(self, findings: Findings) -> Iterator[Part]:
        if not findings.library_size:
            yield label(tr("library.empty"), "heading")
            yield label(tr("library.how-to-fill"), "muted")
            yield row(
                button(tr("library.open-page"), partial(self.session.page_wanted.emit, "library")), None
            )
            return
        question = findings.question
        yield label(
            tr(
                "library.found-for", who=question.defendant, charge=question.charge, count=len(findings.cases)
            ),
            "heading",
        )
        if not findings.cases:
            yield label(tr("library.none-found"), "muted")
        elif self.session.hidden:
            yield note(tr("library.terms-hidden"))
        else:
            yield from self._statistics(findings)
        for tier, group in groupby(findings.cases, key=lambda found: found.match.tier):
            yield label(say(model.label(tier)), "heading")
            yield from map(self._card, group)
        if len(findings.cases) >= self._top:
            yield link(tr("library.more"), self._more)
        if findings.other_periods:
            yield label(tr("library.other-periods", count=findings.other_periods), "small")
            yield link(tr("library.any-period"), self.form.any_period.toggle)

    def _statistics(self, findings: Findings) -> Iterator[Part]:
        points = [
            Point(
                entry.term,
                bool(entry.probation),
                f"{found.match.case.title}\n{say(entry.sentence())}",
                partial(self._open, found),
            )
            for found in findings.cases
            if (entry := found.match.entry) and entry.term
        ]
        if points:
            yield TermPlot(points, self.session.charge.charge.term if self.session.charge else None)
        legend = [tr("library.hollow")] * any(point.suspended for point in points)
        yield label(" ".join([say(findings.summary()), *legend]), "small")

    def _card(self, found: Similar) -> QWidget:
        match, case = found.match, found.match.case
        tick = QCheckBox()
        tick.setChecked(case.key in self.picked)
        tick.setAccessibleName(tr("library.pick", title=case.title))
        tick.toggled.connect(partial(self._pick, case.key))
        marks = [badge(tr("library.recent"), "accent")] * match.recent + [
            badge(tr("library.sealed"), "warning")
        ] * case.sealed
        sentence = (
            [label(say(match.entry.sentence()), "heading")] if match.entry and not self.session.hidden else []
        )
        contents = column(
            row(tick, Elided(case.title), *marks, spacing=4),
            Elided(origin(case), "small"),
            *sentence,
            label(alike(found), "small"),
            label(differs(found), "small"),
            spacing=3,
            margin=8,
        )
        return Clickable(contents, partial(self._open, found), "card")

    def _pick(self, key: str, picked: bool) -> None:
        (self.picked.add if picked else self.picked.discard)(key)
        self._count_picked()

    def _count_picked(self) -> None:
        findings = self.findings
        count = sum(found.match.case.key in self.picked for found in findings.cases) if findings else 0
        self._count.setText(tr("library.picked", count=count))
        self._report.setEnabled(bool(findings and findings.library_size) and not self.session.hidden)

    def _more(self) -> None:
        self._top += _MORE
        self._search()

    def _open(self, found: Similar) -> None:
        if self.session.hidden:
            self.session.notify(message("library.terms-hidden"), "warning")
            return
        work = partial(_text_of, self.session.settings, found.match.case.key)
        show = partial(show_side_by_side, self.window(), self.session, found)
        operations.run(self, work, show, lane=Lane.SEARCH, key="similar")

    def _make_report(self) -> None:
        from reviewer_app.views.library.report_dialog import show_report_dialog

        if self.findings and self.session.judgment:
            show_report_dialog(self.window(), self.session, self.session.judgment, self.findings, self.picked)


def _catchphrases(text: str) -> list[Catchphrase]:
    from cptp_core.precedents.catchphrases.model import catchphrases

    return catchphrases(text, _PHRASES)


def _find(
    settings: Settings, judgment: Judgment, defendant: str, charge: str, filters: Filters, top: int
) -> Findings:
    from cptp_core.precedents.library import open_library
    from cptp_core.precedents.similar import find_similar

    return find_similar(open_library(settings), judgment, defendant, charge, filters, top)


def _text_of(settings: Settings, key: str) -> str:
    from cptp_core.precedents.library import open_library

    return open_library(settings).text(key)
