"""What runs in the parsers' process: open each container, and hand its content to the right reader."""

import io
import re
from collections.abc import Callable
from typing import Any
from zipfile import ZipFile

from cptp_core.errors import CptpError
from cptp_core.files import limits, ocr, pages, rtf, tables, web, word
from cptp_core.files.formats import is_markup
from cptp_core.files.model import Document, Failure
from cptp_core.files.names import natural_order
from cptp_core.files.plain import check_legible, decode

Results = list[Document | Failure]

_PICTURE = re.compile(r"\.(?:png|jpe?g|tiff?|bmp)$", re.IGNORECASE)
_PAGE_PICTURE_BYTES = 20_000  # anything smaller is a seal or an emblem
_WORD_97, _WORD_95 = b"\xec\xa5", b"\xdc\xa5"


def parse(format: str, content: bytes | str, id: str) -> Results:
    try:
        return PARSERS[format](content, id)
    except CptpError as error:
        return [Failure(id, error)]
    except MemoryError:
        return [Failure(id, CptpError("files.out-of-memory"))]
    except ImportError as error:
        return [Failure(id, CptpError("files.missing-library", name=error.name or "?"))]
    except Exception:  # each library has its own errors, and their words can quote the case
        return [Failure(id, CptpError("files.damaged"))]


def _package(data: bytes, id: str) -> Results:
    with ZipFile(io.BytesIO(data)) as package:
        for member in package.infolist():
            limits.check_member(member)
        limits.check_size(sum(member.file_size for member in package.infolist()), 2 * limits.FILE_BYTES)
        names = [name.lower().lstrip("/") for name in package.namelist()]
        if any(name.startswith("xl/") for name in names):
            return tables.workbook_documents(data, id)
        pictures = [
            member.filename
            for member in package.infolist()
            if _PICTURE.search(member.filename) and member.file_size > _PAGE_PICTURE_BYTES
        ]
        if "ofd.xml" in names:
            text = pages.ofd_text(data, has_pictures=bool(pictures))
        elif any(name.startswith("word/") for name in names):
            text = word.docx_text(package)
        else:
            raise CptpError("files.unsupported")
        if pictures and len(text.strip()) < pages.STAMP_CHARACTERS:  # scanned pages, pasted in
            return _scan([package.read(name) for name in sorted(pictures, key=natural_order)], id)
    return [Document(id, text)]


def _ole(data: bytes, id: str) -> Results:
    import olefile

    with olefile.OleFileIO(io.BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):
            raise CptpError("files.encrypted")
        if container.exists("Workbook") or container.exists("Book"):
            return tables.workbook_documents(data, id)
        if not container.exists("WordDocument"):
            raise CptpError("files.unsupported")
        stream = container.openstream("WordDocument")
        content = stream.read()
        if len(content) < container.get_size("WordDocument"):
            raise CptpError("files.damaged")
    if content.startswith((_WORD_97, _WORD_95)):
        if content[11] & 1:  # the header's fEncrypted
            raise CptpError("files.encrypted")
        return [Document(id, word.doc_text(data))]
    text = check_legible(decode(content.rstrip(b"\0")))  # a court's export: a web page under Word's name
    text = web.html_text(text) if is_markup(text) else text
    return [Document(id, "" if text.strip() == "null" else text)]


def _markup(text: str, id: str) -> Results:
    if re.search(r"<(?:w:wordDocument|pkg:package)\b", text[:4096]):
        return [Document(id, word.flat_xml_text(text))]
    if re.search(r"<(?:writ|QW)\b", text[:4096]):
        texts = web.writ_texts(text)
        return [Document(id if len(texts) == 1 else f"{id}:{n}", one) for n, one in enumerate(texts, 1)]
    if rows := tables.page_documents(web.html_rows(text), id):
        return rows
    return [Document(id, web.html_text(text))]


def _scan(pictures: list[bytes], id: str) -> Results:
    text = pages.join_pages([page for picture in pictures for page in ocr.read_picture(picture)])
    return [Document(id, text, needs_confirmation=True)]


PARSERS: dict[str, Callable[[Any, str], Results]] = {
    "package": _package,
    "ole": _ole,
    "markup": _markup,
    "text": lambda data, id: [Document(id, decode(data))],
    "page": lambda text, id: [Document(id, web.html_text(text))],
    "mhtml": lambda data, id: _markup(web.mhtml_page(data), id),
    "pdf": lambda data, id: [pages.pdf_document(data, id)],
    "rtf": lambda data, id: [Document(id, rtf.rtf_text(data))],
    "image": lambda data, id: _scan([data], id),
}
