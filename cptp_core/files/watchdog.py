"""End the parsers' process when it makes no progress, even inside native code."""

import faulthandler
from collections.abc import Iterator
from contextlib import contextmanager

_seconds = 0.0


@contextmanager
def watching(seconds: float) -> Iterator[None]:
    global _seconds
    _seconds = seconds
    made_progress()
    try:
        yield
    finally:
        _seconds = 0
        faulthandler.cancel_dump_traceback_later()


def made_progress() -> None:
    """Start the time again. The timer is a thread of the interpreter's that needs no lock."""
    if _seconds:
        faulthandler.dump_traceback_later(_seconds, exit=True)
