"""JSON Lines, one row at a time."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from cptp_core.errors import CptpError
from cptp_core.files import limits
from cptp_core.files.model import Document, Failure
from cptp_core.files.plain import encoding_of

Row = dict[str, Any]

_VOTING_ROWS = 15
# After nothing but an array's bracket, comments and a Markdown fence.
_OPENS_AN_OBJECT = re.compile(r'(?:\s*+(?:[#/`].*+|\[)){0,20}\s*+\{\s*+"[^"\n]{1,80}"\s*+:')
_SURROGATE = re.compile("[\ud800-\udfff]")


def json_rows(stream: IO[bytes], name: str) -> Iterator[Row | Failure]:
    """Each row has an `id`: its own, or else the file's name and the line's number."""
    encoding = _encoding([stream.readline(limits.MB) for _ in range(_VOTING_ROWS)])
    stream.seek(0)
    empty = True
    with io.TextIOWrapper(stream, encoding, errors="surrogateescape") as lines:
        for number, line in enumerate(_bounded(lines), 1):
            if number > limits.JSON_ROWS:
                raise CptpError("files.too-many-rows", limit=limits.JSON_ROWS)
            if not line.isspace():
                empty = False
                yield _parsed(line, f"{name}:{number}", number)
    if empty:
        raise CptpError("files.empty")


def document_of(row: Row | Failure) -> Document | Failure:
    if isinstance(row, Failure):
        return row
    if not isinstance(row.get("text"), str):
        return Failure(str(row["id"]), CptpError("files.row-without-text"))
    return Document(str(row["id"]), row["text"])


def json_documents(text: str, name: str) -> Iterator[Document | Failure] | None:
    """The judgments of a JSON array or of one indented object. Even broken, it must not pass for one text."""
    if not _OPENS_AN_OBJECT.match(text):
        return None
    limits.check_cells(sum(map(text.count, ",[{")))
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise CptpError("files.bad-json", line=getattr(error, "lineno", 1)) from None
    items = parsed if isinstance(parsed, list) else [parsed]
    return (document_of(_checked(item, f"{name}:{n}", n)) for n, item in enumerate(items, 1))


def _encoding(rows: list[bytes]) -> str:
    """The rows vote, so that one bad row can't garble the others. UTF-16 can't be split as bytes."""
    voters = rows[:1] if b"\0" in rows[0][:4] else [row for row in rows if not row.isascii()]
    return Counter(map(encoding_of, voters)).most_common(1)[0][0] if voters else "utf-8"


def _bounded(lines: IO[str]) -> Iterator[str]:
    """The lines, with only the beginning of one that is too long."""
    while line := lines.readline(limits.ROW_CHARACTERS):
        yield line
        size = len(line)
        while line and not line.endswith("\n"):
            line = lines.readline(limits.MB)
            size += len(line)
            limits.check_size(size, limits.FILE_BYTES)


def _parsed(line: str, place: str, number: int) -> Row | Failure:
    if len(line) >= limits.ROW_CHARACTERS:
        return Failure(place, CptpError("files.text-too-long", limit=limits.TEXT_CHARACTERS))
    try:
        row = json.loads(line.lstrip("\ufeff"))  # files joined end to end keep their marks
    except (ValueError, RecursionError):
        row = None
    return _checked(row, place, number)


def _checked(row: object, place: str, number: int) -> Row | Failure:
    if not isinstance(row, dict):
        return Failure(place, CptpError("files.bad-row", line=number))
    if row.get("id") in (None, ""):
        row["id"] = place
    id = _SURROGATE.sub("\ufffd", str(row["id"]))
    texts = [value for value in row.values() if isinstance(value, str)]
    if any(len(text) > limits.TEXT_CHARACTERS for text in texts):
        return Failure(id, CptpError("files.text-too-long", limit=limits.TEXT_CHARACTERS))
    if any(map(_SURROGATE.search, texts)):
        return Failure(id, CptpError("files.row-encoding", line=number))
    return row
