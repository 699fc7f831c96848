"""One task over many documents: on every core, in their order, and with only a few in memory."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from itertools import chain, islice
from queue import Empty, Queue
from typing import Any, TypeVar

from cptp_core.docket.workers import Workers, attempt
from cptp_core.files import Document, Failure

T = TypeVar("T")
MOST_WORKERS = 8  # each holds its own model and dictionary
_AHEAD = 32  # documents in hand for each worker, so that one long case leaves none of them idle
_BATCH = 100
_FEW = 16  # documents take less time than starting the workers does
_END = object()


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def map_documents(
    task: Callable[[Document], T], documents: Iterable[Document | Failure], jobs: int | None = None
) -> Iterator[T | Failure]:
    """The task's result for each document, or its failure, in order.

    The task and its result cross to another process, so it is a module's function or a `partial`
    of one. A few documents are worked on here, unless `jobs` asks for processes.
    """
    documents, first = iter(documents), list[Document | Failure]()
    here = (attempt(item.id, task, item) if isinstance(item, Document) else item for item in first)
    try:
        for item in islice(documents, 0 if jobs else _FEW + 1):
            first.append(item)
    except Exception:  # what was read before it still counts
        yield from here
        raise
    if not jobs and len(first) <= _FEW:
        yield from here
        return
    with closing(in_batches(task, chain(first, documents), jobs, seconds=0.1)) as batches:
        for batch in batches:
            yield from (result for _, result in batch)


def in_batches(
    task: Callable[[Document], Any], items: Iterable[Any], jobs: int | None, seconds: float
) -> Generator[list[tuple[Any, Any]], None, None]:
    """Each item with its result; what is not a Document is its own result.

    A batch comes at least every `seconds`, empty if nothing is ready, so that the caller can
    always stop: closing the generator ends the workers at once.
    """
    count = jobs or cores()
    workers, stopped = Workers(task, count), threading.Event()
    line = Queue[tuple[Any, Future[Any]]](count * _AHEAD)
    threading.Thread(target=_feed, args=[items, workers, line, stopped], daemon=True).start()
    try:
        head, ended = None, False
        while not ended:
            batch, deadline = list[tuple[Any, Any]](), time.monotonic() + seconds
            with suppress(Empty, TimeoutError):
                while len(batch) < _BATCH:
                    item, future = head = head or line.get(timeout=max(deadline - time.monotonic(), 0))
                    if future.exception(max(deadline - time.monotonic(), 0)) or item is _END:
                        ended = True
                        break
                    batch.append((item, future.result()))
                    head = None
            yield batch
        future.result()  # raises what stopped the reading, now that all before it is handed over
    finally:
        stopped.set()
        workers.stop()
        while not line.empty():  # lets the feeder see that it has been stopped
            line.get()


def _feed(items: Iterable[Any], workers: Workers, line: Queue[Any], stopped: threading.Event) -> None:
    """On a thread of its own, since reading one file can take minutes."""
    end = Future[None]()
    try:
        for item in items:
            if stopped.is_set():
                return
            line.put((item, workers.submit(item) if isinstance(item, Document) else _ready(item)))
        end.set_result(None)
    except Exception as error:
        end.set_exception(error)
    line.put((_END, end))


def _ready(result: T) -> Future[T]:
    future = Future[T]()
    future.set_result(result)
    return future
