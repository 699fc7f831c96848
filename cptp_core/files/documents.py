"""From paths to documents: through folders and archives, down to the reader for each file."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TypeVar, cast
from zipfile import BadZipFile, ZipFile, ZipInfo

from cptp_core.errors import CptpError
from cptp_core.files import limits
from cptp_core.files.formats import is_markup, is_package, read_file, run_isolated
from cptp_core.files.json_rows import Row, document_of, json_rows
from cptp_core.files.model import Document, Failure
from cptp_core.files.names import identify
from cptp_core.files.plain import decode

Results = Iterator[Document | Failure]
T = TypeVar("T")

_GZIP = b"\x1f\x8b"
_ZIP = (b"PK\3\4", b"PK\5\6")
_JSON_ROW = re.compile(rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*\{[ \0]*"')
_JSON_ARRAY = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*\{")
_UTF8_NAME = 0x800


@dataclass(slots=True)
class _Unpacked:
    """What one archive and those inside it have claimed so far."""

    size: int = 0
    files: int = 0

    def claim(self, members: list[ZipInfo]) -> None:
        self.size += sum(member.file_size for member in members)
        self.files += len(members)
        if self.size > limits.ARCHIVE_BYTES or self.files > limits.ARCHIVE_FILES:
            size = limits.ARCHIVE_BYTES // limits.MB
            raise CptpError("files.archive-too-large", size=size, files=limits.ARCHIVE_FILES)


def read_documents(paths: Iterable[Path]) -> Results:
    """Each judgment in these files and folders, in order, read only when it is asked for."""
    for path in map(Path, paths):
        name = _legible(path.name or str(path))
        for result in _or_failure(name, _path(path, name)):
            yield _checked(result) if isinstance(result, Document) else result


def read_json_rows(path: Path) -> Iterator[Row | Failure]:
    """Each object of a `.jsonl` or `.jsonl.gz` file, always with an `id`; a bad row fails alone."""

    def rows() -> Iterator[Row | Failure]:
        with _open(path) as stream:
            yield from json_rows(_gunzip(stream) if _head(stream).startswith(_GZIP) else stream, name)

    name = _legible(path.name)
    return _or_failure(name, rows())


def _or_failure(id: str, results: Iterator[T]) -> Iterator[T | Failure]:
    try:
        yield from results
    except CptpError as error:
        yield Failure(id, error.with_traceback(None))  # the frames would keep the file in memory
    except FileNotFoundError:
        yield Failure(id, CptpError("files.missing"))
    except PermissionError:
        yield Failure(id, CptpError("files.forbidden"))
    except (BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        yield Failure(id, CptpError("files.damaged"))
    except OSError as error:
        yield Failure(id, CptpError("files.unreadable", cause=error.strerror or type(error).__name__))


def _checked(document: Document) -> Document | Failure:
    try:
        if is_markup(limits.check_text(document.text)):  # a row or a cell that holds a web page
            [page] = run_isolated("page", document.text, document.id)
            return page if isinstance(page, Failure) else replace(document, text=limits.check_text(page.text))
    except CptpError as error:
        return Failure(document.id, error)
    return document


def _path(path: Path, id: str) -> Results:
    if path.is_dir():
        yield from _folder(path)
    else:
        with _open(path) as stream:
            yield from _stream(stream, id, path.stat().st_size, _Unpacked(), depth=0)


def _folder(folder: Path) -> Results:
    paths = list(_files_under(folder, seen=set()))
    entries = identify([_legible(path.relative_to(folder).as_posix()) for path in paths])
    if not entries:
        raise CptpError("files.no-documents")
    for at, id in entries:
        yield from _or_failure(id, _path(paths[at], id))


def _files_under(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Links are followed once. A subfolder that can't be listed is given as it is, to fail alone."""
    seen.add(folder.resolve())
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.is_symlink()):
        path = Path(entry)
        try:
            if not entry.is_dir():
                yield path
            elif not entry.name.startswith(".") and path.resolve() not in seen:
                yield from _files_under(path, seen)
        except OSError:
            yield path


def _stream(stream: IO[bytes], id: str, size: int, unpacked: _Unpacked, depth: int) -> Results:
    if (head := _head(stream)).startswith(_GZIP):
        stream = _gunzip(stream)
        head = _head(stream)
    # The name counts too, since the first row may be the bad one.
    named = id.lower().endswith((".jsonl", ".jsonl.gz")) and not _JSON_ARRAY.match(head)
    if _JSON_ROW.match(head) or named and not head.startswith(_ZIP):
        yield from map(document_of, json_rows(stream, id))
        return
    if head.startswith(_ZIP):
        if not isinstance(stream, io.BufferedReader):  # seeking back would unpack it again and again
            stream = io.BytesIO(_whole(stream, size))
        with ZipFile(stream) as archive:
            if not is_package(archive):
                yield from _archive(archive, unpacked, depth + 1)
                return
        stream.seek(0)
    yield from read_file(_whole(stream, size), id)


def _archive(archive: ZipFile, unpacked: _Unpacked, depth: int) -> Results:
    if depth > limits.ARCHIVE_DEPTH:
        raise CptpError("files.archive-too-deep", limit=limits.ARCHIVE_DEPTH)
    members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    unpacked.claim(members)
    entries = identify(_member_paths(members))
    if not entries:
        raise CptpError("files.no-documents")

    def read(member: ZipInfo, id: str) -> Results:
        limits.check_member(member)
        with archive.open(member) as stream:
            yield from _stream(stream, id, member.file_size, unpacked, depth)

    for at, id in entries:
        yield from _or_failure(id, read(members[at], id))


def _member_paths(members: list[ZipInfo]) -> list[str]:
    """Windows writes names in GBK and macOS in UTF-8, and neither says so."""
    unmarked = [member.orig_filename for member in members if not member.flag_bits & _UTF8_NAME]
    together = "\n".join(name.replace("\n", " ") for name in unmarked)  # one name is too short to tell by
    decoded = dict(zip(unmarked, decode(together.encode("cp437")).split("\n"), strict=False))
    return [decoded.get(member.orig_filename, member.filename).replace("\\", "/") for member in members]


def _open(path: Path) -> IO[bytes]:
    if path.exists() and not path.is_file():  # a pipe or a device could block for ever
        raise CptpError("files.not-a-file")
    return path.open("rb")


def _gunzip(stream: IO[bytes]) -> IO[bytes]:
    return cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))


def _head(stream: IO[bytes]) -> bytes:
    head = stream.read(512)
    stream.seek(0)
    return head


def _whole(stream: IO[bytes], size: int) -> bytes:
    limits.check_size(size, limits.FILE_BYTES)
    data = io.BytesIO()
    while chunk := stream.read(limits.MB):  # gzip doesn't declare its size
        data.write(chunk)
        limits.check_size(data.tell(), limits.FILE_BYTES)
    return data.getvalue()


def _legible(name: str) -> str:
    """A ZIP from Windows, unpacked on Linux, leaves file names in GBK."""
    return name if name.isprintable() else decode(os.fsencode(name))
