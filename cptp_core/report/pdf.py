"""A paper as a PDF, with its font embedded."""

import io
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, zip_longest

from reportlab import platypus
from reportlab.lib.colors import HexColor, black
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from cptp_core.paths import FONT
from cptp_core.report import style
from cptp_core.report.blocks import Block, Heading, Paper, Picture, Run, Signatures, Table, Text, Words
from cptp_core.report.lines import break_lines

_FONT = "CPTPSerif"
_FILL_AND_STROKE = 2  # stands in for a bold face
_PADDING = 5
_ROW_LINES = 6
_ROOM_FOR_A_TABLE = 180  # points: a heading, a header row and the tallest first row


def pdf_of(paper: Paper) -> bytes:
    def draw_margins(canvas: Canvas, _: object) -> None:
        canvas.setFont(_FONT, style.MARGIN.size)
        canvas.drawCentredString(style.PAGE_WIDTH / 2, style.PAGE_HEIGHT - 24 * style.MM, paper.mark)
        canvas.drawCentredString(style.PAGE_WIDTH / 2, 22 * style.MM, f"— {canvas.getPageNumber()} —")

    height = style.PAGE_HEIGHT - style.TOP - style.BOTTOM
    frame = platypus.Frame(style.LEFT, style.BOTTOM, style.WIDTH, height, 0, 0, 0, 0)
    document = platypus.BaseDocTemplate(
        data := io.BytesIO(),
        pagesize=(style.PAGE_WIDTH, style.PAGE_HEIGHT),
        title=style.printable(paper.title),
        author="",
        subject="",
        creator="CPTP Reviewer",
        lang=paper.language,
        initialFontName=_font().fontName,
    )
    document.addPageTemplates(platypus.PageTemplate(frames=[frame], onPageEnd=draw_margins))
    document.build(list(_flowables(paper)))
    return data.getvalue()


@cache
def _font() -> TTFont:
    pdfmetrics.registerFont(font := TTFont(_FONT, str(FONT)))
    return font


def _flowables(paper: Paper) -> Iterator[platypus.Flowable]:
    yield from (_paragraph(text, look) for text, look in style.head_of(paper))
    for at, (block, following) in enumerate(zip_longest(paper.blocks, paper.blocks[1:])):
        match block:
            case Heading(text, minor) if _heads_a_table(paper.blocks[at:]):
                # Kept with a table, it would take the whole of that to a new page.
                yield platypus.CondPageBreak(_ROOM_FOR_A_TABLE + (0 if minor else 2 * style.HEADING.leading))
                yield _paragraph(text, style.look_of(block, following)._replace(with_next=False))
            case Heading(text):
                yield _paragraph(text, style.look_of(block, following))
            case Text(words):
                yield _paragraph(words, style.look_of(block, following))
            case Table():
                yield _table(block)
            case Picture(png):
                width, height = ImageReader(io.BytesIO(png)).getSize()
                yield platypus.Image(io.BytesIO(png), style.WIDTH, style.WIDTH * height / width)
            case Signatures():
                yield from (
                    _paragraph(line, style.SIGNATURE) for line in style.signing_lines(block, paper.language)
                )


def _heads_a_table(blocks: Sequence[Block]) -> bool:
    return isinstance(next((block for block in blocks if not isinstance(block, Heading)), None), Table)


def _table(table: Table) -> platypus.Table:
    """A long row is set as several with no rule between them: ReportLab fails on one taller than a page."""
    widths, whole = style.column_widths(table), ((0, 0), (-1, -1))
    rows: list[list[_Lines]] = []
    looks: list[tuple[object, ...]] = [
        ("BACKGROUND", (0, 0), (-1, 0) if table.headed else (0, -1), HexColor(f"#{style.HEADER_SHADE}")),
        ("BOX", *whole, 0.5, black),
        ("LINEAFTER", *whole, 0.5, black),
        ("VALIGN", *whole, "MIDDLE"),
        ("FONTNAME", *whole, _FONT),
        *((f"{side}PADDING", *whole, _PADDING) for side in ("LEFT", "RIGHT")),
        *((f"{side}PADDING", *whole, 0) for side in ("TOP", "BOTTOM")),
    ]
    for down, row in enumerate(table.rows):
        cells = [
            _paragraph(words, style.cell_style(table, down, across), width - 2 * _PADDING)
            for across, (words, width) in enumerate(zip(row, widths, strict=True))
        ]
        top, height = len(rows), max(len(cell.lines) for cell in cells)
        rows += ([cell.part(at, at + _ROW_LINES) for cell in cells] for at in range(0, height, _ROW_LINES))
        first, last = ((0, top), (-1, top)), ((0, len(rows) - 1), (-1, len(rows) - 1))
        looks += [("TOPPADDING", *first, 3), ("BOTTOMPADDING", *last, 3), ("LINEBELOW", *last, 0.5, black)]
        if height > _ROW_LINES:
            looks.append(("VALIGN", first[0], last[1], "TOP"))
    return platypus.Table(
        rows, widths, style=looks, repeatRows=int(table.headed), spaceBefore=3, spaceAfter=6
    )


def _paragraph(words: Words, look: style.Style, width: float = style.WIDTH) -> "_Lines":
    runs = [Run("".join(map(_shown, text)), weight) for text, weight in style.runs_of(words)]
    indent = look.indent * look.size
    lines = break_lines(runs, lambda text: _font().stringWidth(text, look.size), width, indent)
    return _Lines(list(lines), look, width)


def _shown(character: str) -> str:
    """A character that the font lacks is named: a name with a gap in it would be another name."""
    if character == "\n" or ord(character) in _font().face.charToGlyph:
        return character
    return " " if character.isspace() else f"[U+{ord(character):04X}]"


class _Lines(platypus.Flowable):
    def __init__(self, lines: list[list[Run]], look: style.Style, width: float) -> None:
        super().__init__()
        self.lines, self._look = lines, look
        self.width, self.height = width, len(lines) * look.leading
        self.spaceBefore, self.keepWithNext = look.before, look.with_next

    def part(self, start: int, end: int | None = None) -> "_Lines":
        look = self._look._replace(indent=0, before=0) if start else self._look
        return _Lines(self.lines[start:end], look, self.width)

    def split(self, width: float, height: float) -> list["_Lines"]:
        fitting = int(height // self._look.leading)
        return [self.part(0, fitting), self.part(fitting)] if fitting > 0 else []

    def draw(self) -> None:
        look = self._look
        self.canv.setFont(_FONT, look.size)
        self.canv.setLineWidth(look.size / 36)
        for number, line in enumerate(self.lines):
            baseline = self.height - (number + 0.5) * look.leading - 0.38 * look.size
            self._draw_line(line, 0 if number else look.indent * look.size, baseline)

    def _draw_line(self, line: list[Run], left: float, baseline: float) -> None:
        canvas, look = self.canv, self._look
        text = "".join(run.text for run in line).rstrip()
        room = self.width - left - canvas.stringWidth(text)
        justified = line[-1].text != "\n" and not look.align and room < len(text) and not text.isascii()
        spacing = room / max(len(text) - 1, 1) if justified else 0
        at = left = left + room * look.align
        for weight, runs in groupby(line[: len(text)], key=lambda run: run.weight):
            width = sum(canvas.stringWidth(run.text) + spacing for run in runs)
            if weight:
                canvas.setFillColor(HexColor(f"#{style.shade(weight)}"))
                canvas.rect(at, baseline - 0.2 * look.size, width, 1.16 * look.size, stroke=0, fill=1)
            at += width
        canvas.setFillColor(black)
        canvas.drawString(left, baseline, text, mode=_FILL_AND_STROKE if look.bold else 0, charSpace=spacing)
