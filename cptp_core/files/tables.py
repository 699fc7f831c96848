"""Spreadsheets and CSV with a judgment in each row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from cptp_core.errors import CptpError
from cptp_core.files import limits
from cptp_core.files.model import Document, Failure

Row = Sequence[str]
Results = Iterator[Document | Failure]

_TEXT_HEADING = re.compile(
    r"(?:裁判|法律)?(?:文书|判决书?)?(?:全文|正文|原文)|(?:裁判)?(?:文书|判决书)内容|(?:full_?)?text|qw"
)
_ID_HEADINGS = ("id", "案号", "案件编号", "文书编号", "编号", "文件名")  # the best first
_WHOLE = re.compile(r"(?:判决|裁定)如下\W*\w.{5}", re.DOTALL)
_SENTENCE = re.compile(r"犯[^。]{2,60}罪[^。]{0,20}(?:判处|免予|免于)")
_SAMPLE = 50  # the rows that decide which column is which
_EXCEL_CELL = 32_767


def workbook_documents(data: bytes, id: str) -> list[Document | Failure]:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise CptpError("files.encrypted") from None
    results: list[Document | Failure] = []
    first_row = ""
    for name in workbook.sheet_names:
        cells = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
        rows = [[_cell_text(cell) for cell in row] for row in cells]
        results += _documents(rows, f"{id}:{name}" if results else id) or ()
        first_row = first_row or _first_row(rows)
    return results or [Document(id, first_row, table=True)]


def csv_documents(text: str, id: str) -> Iterable[Document | Failure] | None:
    """None unless this is a table: a judgment typed with half-width commas is not one."""
    csv.field_size_limit(limits.FILE_BYTES)
    named = id.lower().endswith((".csv", ".tsv"))
    head = text[: limits.MB if named else 4096]
    samples = {mark: list(islice(_csv_rows(head, mark), _SAMPLE)) for mark in ",\t;|"}
    mark = max(samples, key=lambda mark: _tabularity(samples[mark]))
    headed, aligned = _tabularity(samples[mark])
    quoted = head.startswith('"')
    if not (headed > 1 or named and (headed or aligned > 0.5 or quoted)):
        return None
    limits.check_cells(text.count(mark) + max(map(text.count, "\r\n")))
    rows = _csv_rows(text, mark, strict=True)
    return _documents(rows, id) or [Document(id, _first_row(samples[mark]), table=True)]


def page_documents(rows: list[list[str]], id: str) -> list[Document | Failure]:
    """The judgments in a web page's table, if it is headed as a list of them."""
    return list(_documents(rows, id) or ()) if _tabularity(rows[:_SAMPLE])[0] > 1 else []


def _csv_rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    rows = csv.reader(lines, delimiter=delimiter, strict=strict)
    try:
        for row in rows:
            if strict:
                limits.check_cells(columns=len(row))
            yield row
    except csv.Error:  # a quotation mark left open would join the judgments after it into one
        raise CptpError("files.bad-quotes", line=rows.line_num) from None


def _tabularity(rows: list[list[str]]) -> tuple[int, float]:
    """The width of the row that names a text column, and the share of rows that have one width."""
    headed = max((len(row) for row in rows[:10] if _text_column(row) is not None), default=0)
    widths = Counter(len(row) for row in rows if row)
    return headed, max((count / widths.total() for width, count in widths.items() if width > 1), default=0)


def _documents(rows: Iterable[Row], name: str) -> Results | None:
    numbered = ((number, row) for number, row in enumerate(rows, 1) if any(map(str.strip, row)))
    sample = list(islice(numbered, _SAMPLE))
    top = next((at for at, (_, row) in enumerate(sample[:10]) if _is_header(row)), -1)
    header, body = (sample[top][1] if top >= 0 else []), sample[top + 1 :]
    columns = _text_columns(header, [row for _, row in body])
    if not columns or not body:
        return None
    headings = [_heading(cell) for cell in header]
    id_column = next((headings.index(one) for one in _ID_HEADINGS if one in headings), None)

    def results() -> Results:
        for number, row in chain(body, numbered):
            cells = dict(enumerate(row))
            id = ("" if id_column is None else cells.get(id_column, "").strip()) or f"{name}:{number}"
            texts = [cells[column] for column in columns if cells.get(column)]
            if row == header or not texts and not _is_prose("".join(row)) and id == f"{name}:{number}":
                continue  # the headings again, or a note under the table
            if header and any(map(str.strip, row[len(header) :])):
                yield Failure(id, CptpError("files.ragged-row", line=number))
            elif any(len(text.encode("utf-16-le")) == 2 * _EXCEL_CELL for text in texts):
                yield Failure(id, CptpError("files.cut-cell", line=number))
            else:
                yield Document(id, "\n".join(texts))

    return results()


def _text_columns(header: Row, rows: list[Row]) -> list[int]:
    """The column of whole judgments, or else those that hold a judgment's sections between them."""
    wholes = Counter[int]()
    for row in rows:
        wholes.update({at: len(cell) for at, cell in enumerate(row) if _WHOLE.search(cell)})
    named = _text_column(header)
    if named is not None and (named in wholes or not wholes):
        return [named]
    prose = sorted({at for row in rows for at, cell in enumerate(row) if _is_prose(cell)})
    if wholes:
        longest = wholes.most_common(1)[0][0]
        if any("本院认为" in row[longest] for row in rows if longest < len(row)):
            return [longest]
    return prose if wholes or any(_SENTENCE.search(cell) for row in rows for cell in row) else []


def _text_column(row: Row) -> int | None:
    return next((at for at, cell in enumerate(row) if _TEXT_HEADING.fullmatch(_heading(cell))), None)


def _is_header(row: Row) -> bool:
    named = _text_column(row) is not None or any(_heading(cell) in _ID_HEADINGS for cell in row)
    return not any(map(_is_prose, row)) and (named or sum(map(bool, row)) > 1 and "序号" in row)


def _heading(cell: str) -> str:
    return "".join(cell[:40].split()).lower()


def _is_prose(cell: str) -> bool:
    return "。" in cell or bool(_SENTENCE.search(cell))


def _first_row(rows: Sequence[Row]) -> str:
    return next(("\t".join(row) for row in rows if any(row)), "")


def _cell_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
