"""The overview: flags and agreement by month and by charge."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.session import Session
from reviewer_app.views.office.plots import FEW, Columns, RateBar, Share
from reviewer_app.widgets import Elided, Sheet, card, column, grid, label, named, row
from reviewer_app.words import tr

if TYPE_CHECKING:
    from cptp_core.log.overview import Overview, Tally

_RATES = ("flagged", "agreed", "upheld")
_MONTHS = 24


class OverviewPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.month_of = named(QComboBox(), tr("office.months"))
        for name in ("review", "judgment"):
            self.month_of.addItem(tr(f"office.month-of-{name}"), name)
        self.year = named(QComboBox(), tr("office.months"))
        self.year.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._counts: Overview | None = None
        self.sheet = Sheet(margin=0)
        title = label(tr("office.overview-title"), "title", wrap=False)
        self.setLayout(
            column(
                row(title, Elided(tr("office.overview-meaning"), "muted"), self.month_of, self.year),
                self.sheet,
            )
        )
        self.month_of.currentIndexChanged.connect(self._load)
        self.year.activated.connect(self._draw)
        session.log_changed.connect(self._load)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if self.isVisible():
            work = partial(_overview, self._session.settings, self.month_of.currentData())
            operations.run(self, work, self._show, lane=operations.Lane.SEARCH, key="count")

    def _show(self, counts: Overview) -> None:
        self._counts, chosen = counts, self.year.currentData()
        self.year.clear()
        self.year.addItem(tr("office.latest-months", count=_MONTHS), 0)
        for year in sorted({int(month[:4]) for month in counts.by_month if month}, reverse=True):
            self.year.addItem(str(year), year)
        self.year.setCurrentIndex(max(self.year.findData(chosen), 0))
        self._draw()

    def _draw(self) -> None:
        if not (self._counts and self._counts.whole.sentences):
            self.sheet.fill(card(label(tr("office.overview-empty"), "muted")))
            return
        rates, months = row(), _calendar([m for m in self._counts.by_month if m], self.year.currentData())
        for rate in _RATES:
            rates.addWidget(_rate_card(rate, self._counts, months), 1)
        self.sheet.fill(rates, card(_by_charge(self._counts)), label(tr("office.few", few=FEW), "small"))


def _calendar(counted: list[str], year: int) -> list[str]:
    """Without gaps: that year's months, or else the latest."""
    numbers = [12 * int(month[:4]) + int(month[5:]) - 1 for month in counted]
    if year:
        shown = range(12 * year, 12 * year + 12)
    else:
        shown = range(numbers[0], numbers[-1] + 1)[-_MONTHS:] if numbers else range(0)
    return [f"{number // 12:04}-{number % 12 + 1:02}" for number in shown]


def _share(rate: str, tally: Tally) -> Share:
    return {
        "flagged": Share(tally.flagged, tally.estimated),
        "agreed": Share(tally.agreed, tally.decided),
        "upheld": Share(tally.flags_upheld, tally.flags_decided),
    }[rate]


def _rate_card(rate: str, counts: Overview, months: list[str]) -> QWidget:
    whole = _share(rate, counts.whole)
    shares = {m: _share(rate, counts.by_month[m]) if m in counts.by_month else Share(0, 0) for m in months}
    return card(
        label(tr(f"office.rate-{rate}"), "heading"),
        row(
            label(whole.percent, "display", wrap=False),
            Elided(tr(f"office.of-{rate}", **whole._asdict()), "muted"),
        ),
        Columns(shares, tr(f"office.rate-{rate}")),
    )


def _by_charge(counts: Overview) -> QGridLayout:
    table = grid(12, 5)
    titles = ["by-charge", "sentences", *(f"rate-{rate}" for rate in _RATES)]
    for place, title in enumerate(titles):
        heading = label(tr(f"office.{title}"), "muted" if place else "heading", wrap=place != 1)
        table.addWidget(heading, 0, place)
        table.setColumnStretch(place, place != 1)
    for line, (charge, tally) in enumerate(counts.by_charge.items(), 1):
        table.addWidget(Elided(charge or tr("office.unknown-charge")), line, 0)
        table.addWidget(label(str(tally.sentences), wrap=False), line, 1)
        for place, rate in enumerate(_RATES, 2):
            table.addWidget(RateBar(_share(rate, tally)), line, place)
    return table


def _overview(settings: Settings, month_of: str) -> Overview:
    from cptp_core.log.log import open_log
    from cptp_core.log.overview import MonthOf, overview

    return overview(open_log(settings), MonthOf(month_of))
