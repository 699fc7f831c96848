"""Filling the library. Stopping at any point loses nothing, and the same import again goes on from there."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from cptp_core.files import Document, Failure, read_documents
from cptp_core.precedents.jobs import Import, forget_import, note_import
from cptp_core.precedents.languages import TextLanguage
from cptp_core.precedents.library import Library, Outcome, Receipt
from cptp_core.precedents.model import Authority, Reading, Status
from cptp_core.precedents.reading import read_precedent
from cptp_core.store.keys import text_key

_BATCH = 50
_BATCHES_TO_INDEX = 100  # so that a search during a long import, or after one cut short, need not wait long
# Gives each document's reading or failure in order, and passes on whatever is not a document.
Mapper = Callable[[Callable[[Document], Reading], Iterable[Any]], Iterator[Reading | Receipt | Failure]]


def run_import(library: Library, job: Import, mapper: Mapper) -> Iterator[Receipt | Failure]:
    """One result for each document, in order. A case is on disk before its receipt is given."""

    def unless_held(item: Document | Failure) -> Document | Receipt | Failure:
        held = isinstance(item, Document) and library.get(text_key(item.text))
        return Receipt(item.id, Outcome.DUPLICATE, held) if held else item

    note_import(job)
    task = partial(_read, language=job.language, authority=job.authority)
    results = mapper(task, map(unless_held, read_documents(job.paths)))
    for number, batch in enumerate(iter(lambda: list(islice(results, _BATCH)), []), 1):
        receipts = iter(library.add([result for result in batch if isinstance(result, Reading)]))
        yield from (next(receipts) if isinstance(result, Reading) else result for result in batch)
        if number % _BATCHES_TO_INDEX == 0:
            library.index()
    library.index()
    forget_import()


def _read(document: Document, language: TextLanguage, authority: Authority | None) -> Reading:
    reading = read_precedent(
        document.id, document.text, language, published=authority not in (None, Authority.JUDGMENT)
    )
    case = reading.precedent
    if authority and case.authority is Authority.JUDGMENT:
        case = replace(case, authority=authority)
    if document.needs_confirmation:  # a scan counts once a person has checked it and marked it final
        case = replace(case, status=Status.DRAFT)
    return replace(reading, precedent=case)
