"""A review as a report or a spreadsheet. The name of the file chooses its format."""

import re
from collections.abc import Iterator
from pathlib import Path

from cptp_core.judgment.minors import is_sealed
from cptp_core.log.log import case_key, open_log
from cptp_core.precedents.library import open_library
from cptp_core.precedents.similar import Findings, find_similar
from cptp_core.report import listings
from cptp_core.report.privacy import Privacy
from cptp_core.report.review_paper import review_paper
from cptp_core.report.saving import PAPERS, SHEETS, format_of, save_paper
from cptp_core.report.voice import Voice
from cptp_core.review.model import Review
from cptp_core.settings import Settings

SIMILAR_CASES = 5


def export_review(path: Path, review: Review, settings: Settings, privacy: Privacy) -> None:
    """With the log's decisions on it and the library's similar cases; as a spreadsheet, a row a charge."""
    voice = Voice(review.judgment, settings.language, privacy)
    if format_of(path, PAPERS + SHEETS) in SHEETS:
        listings.save(path, "title", listings.REVIEW, listings.review_rows(review, voice), settings.language)
    else:
        decisions = open_log(settings).decisions(case_key(review))
        save_paper(review_paper(review, decisions, list(_similar_cases(review, settings)), voice), path)


def file_name(review: Review, privacy: Privacy) -> str:
    """Safe on any system, and not the judgment's own file's name, which is often a person's."""
    number = "" if is_sealed(review.judgment) and not privacy.unsealed else review.judgment.case_number or ""
    return re.sub(r"[^\w（）]+", "-", f"{number[:60]} {case_key(review)[:12]}").lstrip("-")


def _similar_cases(review: Review, settings: Settings) -> Iterator[Findings]:
    if (library := open_library(settings)).size():
        for sentence in review.judgment.sentences:
            for charge in dict.fromkeys(one.name or one.written for one in sentence.charges):
                yield find_similar(library, review.judgment, sentence.defendant, charge, top=SIMILAR_CASES)
