"""The page of a Chinese court document, in points, for both Word and PDF."""

import re
from typing import NamedTuple

from cptp_core.messages import Language, message
from cptp_core.report.blocks import Block, Heading, Paper, Picture, Run, Signatures, Table, Text, Words

MM = 72 / 25.4
PAGE_WIDTH, PAGE_HEIGHT = 210 * MM, 297 * MM
TOP, BOTTOM, LEFT, RIGHT = 37 * MM, 35 * MM, 28 * MM, 26 * MM
WIDTH = PAGE_WIDTH - LEFT - RIGHT
HEADER_SHADE = "F0F0F0"


class Style(NamedTuple):
    font: str  # the one that Word is asked for
    size: float
    leading: float
    indent: int = 0  # of the first line, in characters
    align: float = 0  # 0 is left, 0.5 the centre, 1 right
    bold: bool = False
    before: float = 0
    with_next: bool = False


ISSUER = Style("宋体", 22, 34, align=0.5, bold=True)
TITLE = Style("宋体", 26, 44, align=0.5, bold=True)
NUMBER = Style("仿宋", 16, 28, align=1, before=8)
HEADING = Style("黑体", 16, 28, indent=2, bold=True, before=8, with_next=True)
MINOR_HEADING = Style("楷体", 16, 28, indent=2, before=4, with_next=True)
BODY = Style("仿宋", 16, 28, indent=2)
NOTE = Style("仿宋", 12, 19, indent=2, before=3)
CELL = Style("仿宋", 12, 17)
HEADER_CELL = Style("黑体", 12, 17, align=0.5)
SIGNATURE = Style("仿宋", 16, 28, align=1, before=14, with_next=True)
MARGIN = Style("宋体", 12, 17, align=0.5)

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b-\u200f\ud800-\udfff\ufeff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without what XML can't hold or a page can't show."""
    return _UNPRINTABLE.sub("", "\n".join(text.splitlines()) + "\n" * text.endswith("\n"))


def runs_of(words: Words) -> list[Run]:
    runs = [Run(words)] if isinstance(words, str) else words
    return [Run(printable(text), weight) for text, weight in runs]


def shade(weight: float) -> str:
    """From white to amber, in hexadecimal. A gate has a strength and no direction, so there is one hue."""
    return "".join(f"{round(255 - (255 - full) * weight):02X}" for full in (255, 190, 60))


def look_of(block: Heading | Text, following: Block | None) -> Style:
    """Words stay on the page of their picture, and no one signs an otherwise empty page."""
    if isinstance(block, Heading):
        return MINOR_HEADING if block.minor else HEADING
    return (NOTE if block.note else BODY)._replace(with_next=isinstance(following, Picture | Signatures))


def head_of(paper: Paper) -> list[tuple[str, Style]]:
    title = " ".join(paper.title) if paper.language == "zh" and len(paper.title) < 10 else paper.title
    lines = [(paper.issuer, ISSUER), (title, TITLE), (paper.number, NUMBER)]
    return [(text, style) for text, style in lines if text]


def signing_lines(signatures: Signatures, language: Language) -> list[str]:
    lines = [message("report.signature", role=role) for role in signatures.roles]
    return [line.render(language) for line in (*lines, message("report.signed-on"))]


def column_widths(table: Table) -> list[float]:
    return [WIDTH * width / sum(table.widths) for width in table.widths]


def cell_style(table: Table, row: int, column: int) -> Style:
    return HEADER_CELL if (row if table.headed else column) == 0 else CELL
