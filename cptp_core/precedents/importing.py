"""Filling the library. Stopping at any point loses nothing, and the same import again goes on from there."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from cptp_core.files import Document, Failure, read_documents
from cptp_core.paths import RESOURCES, home
from cptp_core.precedents.languages import TextLanguage
from cptp_core.precedents.library import Library, Outcome, Receipt
from cptp_core.precedents.model import Authority, Reading, Status
from cptp_core.precedents.reading import read_precedent
from cptp_core.store.keys import text_key

SAMPLES = RESOURCES / "library-samples"
_BATCH = 50
# Gives each document's reading or failure in order, and passes on whatever is not a document.
Mapper = Callable[[Callable[[Document], Reading], Iterable[Any]], Iterator[Reading | Receipt | Failure]]


@dataclass(frozen=True, slots=True)
class Import:
    paths: Sequence[Path]
    language: TextLanguage = TextLanguage.CHINESE
    authority: Authority | None = None  # for texts that do not say what they are


def run_import(library: Library, job: Import, mapper: Mapper) -> Iterator[Receipt | Failure]:
    """One result for each document, in order. A case is on disk before its receipt is given."""

    def unless_held(item: Document | Failure) -> Document | Receipt | Failure:
        held = isinstance(item, Document) and library.get(text_key(item.text))
        return Receipt(item.id, Outcome.DUPLICATE, held) if held else item

    fields = {
        "paths": [str(path.absolute()) for path in job.paths],
        "language": job.language,
        "as": job.authority,
    }
    _note().write_text(json.dumps(fields), "utf-8")
    task = partial(_read, language=job.language, authority=job.authority)
    results = mapper(task, map(unless_held, read_documents(job.paths)))
    while batch := list(islice(results, _BATCH)):
        receipts = iter(library.add([result for result in batch if isinstance(result, Reading)]))
        yield from (next(receipts) if isinstance(result, Reading) else result for result in batch)
    library.index()
    forget_import()


def unfinished_import() -> Import | None:
    try:
        fields = json.loads(_note().read_bytes())
        paths = list(map(Path, fields["paths"]))
        return Import(paths, TextLanguage(fields["language"]), fields["as"] and Authority(fields["as"]))
    except (FileNotFoundError, ValueError, KeyError):
        return None


def forget_import() -> None:
    _note().unlink(missing_ok=True)


def _read(document: Document, language: TextLanguage, authority: Authority | None) -> Reading:
    reading = read_precedent(document.id, document.text, language)
    case = reading.precedent
    if authority and case.authority is Authority.JUDGMENT:
        case = replace(case, authority=authority)
    if document.needs_confirmation:  # a scan counts once a person has checked it and marked it final
        case = replace(case, status=Status.DRAFT)
    return replace(reading, precedent=case)


def _note() -> Path:
    return home() / "library-import.json"
