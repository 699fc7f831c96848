"""One spelling for a text however it was saved, with the way back to the original."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_NARROW = {c: c - 0xFEE0 for c in range(0xFF01, 0xFF5F)}
_WIDE = {ord(narrow): ord(wide) for narrow, wide in zip(",;:()!?", "，；：（）！？", strict=True)}
_SAME_WIDTH = {c: _WIDE.get(narrow, narrow) for c, narrow in _NARROW.items()} | _WIDE
_SAME_WIDTH |= str.maketrans("○◯﹒｡､﹐﹔﹕﹙﹚︰∶「」", "〇〇.。、，；：（）：：“”")
_SAME_WIDTH |= str.maketrans("\r\f\v\x85\u2028\u2029", "\n" * 6)
_SAME_WIDTH |= dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)  # half a character, which no library takes
# Text copied from a PDF often has a radical or a duplicate code point for 一, 八, 十, 月 or 人.
_SAME_WIDTH |= {
    c: ord(unicodedata.normalize("NFKC", chr(c))) for c in (*range(0x2F00, 0x2FD6), *range(0xF900, 0xFA6E))
}
_SAME_WIDTH |= str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻥⻩⻬⻰", "民西见角贝车长门青韦页风飞食马鱼黄齐龙"
)

_ENTITY = lazy(r"&(?:amp;)?([a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{1,5})[;；]")
_LOST_QUOTE = "01lydyh01"  # how some exports of China Judgments Online write a quotation mark
_GAP = r"[^\S\n]{0,3}"
_PAGE_NUMBER = (
    rf"^[^\S\n]*+(?:[-—–·]?{_GAP}\d{{1,3}}(?:{_GAP}/{_GAP}\d{{1,3}})?{_GAP}[-—–·]?)[^\S\n]*+$"
    rf"|第{_GAP}\d{{1,3}}{_GAP}页\W{{0,3}}共{_GAP}\d{{1,3}}{_GAP}页|^[^\S\n]*+第{_GAP}\d{{1,3}}{_GAP}页[^\S\n]*+$"
    r"|(?<=[\u4e00-\u9fff，。；、\s])(?:-[ ]\d{1,3}[ ]-|—[ ]?\d{1,3}[ ]?—)(?![ ]?[\d号室])"
)
_INVISIBLE = r"\x00-\x08\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff"
_LAYOUT = lazy(
    rf"(?=[-—–·第、\s\d{_INVISIBLE}])(?:{_PAGE_NUMBER}|[^\S\n]+|\n|[{_INVISIBLE}]|(?<=[。：；])、)",
    re.MULTILINE,
)
# A figure alone on its line is no page number where the sentence needs it: 有期徒刑 / 3 / 年.
_WRAPPED_FIGURE = lazy(r"\s(?<=[刑役制币金年月值计重零又]\s)\s{0,3}\d{1,3}\s{1,4}(?=[年个月日元万克])")
_FULL_STOP = lazy(r"\.(?<=[\u4e00-\u9fff）》”]\.)|\.(?<=[×*]\.)(?![\d×*])")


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
        return Span(*self.origins.searchsorted(span).tolist())


@lru_cache(maxsize=4)  # each step of a review asks for the same text
def clean(original: str) -> Cleaned:
    text = original.replace(_LOST_QUOTE, '"'.ljust(len(_LOST_QUOTE), "\u200b"))
    text = _ENTITY.sub(_unescape, text).translate(_SAME_WIDTH)
    text = _WRAPPED_FIGURE.sub(lambda figure: figure[0].replace("\n", " "), text)
    kept = np.ones(len(text), dtype=bool)

    def drop(layout: re.Match[str]) -> str:
        kept[layout.start() : layout.end()] = False
        return ""

    return Cleaned(_FULL_STOP.sub("。", _LAYOUT.sub(drop, text)), np.flatnonzero(kept))


def normalise(typed: str) -> str:
    """A few typed words, spelt as `clean` spells them."""
    return "".join(typed.translate(_SAME_WIDTH).split())


def _unescape(entity: re.Match[str]) -> str:
    """An HTML entity that an export left in the text, padded to keep the offsets."""
    character = html.unescape(f"&{entity[1]};")
    return character.ljust(len(entity[0]), "\u200b") if len(character) == 1 else entity[0]
