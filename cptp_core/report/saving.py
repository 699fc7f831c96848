"""Write a file whole or not at all, in the format that its name asks for."""

import errno
import os
from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

from cptp_core.errors import CptpError
from cptp_core.report.blocks import Paper

PAPERS = (".docx", ".pdf")
SHEETS = (".xlsx", ".csv")


def format_of(path: Path, allowed: Sequence[str]) -> str:
    if path.suffix.lower() not in allowed:
        raise CptpError("report.unknown-format", name=path.name, formats=" ".join(allowed))
    return path.suffix.lower()


def save_paper(paper: Paper, path: Path) -> None:
    if format_of(path, PAPERS) == ".pdf":
        from cptp_core.report.pdf import pdf_of

        write_whole(path, pdf_of(paper))
    else:
        from cptp_core.report.word import word_of

        write_whole(path, word_of(paper))


def write_whole(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        file = draft.open("xb")
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except PermissionError:
        raise CptpError("report.locked", path=str(path)) from None
    except OSError as error:
        code = {errno.ENOSPC: "disk-full", errno.ENOENT: "no-folder"}.get(error.errno or 0, "unwritable")
        raise CptpError(f"report.{code}", path=str(path), cause=error.strerror or "") from None
