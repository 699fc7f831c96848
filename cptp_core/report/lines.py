"""Break Chinese and English into lines. ReportLab's own paragraphs let a line start with ， or ；."""

import re
from collections.abc import Callable, Iterator, Sequence

from cptp_core.report.blocks import Run

# A word, a number or one character, with the marks that may not be parted from it.
_UNBROKEN = re.compile(r"\n|[（《“‘〔［(]{0,2}(?:[!-~]{1,24}|.)[，。、；：！？）》”’〕］]{0,3} ?")


def break_lines(
    runs: Sequence[Run], measure: Callable[[str], float], width: float, indent: float
) -> Iterator[list[Run]]:
    """Each line as a run for each character; a line that was broken for want of room has no final "\\n"."""
    characters = [Run(character, weight) for text, weight in runs for character in text]
    text = "".join(run.text for run in characters)
    start, used = 0, indent
    for piece in _pieces(text, measure, width):
        if piece[0] == "\n":
            yield characters[start : piece.end()]
            start, used = piece.end(), 0
            continue
        if used + measure(piece[0].rstrip()) > width and piece.start() > start:
            yield characters[start : piece.start()]
            start, used = piece.start(), 0
        used += measure(piece[0])
    yield [*characters[start:], Run("\n")]


def _pieces(text: str, measure: Callable[[str], float], width: float) -> Iterator[re.Match[str]]:
    for piece in _UNBROKEN.finditer(text):
        fits = measure(piece[0].rstrip()) <= width
        yield from [piece] if fits else re.compile(".").finditer(text, *piece.span())
