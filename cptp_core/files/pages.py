"""Formats with fixed pages: PDF and OFD."""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double
from itertools import pairwise
from typing import Any

from cptp_core.errors import CptpError
from cptp_core.files import limits, ocr
from cptp_core.files.model import Document

Box = tuple[float, float, float, float]  # left, bottom, right, top

STAMP_CHARACTERS = 40  # a scanned page may carry this much real text: a number, a scanner's name
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd-\uffff]")
_OUTLINES = 200  # a page with this many shapes and no text has had its characters turned into curves
_EDGE_LINES = 2
_SAME_LINE = 2  # points between baselines
_OCR_PIXELS = 2000


def pdf_document(data: bytes, id: str) -> Document:
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise CptpError("files.encrypted" if locked else "files.damaged") from None
    with pdf:
        limits.check_pages(len(pdf))
        texts, recognised = list[str](), False
        for page in pdf:
            text, scanned = _pdf_page(page, after_text=bool(texts) and not recognised)
            texts.append(text)
            recognised |= scanned
            page.close()
    return Document(id, join_pages(texts), needs_confirmation=recognised)


def ofd_text(data: bytes, has_pictures: bool) -> str:
    import ofdkit

    with ofdkit.open(data) as document:
        limits.check_pages(len(document.pages))
        texts = [page.text() for page in document.pages]
    if has_pictures and any(texts) and not all(texts):
        raise CptpError("files.partly-scanned", page=texts.index("") + 1)
    return join_pages(texts)


def join_pages(texts: list[str]) -> str:
    """Without the running heads, feet and page numbers, which would fall inside sentences."""
    pages = [[line.rstrip() for line in text.splitlines() if line.strip()] for text in texts]
    uses = Counter(pattern for lines in pages for pattern in {_pattern(lines[at]) for at in _edges(lines)})
    running = {pattern for pattern, count in uses.items() if count > max(1, len(pages) / 2)}
    kept: list[str] = []
    for number, lines in enumerate(pages):
        # The first page keeps its top, where a running head may repeat the court or the case number.
        edges = {at for at in _edges(lines) if number or at >= _EDGE_LINES}
        kept += (line for at, line in enumerate(lines) if at not in edges or _pattern(line) not in running)
    return "\n".join(kept)


def _edges(lines: list[str]) -> list[int]:
    """The places at a page's top and bottom whose lines don't read like part of a sentence."""
    near = (at for at in range(len(lines)) if not _EDGE_LINES <= at < len(lines) - _EDGE_LINES)
    return [at for at in near if not re.search("[，。；,;元]|[年月日]$", lines[at])]


def _pattern(line: str) -> str:
    return re.sub(r"\d+", "0", "".join(line.split()))


def _pdf_page(page: Any, after_text: bool) -> tuple[str, bool]:
    """The page's text, and whether it was recognised from a picture, here or by the scanner."""
    from pypdfium2 import raw

    objects = list(page.get_objects())
    words = [one for one in objects if one.type == raw.FPDF_PAGEOBJ_TEXT]
    shapes = [one.get_bounds() for one in objects if one.type == raw.FPDF_PAGEOBJ_PATH]
    for unwanted in [*filter(_is_slanted, words), *_struck_out(words, shapes)]:
        raw.FPDFPageObj_SetIsActive(unwanted, False)
    text = _in_reading_order(page)
    pictures = [one.get_bounds() for one in objects if one.type == raw.FPDF_PAGEOBJ_IMAGE]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    drawn = covered > page.get_width() * page.get_height() / 3 or len(shapes) > _OUTLINES
    signed = after_text and re.search(r"书\s*记\s*员", text)  # a short last page over a background
    garbled = len(_UNMAPPED.findall(text)) > len(text) / 5
    if garbled or drawn and len("".join(text.split())) < STAMP_CHARACTERS and not signed:
        ocr.require()
        return ocr.read_image(page.render(scale=_OCR_PIXELS / max(page.get_size())).to_pil()), True
    invisible = (raw.FPDFTextObj_GetTextRenderMode(one) == raw.FPDF_TEXTRENDERMODE_INVISIBLE for one in words)
    return text, drawn and sum(invisible) > len(words) / 2


def _in_reading_order(page: Any) -> str:
    """PDFium keeps the order of drawing, in which a line's characters from a fallback font come last."""
    from pypdfium2 import raw

    found, (left, bottom, right, top) = page.get_textpage(), page.get_bbox()
    x, y, baseline = c_double(), c_double(), math.inf
    lines: list[list[tuple[float, str]]] = [[]]
    for at in range(found.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(found.raw, at), sys.maxunicode))
        raw.FPDFText_GetCharOrigin(found.raw, at, x, y)
        if character in "\r\n":
            lines += [[(0, "\n")], []]
        elif left <= x.value <= right and bottom <= y.value <= top:
            if abs(y.value - baseline) > _SAME_LINE:
                lines.append([])
            baseline = y.value
            lines[-1].append((x.value, character))
    for line in lines:
        if 2 * sum(one[0] < next[0] for one, next in pairwise(line)) >= len(line) - 1:  # or it is upside down
            line.sort(key=lambda placed: placed[0])
    text = "".join(character for line in lines for _, character in line)
    text = text.replace("\x02", "-")  # its mark for a hyphen at the end of a line
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _is_slanted(words: Any) -> bool:
    """A watermark."""
    from pypdfium2 import raw

    raw.FPDFPageObj_GetMatrix(words.raw, matrix := raw.FS_MATRIX())  # a quarter of `get_matrix`'s time
    return bool(0.2 * abs(matrix.a) < abs(matrix.b) < 5 * abs(matrix.a))


def _struck_out(words: list[Any], shapes: list[Box]) -> Iterator[Any]:
    """Deletions printed with their marks: a rule through the middle that ends where the words end."""
    rules = [(left, (bottom + top) / 2, right) for left, bottom, right, top in shapes if top - bottom < 3]
    boxes: list[tuple[Any, Box]] = [(one, one.get_bounds()) for one in words] if rules else []
    for start, height, end in rules[:_OUTLINES]:
        crossed = [
            (one, left, right, top - bottom)
            for one, (left, bottom, right, top) in boxes
            if start - 1 < left
            and right < end + 1
            and abs(2 * height - bottom - top) < (top - bottom) / 2 + 1
        ]
        if crossed:
            struck, lefts, rights, sizes = zip(*crossed, strict=True)
            if max(min(lefts) - start, end - max(rights)) < max(sizes):
                yield from struck
