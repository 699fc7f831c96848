"""`cptp-reviewer`: what happens before Qt is loaded."""

from __future__ import annotations

import argparse
import gc
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from cptp_core.paths import RESOURCES

if TYPE_CHECKING:
    from cptp_core.files import Document, Failure

SAMPLES = RESOURCES / "samples"


class ReadAhead(Thread):
    """The documents in some paths. The parsers' process reads the first while Qt loads in this one."""

    def __init__(self, paths: list[Path]) -> None:
        from cptp_core.files import read_documents

        super().__init__(daemon=True)
        self.paths = paths
        self._rest = read_documents(paths)
        self._first: list[Document | Failure] = []
        self._error: BaseException | None = None
        self.start()

    def run(self) -> None:
        try:
            self._first += islice(self._rest, 1)
        except BaseException as error:  # for the thread that goes on reading
            self._error = error

    def __iter__(self) -> Iterator[Document | Failure]:
        self.join()
        if self._error:
            raise self._error
        yield from self._first
        yield from self._rest


def begin() -> ReadAhead | None:
    parser = argparse.ArgumentParser(
        "cptp-reviewer", description="Review the sentences of criminal judgments."
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="documents, folders or ZIPs")
    parser.add_argument("--sample", action="store_true", help="open the fictional samples")
    arguments = parser.parse_args()

    sys.setswitchinterval(0.001)  # so that background work never keeps the window waiting for long
    gc.set_threshold(20_000)  # at the usual 700, a tenth of the start goes on searching modules for garbage
    paths = [*arguments.files, *([SAMPLES] if arguments.sample else [])]
    return ReadAhead(paths) if paths else None


def main() -> None:
    reading = begin()
    from reviewer_app.app import run

    run(reading)
