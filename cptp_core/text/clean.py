"""One spelling for a text however it was saved, with the way back to the original."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cptp_core.text.span import Span

_NARROW = {c: c - 0xFEE0 for c in range(0xFF01, 0xFF5F)}
_WIDE = {ord(narrow): ord(wide) for narrow, wide in zip(",;:()!?", "，；：（）！？", strict=True)}
_SAME_WIDTH = {c: _WIDE.get(narrow, narrow) for c, narrow in _NARROW.items()} | _WIDE
_SAME_WIDTH |= str.maketrans("○﹒｡､", "〇.。、")

_PAGE_NUMBER = (
    r"^[^\S\n]*(?:[-—－]?[^\S\n]?\d{1,3}[^\S\n]?[-—－]?|第\s?\d+\s?页(?:\W{0,3}共\s?\d+\s?页)?)[^\S\n]*$"
)
_LAYOUT = re.compile(rf"{_PAGE_NUMBER}|[^\S\n]+|[\n\u200b-\u200f\ufeff\x00]|(?<=[。：；])、", re.MULTILINE)
_FULL_STOP = re.compile(r"(?<=[\u4e00-\u9fff）》”])\.")


@dataclass(frozen=True, slots=True)
class Cleaned:
    """Without white space or page numbers; digits and letters narrow, punctuation wide."""

    text: str
    origins: NDArray[np.intp]  # where each character stood in the original

    def original(self, start: int, end: int) -> Span:
        """The place in the original of a stretch of the cleaned text."""
        if start >= end:
            at = int(self.origins[start - 1]) + 1 if start else 0
            return Span(at, at)
        return Span(int(self.origins[start]), int(self.origins[end - 1]) + 1)

    def locate(self, span: Span) -> Span:
        """The place in the cleaned text of a stretch of the original."""
        return Span(*map(int, np.searchsorted(self.origins, span)))


@lru_cache(maxsize=4)  # each step of a review asks for the same text
def clean(original: str) -> Cleaned:
    text = original.translate(_SAME_WIDTH)
    kept = np.ones(len(text), dtype=bool)
    for layout in _LAYOUT.finditer(text):
        kept[layout.start() : layout.end()] = False
    return Cleaned(_FULL_STOP.sub("。", _LAYOUT.sub("", text)), np.flatnonzero(kept))
