"""Run the parsers in a process of their own, so that a crash or a hang costs only the one file.

`multiprocessing` won't do: it runs the caller's script again, and a pool's worker may not use it.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress

from cptp_core.errors import CptpError
from cptp_core.files import limits
from cptp_core.files.model import Document, Failure

COMMAND = [sys.executable, "-m", "cptp_core.files.worker"]

_idle: list[subprocess.Popen[bytes]] = []
_busy: dict[int, subprocess.Popen[bytes]] = {}  # by the thread that has taken it for one file


class Abandoned(SystemExit):
    """Quietly ends a thread's reading. It is not the file's failure, so nothing may list it as one."""


def ask_worker(format: str, content: bytes | str, id: str) -> list[Document | Failure]:
    thread = threading.get_ident()
    worker = _busy[thread] = _take()
    assert worker.stdin and worker.stdout
    started = time.monotonic()
    try:
        pickle.dump((format, content, id, limits.PARSER_SECONDS), worker.stdin)
        worker.stdin.flush()
        results: list[Document | Failure] = pickle.load(worker.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        _stop(worker)
        if not _busy.pop(thread, None):
            raise Abandoned from None
        if time.monotonic() - started >= limits.PARSER_SECONDS:
            raise CptpError("files.timed-out", limit=limits.PARSER_SECONDS) from None
        raise CptpError("files.crashed") from None
    except BaseException:
        _stop(worker)
        raise
    if _busy.pop(thread, None):
        _idle.append(worker)
    return results


def abandon(thread: int) -> None:
    """From any other thread: stop the parser that this one waits for, if any."""
    if worker := _busy.pop(thread, None):
        worker.kill()


def _take() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        while (worker := _idle.pop()).poll() is not None:
            _stop(worker)
        return worker
    # The worker imports from where this process does, and never from a folder of documents.
    imports = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONSAFEPATH": "1"}
    return subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # a parser's complaints can quote the case
        env=os.environ | imports,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _stop(worker: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), worker:
        worker.kill()


@atexit.register
def stop_workers() -> None:
    for thread in list(_busy):
        abandon(thread)
    while _idle:
        _stop(_idle.pop())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)
    os.register_at_fork(after_in_child=_busy.clear)
