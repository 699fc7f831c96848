"""Rows as a spreadsheet that Excel and WPS open correctly, with text kept as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from cptp_core.errors import CptpError
from cptp_core.report.saving import SHEETS, format_of, write_whole
from cptp_core.report.style import HEADER_SHADE, printable

Cell = str | int | float | date | None

LONGEST_CELL = 32_767  # in UTF-16 units
MOST_ROWS = 1_048_575
_LINE_POINTS, _TALLEST_ROW = 17, 409
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(
    r"\s*(?:[-=+@＝＋－＠']|(?:[\d\s.,:/%$¥￥()eE+年月日时分-]+|(?i:true|false)|[A-Za-z]{3,9}[ -]?\d{1,4})$)"
)


class Column(NamedTuple):
    heading: str
    width: int  # in digits; a Chinese character takes two


def save_sheet(path: Path, title: str, columns: Sequence[Column], rows: Iterable[Sequence[Cell]]) -> None:
    workbook = format_of(path, SHEETS) == ".xlsx"
    cells = ([_plain(cell) for cell in row] for row in rows)
    write_whole(path, _xlsx(title, columns, cells) if workbook else _csv(columns, cells))


def _plain(cell: Cell) -> Cell:
    """A cell knows no time zone, so a time is this machine's."""
    if isinstance(cell, datetime):
        return cell.astimezone().replace(tzinfo=None, microsecond=0)
    return printable(cell) if isinstance(cell, str) else cell


def _csv(columns: Sequence[Column], rows: Iterable[Sequence[Cell]]) -> bytes:
    """CSV has no types, so such text gets an apostrophe. Without the byte order mark Excel assumes GBK."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(column.heading for column in columns)
    for row in rows:
        writer.writerow(f"'{c}" if isinstance(c, str) and _NOT_LEFT_ALONE.match(c) else c for c in row)
    return text.getvalue().encode("utf-8-sig")


def _xlsx(title: str, columns: Sequence[Column], rows: Iterable[Sequence[Cell]]) -> bytes:
    import xlsxwriter

    # In memory: its temporary files would leave the cases in a shared folder.
    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as workbook:
        formats = {str: "@", datetime: "yyyy-mm-dd hh:mm", date: "yyyy-mm-dd", float: "General", int: "0"}
        looks = {
            kind: workbook.add_format(
                {"num_format": format, "align": "left", "valign": "top", "text_wrap": kind is str}
            )
            for kind, format in formats.items()
        }
        heading = workbook.add_format({"bold": True, "bg_color": f"#{HEADER_SHADE}", "bottom": 1})
        sheet = workbook.add_worksheet(title)
        widths = [
            max(column.width, _width(column.heading) + 4) for column in columns
        ]  # with a filter's button
        for across, (column, width) in enumerate(zip(columns, widths, strict=True)):
            sheet.write_string(0, across, column.heading, heading)
            sheet.set_column(across, across, width)
        down = 0
        for down, row in enumerate(rows, 1):
            texts = {across: cell for across, cell in enumerate(row) if isinstance(cell, str) and cell}
            if down > MOST_ROWS or any(
                len(text.encode("utf-16-le")) > 2 * LONGEST_CELL for text in texts.values()
            ):
                raise CptpError("report.too-much-for-xlsx", row=down + 1)
            for across, cell in enumerate(row):
                if cell not in (None, ""):
                    look = next(look for kind, look in looks.items() if isinstance(cell, kind))
                    (sheet.write_string if across in texts else sheet.write)(down, across, cell, look)
            # Not every program fits a row to its wrapped text when it opens the file.
            lines = max((_lines(text, widths[across]) for across, text in texts.items()), default=1)
            sheet.set_row(down, min(lines * _LINE_POINTS, _TALLEST_ROW))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, down, len(columns) - 1)
        sheet.set_paper(9)  # A4
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
    return data.getvalue()


def _width(text: str) -> int:
    return len(text.encode("gbk", "replace"))


def _lines(text: str, width: int) -> int:
    return sum(_width(line) // width + 1 for line in text.split("\n"))
