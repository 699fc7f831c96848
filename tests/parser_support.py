"""A PDF parser that goes wrong."""

import sys
from contextlib import contextmanager
from unittest.mock import patch

from cptp_core.files import isolation, limits

CRASH = "os.abort()"
HANG = "re.match('(a+)+b', 'a' * 99)"  # holds the interpreter's lock, as native code can


@contextmanager
def faulty_pdf_parser(fault, seconds=1):
    imports = "import os, re; from cptp_core.files import parsers, worker"
    script = f"{imports}; parsers.PARSERS['pdf'] = lambda *_: {fault}; worker.serve()"
    isolation.stop_workers()
    with (
        patch.object(isolation, "COMMAND", [sys.executable, "-c", script]),
        patch.object(limits, "PARSER_SECONDS", seconds if fault == HANG else 60),
    ):
        try:
            yield
        finally:
            isolation.stop_workers()
