"""Working through the queue: each judgment is reviewed once and saved, or listed with why it was not."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sqlalchemy import select

from cptp_core.docket import queue
from cptp_core.docket.parallel import in_batches
from cptp_core.docket.workers import Task
from cptp_core.errors import CptpError
from cptp_core.files import Document, Failure, read_documents
from cptp_core.log.cases import Prepared, prepare
from cptp_core.log.log import Log, open_log
from cptp_core.messages import Message, message
from cptp_core.settings import Settings
from cptp_core.store.keys import text_key
from cptp_core.store.tables import cases

_SAVE_EVERY = 0.5  # seconds


@dataclass(frozen=True, slots=True)
class Saved:
    id: str
    key: str
    new: bool  # or else the log had this text already


@dataclass(frozen=True, slots=True)
class Progress:
    reviewed: int = 0
    known: int = 0
    failed: int = 0
    latest: tuple[Saved | Failure, ...] = ()  # since the last report, in order, and by now on disk

    @property
    def done(self) -> int:
        return self.reviewed + self.known + self.failed

    @property
    def summary(self) -> Message:
        return message("docket.imported", reviewed=self.reviewed, known=self.known, failed=self.failed)


@dataclass(frozen=True, slots=True)
class _Boundary:
    path: Path
    begins: bool


@dataclass(frozen=True, slots=True)
class _Withheld:
    failure: Failure
    key: str


def review_and_prepare(settings: Settings, document: Document) -> Prepared:
    from cptp_core.review.reviewer import review_text

    return prepare(review_text(document.text, document.id, settings))


def work_through(
    settings: Settings, jobs: int | None = None, again: bool = False, task: Task | None = None
) -> Generator[Progress, None, None]:
    """Reports about twice a second. Stop at any report: what is left stays in the queue.

    `again` reviews the texts that the log has too, as after a change of model or law tables.
    """
    log, progress, path = open_log(settings), Progress(), Path()
    task = task or partial(review_and_prepare, settings)
    with closing(in_batches(task, _inputs(log, again), jobs, _SAVE_EVERY)) as batches:
        for batch in batches:
            prepared = [result for _, result in batch if isinstance(result, Prepared)]
            known = iter(log.save_prepared(prepared) if prepared else ())
            steps, latest = queue.Steps(), list[Saved | Failure]()
            for item, result in batch:
                if isinstance(result, _Boundary):
                    path = result.path
                    (steps.begun if result.begins else steps.finished).append(path)
                elif isinstance(result, Prepared):
                    latest.append(Saved(result.name, result.key, new=not next(known)))
                elif isinstance(result, Saved):
                    latest.append(result)
                else:
                    failure, key = _failure_of(item, result)
                    latest.append(failure)
                    steps.failed.append((path, failure.id, key, failure.error.message))
            queue.note(steps)
            progress = _advanced(progress, latest)
            yield progress


def find_document(failed: queue.Failed) -> Document | Failure:
    """Reads it again, for the reviewer to confirm or correct: the docket keeps no unsaved text."""
    within = [path for path in failed.path.rglob("*") if path.as_posix().endswith(f"/{failed.name}")]
    for document in read_documents(within[:1]):
        return replace(document, id=failed.name)
    found = (document for document in read_documents([failed.path]) if document.id == failed.name)
    return next(found, Failure(failed.name, CptpError("files.missing")))


def _failure_of(item: object, result: Failure | _Withheld) -> tuple[Failure, str]:
    """With the key of its text, if that was read."""
    if isinstance(result, _Withheld):
        return result.failure, result.key
    return result, text_key(item.text) if isinstance(item, Document) else ""


def _advanced(progress: Progress, latest: list[Saved | Failure]) -> Progress:
    new = [outcome.new for outcome in latest if isinstance(outcome, Saved)]
    return Progress(
        progress.reviewed + sum(new),
        progress.known + len(new) - sum(new),
        progress.failed + len(latest) - len(new),
        tuple(latest),
    )


def _inputs(log: Log, again: bool) -> Iterator[object]:
    """Takes in whatever joins the queue meanwhile."""
    seen = set[Path]()
    while paths := [path for path in queue.queued() if path not in seen]:
        seen.update(paths)
        for path in paths:
            yield _Boundary(path, begins=True)
            for document in read_documents([path]):
                yield _triaged(log, document, again) if isinstance(document, Document) else document
            yield _Boundary(path, begins=False)


def _triaged(log: Log, document: Document, again: bool) -> Document | Saved | _Withheld:
    key = text_key(document.text)
    with log.store.read() as connection:
        erased = connection.scalar(select(cases.c.erased).where(cases.c.key == key))
    if erased:
        return _Withheld(Failure(document.id, CptpError("docket.erased")), key)
    if erased is not None and (document.needs_confirmation or not again):
        return Saved(document.id, key, new=False)
    if document.needs_confirmation:
        return _Withheld(Failure(document.id, CptpError("docket.unconfirmed")), key)
    return document
