"""The docket and the log as spreadsheets."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

from cptp_core.docket.listing import docket, without_estimate
from cptp_core.docket.queue import Failed, failures
from cptp_core.log.log import open_log
from cptp_core.log.model import Case
from cptp_core.report import listings
from cptp_core.report.masking import Masker
from cptp_core.report.privacy import Privacy
from cptp_core.settings import Settings


def export_docket(
    path: Path, settings: Settings, privacy: Privacy, cases: Sequence[Case | Failed] | None = None
) -> None:
    """These in their order, or else the whole docket, worst first."""
    if cases is None:
        log = open_log(settings)
        cases = docket(
            map(without_estimate, log.cases()) if settings.hide_estimate else log.cases(), failures(log)
        )
    rows = (
        listings.failure_row(case, privacy)
        if isinstance(case, Failed)
        else listings.docket_row(case, privacy, settings.hide_estimate)
        for case in cases
    )
    listings.save(path, "docket", listings.DOCKET, rows, settings.language)


def export_log(path: Path, settings: Settings, privacy: Privacy, cases: Sequence[Case] | None = None) -> None:
    """Every decision on these cases, or on all, oldest first, each followed by its answers."""
    log = open_log(settings)
    decisions = log.decisions()  # before the cases, so that a colleague's newest has its case
    by_key = {case.key: case for case in (log.cases() if cases is None else cases)}
    masker_of = lru_cache(8)(lambda review: Masker(log.reopen(review).judgment))

    def typed(review: str, note: str) -> str:
        return masker_of(review).text(note) if privacy.masked else note

    rows = (
        row
        for logged in decisions
        if logged.case in by_key
        for row in listings.log_rows(logged, by_key[logged.case], privacy, partial(typed, logged.review))
    )
    listings.save(path, "log", listings.LOG, rows, settings.language)
