"""Tell a file's format by its content, and read it.

CSV and JSON are parsed in this process. Decoding, and every other parser, run in a process of their own.
"""

import re
from collections.abc import Iterable
from zipfile import ZipFile

from cptp_core.errors import CptpError
from cptp_core.files import limits
from cptp_core.files.json_rows import json_documents
from cptp_core.files.model import Document, Failure
from cptp_core.files.plain import check_legible
from cptp_core.files.tables import csv_documents

_BINARY = {
    "package": re.compile(rb"PK\x03\x04"),
    "ole": re.compile(rb"\xd0\xcf\x11\xe0"),
    "pdf": re.compile(rb".{0,1024}%PDF-\d", re.DOTALL),
    "rtf": re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    "image": re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP", re.DOTALL),
    "mhtml": re.compile(rb"\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,9}MIME-Version:", re.IGNORECASE),
}
_OTHER_ARCHIVE = re.compile(rb"Rar!|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY|.{257}ustar", re.DOTALL)
_MARKUP = re.compile(r"\A\s*<(?:[?!]|[A-Za-z][\w:]*[\s>/])|<(?:html|body|br|/p|/div)\b[^<>]*>", re.IGNORECASE)
_PACKAGE_MARKS = {"[content_types].xml", "ofd.xml", "mimetype"}


def is_package(archive: ZipFile) -> bool:
    """Whether this ZIP is one document, such as a `.docx`, and not a collection of them."""
    return any(name.lower().lstrip("/") in _PACKAGE_MARKS for name in archive.namelist())


def read_file(data: bytes, id: str) -> Iterable[Document | Failure]:
    head = data[:4096]
    if _OTHER_ARCHIVE.match(head):
        raise CptpError("files.other-archive")
    for format, signature in _BINARY.items():
        if signature.match(head):
            return run_isolated(format, data, id)
    [decoded] = run_isolated("text", data, id)
    if isinstance(decoded, Failure):
        return [decoded]
    text = check_legible(decoded.text)
    if not text.lstrip().startswith("<") and (rows := json_documents(text, id) or csv_documents(text, id)):
        return rows
    if is_markup(text):
        limits.check_size(len(data), limits.MARKUP_BYTES)
        return run_isolated("markup", text, id)
    return [Document(id, text)]


def run_isolated(format: str, content: bytes | str, id: str) -> list[Document | Failure]:
    from cptp_core.files import isolation  # only now: JSON Lines need no subprocess

    return isolation.ask_worker(format, content, id)


def is_markup(text: str) -> bool:
    return bool(_MARKUP.search(text[:4096]))
