"""Processes that each work on one document at a time, so that a crash or a hang costs only that one."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from cptp_core.errors import CptpError, SetupError
from cptp_core.files import Document, Failure

Task = Callable[[Document], Any]
CASE_SECONDS = 180  # the longest text that is read at all takes a fraction of this


class Workers:
    """Each process starts when there is first work for it, and is replaced if it dies."""

    def __init__(self, task: Task, count: int) -> None:
        self._orders = SimpleQueue[tuple[Document, Future[Any]] | None]()
        self._workers = [_Worker(task) for _ in range(count)]
        for worker in self._workers:
            threading.Thread(target=self._drive, args=[worker], daemon=True).start()

    def submit(self, document: Document) -> Future[Any]:
        future = Future[Any]()
        self._orders.put((document, future))
        return future

    def stop(self) -> None:
        for worker in self._workers:
            worker.retire()
            self._orders.put(None)

    def _drive(self, worker: "_Worker") -> None:
        while order := self._orders.get():
            document, future = order
            try:
                future.set_result(worker.perform(document))
            except Exception as error:  # no process could be started, or no case can succeed
                future.set_exception(error)
        worker.discard()


def attempt(id: str, task: Callable[..., Any], *arguments: Any) -> Any:
    """What the task returns, or its failure under that id."""
    try:
        return task(*arguments)
    except SetupError:
        raise
    except CptpError as error:
        return Failure(id, error.with_traceback(None))
    except Exception as error:  # only its kind is told: its words could quote the case
        return Failure(id, CptpError("docket.unexpected", kind=type(error).__name__))


class _Worker:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._process: Any = None
        self._retired = False
        self._lock = threading.Lock()

    def perform(self, document: Document) -> Any:
        with self._lock:
            if self._retired:
                return None
            if fresh := self._process is None:
                self._start()
        try:
            if fresh:
                self._pipe.send(self._task)
            self._pipe.send(document)
            if self._pipe.poll(CASE_SECONDS * (2 if fresh else 1)):  # a new process loads the model first
                if isinstance(result := self._pipe.recv(), SetupError):
                    raise result
                return result
            cause = CptpError("docket.timed-out", limit=CASE_SECONDS)
        except (EOFError, OSError):
            cause = CptpError("docket.crashed")
        self.discard()
        return Failure(document.id, cause)

    def retire(self) -> None:
        """From any thread. The work in hand is dropped."""
        with self._lock:
            self._retired = True
            if self._process:
                self._process.kill()

    def discard(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.join()
                self._pipe.close()
                self._process = None

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy the window's threads' locks
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=[theirs], daemon=True)
            process.start()
        self._process = process


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, and is not this case's failure
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with suppress(EOFError, OSError):  # the parent is gone
        gc.disable()  # as in `cli.main`, what the first case loads lives to the end
        task = pipe.recv()
        while True:
            try:
                document = pipe.recv()
                pipe.send(attempt(document.id, task, document))
            except SetupError as error:
                pipe.send(error)
            if not gc.isenabled():
                gc.freeze()
                gc.set_threshold(20_000)  # a case makes many objects, and hardly a cycle
                gc.enable()
