"""A text as the view sets it, with the way back to the spans of the original."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

_LONGEST_LINE = 1000
_LONGEST_PARAGRAPH = 500
_STOP = re.compile(r"(?:。”?|如下[：:]|；)[\s、]{0,8}")
_OPENING = re.compile("经审理查明|另查明|上述事实|本院认为|原判认定|如不服本|[一二三四五六七八九十]{1,3}、")
_HEADING = re.compile(r"[^。，,：:]{0,40}(法院|检察院|判决书|裁定书|起诉书|号)|（[^。（）]{1,40}）")


class ShownText:
    """An export that ran a whole judgment into one line gets paragraphs again.

    Spans count code points, while Qt counts a rare character such as 𠮷 as two and CR LF as one.
    """

    def __init__(self, original: str) -> None:
        breaks = list(_breaks(original))
        self.text = "\n".join(original[start:end] for start, end in pairwise([0, *breaks, len(original)]))
        self._length = len(original)
        rare = (found.start() for found in re.finditer("[\U00010000-\U0010ffff]", original))
        self._doubled = sorted([*rare, *(place - 1 for place in breaks)])
        self._dropped = [found.start() for found in re.finditer("\r\n", original)]

    def in_view(self, offset: int) -> int:
        return offset + bisect_left(self._doubled, offset) - bisect_left(self._dropped, offset)

    def in_text(self, position: int) -> int:
        return bisect_left(range(self._length), position, key=self.in_view)


def has_bare_paragraphs(text: str) -> bool:
    """Whether lines are whole paragraphs, not yet indented, rather than the hard wraps of a PDF."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()]
    return any(len(line) > 90 for line in lines) and not any(line[0].isspace() for line in lines)


def is_heading(words: str) -> bool:
    return bool(_HEADING.fullmatch(words))


def _breaks(text: str) -> Iterator[int]:
    """After a full stop where a space, a 、 or the next words mark a paragraph, or one has grown long."""
    longest = _LONGEST_LINE if "\n" in text.strip() else _LONGEST_PARAGRAPH
    for line in re.finditer(r"[^\r\n]+", text):
        start, end = line.span()
        for stop in _STOP.finditer(text, start, end) if end - start > longest else ():
            marked = stop[0][-1] not in "。”；" or _OPENING.match(text, stop.end())
            if stop.end() < end and (marked or stop.end() - start > _LONGEST_PARAGRAPH):
                start = stop.end()
                yield start
