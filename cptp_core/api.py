"""For scripts and notebooks. These names are stable; the modules behind them are not."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cptp_core.checker.model import load_checker
from cptp_core.checker.prediction import Prediction, predict_case
from cptp_core.checker.records import blind_record
from cptp_core.errors import CptpError
from cptp_core.files import Document, Failure, read_documents
from cptp_core.judgment.model import Judgment
from cptp_core.judgment.reader import read_judgment
from cptp_core.review.model import Review
from cptp_core.review.reviewer import review_text
from cptp_core.settings import load_settings

__all__ = [
    "CptpError",
    "Document",
    "Failure",
    "Judgment",
    "Prediction",
    "Review",
    "documents",
    "predict",
    "read",
    "review",
]

Source = str | Path | Document
"""A judgment's text, the `Path` of a file that holds one, or an item of `documents`."""


def documents(*paths: str | Path) -> Iterator[Document | Failure]:
    """Every judgment in these files, folders, ZIPs and spreadsheets, one at a time."""
    return read_documents(map(Path, paths))


def read(source: Source) -> Judgment:
    return read_judgment(_document(source).text)


def review(source: Source) -> Review:
    """With the user's settings, as in the window. Nothing is saved."""
    document = _document(source)
    return review_text(document.text, document.id, load_settings())


def predict(
    facts: str, charges: str | Sequence[str], *, defendant: str | None = None, reasoning: str | None = None
) -> Prediction:
    """The best figure for each charge, even where a review would abstain: see `supported`."""
    names = [{"name": name} for name in ([charges] if isinstance(charges, str) else charges)]
    record = {"facts": facts, "charges": names, "defendant": defendant, "reasoning": reasoning}
    return predict_case(load_checker(load_settings().model), blind_record(record))


def _document(source: Source | Failure) -> Document:
    if isinstance(source, Path):
        found = documents(source)
        source = next(found, Failure("", CptpError("files.empty")))
        if next(found, None):
            raise CptpError("review.several-documents")
    if isinstance(source, Failure):
        raise source.error
    if isinstance(source, str) and re.fullmatch(r".{1,260}\.[a-zA-Z]{2,5}", source):
        raise CptpError("review.name-for-text")
    return source if isinstance(source, Document) else Document("text", source)
