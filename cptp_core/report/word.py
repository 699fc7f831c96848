"""A paper as a Word document."""

import io
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

import docx
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from cptp_core.report import style
from cptp_core.report.blocks import Heading, Paper, Picture, Signatures, Table, Text, Words

_ALIGNMENTS = {0: WD_ALIGN_PARAGRAPH.LEFT, 0.5: WD_ALIGN_PARAGRAPH.CENTER, 1: WD_ALIGN_PARAGRAPH.RIGHT}
_UNSPLIT = 200  # characters; Word cuts off a row that may not split and is taller than the page


def word_of(paper: Paper) -> bytes:
    document = _blank(paper)
    for text, look in style.head_of(paper):
        _write(document.add_paragraph(), text, look)
    for block, following in zip_longest(paper.blocks, paper.blocks[1:]):
        match block:
            case Heading(text, minor):
                paragraph = document.add_paragraph()
                _write(paragraph, text, style.look_of(block, following))
                _add(paragraph._p.pPr, "outlineLvl", val=str(int(minor)))
            case Text(words):
                _write(document.add_paragraph(), words, style.look_of(block, following))
            case Table():
                _table(document, block)
            case Picture(png, meaning):
                shape = document.add_picture(io.BytesIO(png), width=Pt(style.WIDTH))
                shape._inline.docPr.set("descr", style.printable(meaning))
                shape._inline.attrib.update({"distL": "0", "distR": "0"})
            case Signatures():
                for line in style.signing_lines(block, paper.language):
                    _write(document.add_paragraph(), line, style.SIGNATURE)
    document.save(data := io.BytesIO())
    return data.getvalue()


def _blank(paper: Paper) -> Any:
    document = docx.Document()
    about = document.core_properties
    about.title = style.printable(paper.title)
    about.author = about.comments = about.last_modified_by = ""
    about.created = about.modified = datetime.now(UTC)
    normal = document.styles["Normal"]
    normal.font.name = "Times New Roman"
    normal.paragraph_format.space_after = Pt(0)
    _add(normal.element.rPr, "lang", eastAsia="zh-CN")  # or Word breaks lines by no Chinese rules

    page = document.sections[0]
    page.page_width, page.page_height = Pt(style.PAGE_WIDTH), Pt(style.PAGE_HEIGHT)
    page.top_margin, page.bottom_margin = Pt(style.TOP), Pt(style.BOTTOM)
    page.left_margin, page.right_margin = Pt(style.LEFT), Pt(style.RIGHT)
    page.header_distance = page.footer_distance = Pt(20 * style.MM)
    header, footer = page.header.paragraphs[0], page.footer.paragraphs[0]
    _write(header, paper.mark, style.MARGIN)
    _write(footer, "— ", style.MARGIN)
    _write(footer, "1", style.MARGIN)
    number = footer.runs[-1]._r
    _add(footer._p, "fldSimple", instr="PAGE").append(number)
    _write(footer, " —", style.MARGIN)
    return document


def _write(paragraph: Any, words: Words, look: style.Style) -> None:
    shape = paragraph.paragraph_format
    shape.keep_with_next, shape.space_before = look.with_next, Pt(look.before)
    shape.line_spacing, shape.line_spacing_rule = Pt(look.leading), WD_LINE_SPACING.EXACTLY
    shape.first_line_indent, shape.alignment = Pt(look.indent * look.size), _ALIGNMENTS[look.align]
    for text, weight in style.runs_of(words):
        run = paragraph.add_run(text)
        run.font.size, run.bold = Pt(look.size), look.bold
        fonts = run._r.rPr.get_or_add_rFonts()
        fonts.set(qn("w:eastAsia"), look.font)
        if not text.isascii():
            fonts.set(qn("w:hint"), "eastAsia")  # full-width quotation marks and dashes
        if weight:
            _add(run._r.rPr, "shd", val="clear", fill=style.shade(weight))


def _table(document: Any, table: Table) -> None:
    widths = [Pt(width) for width in style.column_widths(table)]
    _gap(document, with_next=True)
    grid = document.add_table(0, len(widths), "Table Grid")
    grid.autofit, grid.alignment = False, WD_TABLE_ALIGNMENT.CENTER
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = width
    for down, cells in enumerate(table.rows):
        row = grid.add_row()
        repeated = table.headed and not down
        if all(sum(len(run.text) for run in style.runs_of(words)) < _UNSPLIT for words in cells):
            _add(row._tr.get_or_add_trPr(), "cantSplit")
        if repeated:
            _add(row._tr.get_or_add_trPr(), "tblHeader")
        for across, (cell, words) in enumerate(zip(row.cells, cells, strict=True)):
            look = style.cell_style(table, down, across)
            if look is style.HEADER_CELL:
                _add(cell._tc.get_or_add_tcPr(), "shd", val="clear", fill=style.HEADER_SHADE)
            cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
            _write(cell.paragraphs[0], words, look._replace(before=2, with_next=repeated))
            cell.paragraphs[0].paragraph_format.space_after = Pt(2)
    _gap(document, with_next=False)


def _gap(document: Any, with_next: bool) -> None:
    """A table has no margin of its own, and two that touch become one."""
    _write(document.add_paragraph(), "", style.CELL._replace(leading=4, with_next=with_next))


def _add(parent: Any, tag: str, **attributes: str) -> Any:
    """For what python-docx has no call. Word wants properties in the schema's order, so these come last."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
    parent.append(element)
    return element
