"""What the window and the command line export. The name of the file chooses its format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

from cptp_core.docket.listing import docket, without_estimate
from cptp_core.docket.queue import Failed, failures
from cptp_core.judgment.minors import is_sealed
from cptp_core.log.log import case_key, open_log
from cptp_core.log.model import Case
from cptp_core.messages import Language, Message
from cptp_core.precedents.library import open_library
from cptp_core.precedents.similar import Findings, find_similar
from cptp_core.report import listings
from cptp_core.report.masking import Masker
from cptp_core.report.privacy import Privacy
from cptp_core.report.review_paper import review_paper
from cptp_core.report.saving import PAPERS, SHEETS, format_of, save_paper
from cptp_core.report.sheets import Cell, Column, save_sheet
from cptp_core.report.voice import Voice
from cptp_core.review.model import Review
from cptp_core.settings import Settings

SIMILAR_CASES = 5


def export_review(path: Path, review: Review, settings: Settings, privacy: Privacy) -> None:
    """With the log's decisions on it and the library's similar cases; as a spreadsheet, a row a charge."""
    voice = Voice(review.judgment, settings.language, privacy)
    if format_of(path, PAPERS + SHEETS) in SHEETS:
        _save(path, "title", listings.REVIEW, listings.review_rows(review, voice), settings.language)
    else:
        decisions = open_log(settings).decisions(case_key(review))
        save_paper(review_paper(review, decisions, list(_similar_cases(review, settings)), voice), path)


def file_name(review: Review, privacy: Privacy) -> str:
    """Safe on any system, and not the judgment's own file's name, which is often a person's."""
    number = "" if is_sealed(review.judgment) and not privacy.unsealed else review.judgment.case_number or ""
    return re.sub(r"[^\w（）]+", "-", f"{number[:60]} {case_key(review)[:12]}").lstrip("-")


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
    _save(path, "docket", listings.DOCKET, rows, settings.language)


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
    _save(path, "log", listings.LOG, rows, settings.language)


def _similar_cases(review: Review, settings: Settings) -> Iterator[Findings]:
    if (library := open_library(settings)).size():
        for sentence in review.judgment.sentences:
            for charge in dict.fromkeys(one.name or one.written for one in sentence.charges):
                yield find_similar(library, review.judgment, sentence.defendant, charge, top=SIMILAR_CASES)


def _save(
    path: Path, title: str, widths: dict[str, int], rows: Iterable[listings.Row], language: Language
) -> None:
    def said(cell: Cell | Message) -> Cell:
        return cell.render(language) if isinstance(cell, Message) else cell

    columns = [
        Column(Message(f"report.column-{name}").render(language), width) for name, width in widths.items()
    ]
    cells = ([said(row.get(name)) for name in widths] for row in rows)
    save_sheet(path, Message(f"report.{title}").render(language), columns, cells)
