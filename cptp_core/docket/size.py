"""Roughly how many judgments some paths hold, found without reading them: the end of a progress bar."""

import gzip
import zlib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from cptp_core.files.limits import MB
from cptp_core.files.names import identify

_MOST_MEGABYTES = 1024


def expected(paths: Iterable[Path]) -> int:
    """A spreadsheet counts as one, so more can come than this says."""
    return sum(map(_count, paths))


def _count(path: Path) -> int:
    name = path.name.lower()
    try:
        if path.is_dir():
            files = [file for file in path.rglob("*") if file.is_file()]
            return expected(files[at] for at, _ in identify([f.relative_to(path).as_posix() for f in files]))
        if name.endswith(".zip") and path.is_file():
            with ZipFile(path) as archive:
                return len(identify([member for member in archive.namelist() if not member.endswith("/")]))
        if name.endswith((".jsonl", ".jsonl.gz")) and path.is_file():
            with gzip.open(path) if name.endswith(".gz") else path.open("rb") as rows:
                chunks = islice(iter(lambda: rows.read(MB), b""), _MOST_MEGABYTES)
                return sum(chunk.count(b"\n") for chunk in chunks)
    except (OSError, EOFError, ValueError, NotImplementedError, BadZipFile, zlib.error):
        pass  # reading it will name the cause
    return 1
