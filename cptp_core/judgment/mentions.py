"""Each defendant's name as one character, so that no rule depends on how a name is spelt."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from ahocorasick_rs import AhoCorasick, MatchKind

from cptp_core.text.clean import Cleaned
from cptp_core.text.patterns import lazy
from cptp_core.text.surnames import SURNAMES

_FIRST_MARK = 0xF0000  # a private-use plane that no court's font draws on
MARK = r"[\U000f0000-\U000f0fff]"
"""A pattern for one defendant in a marked text."""

MASK = "某×X*xｘ"
ORDINAL = "甲乙丙丁戊己庚辛壬癸"
_UNIT = r"[\d.，]*(?:[十百千万余多]*(?:元|克|年|月|次|起|个|部|辆|台|包|人民币))"
MASKED_NAME = rf"[{SURNAMES}](?:[{MASK}]{{1,3}}(?:[{ORDINAL}]|(?!{_UNIT})\d{{1,2}})?|\d{{1,2}}某)"
"""A pattern for a name such as 张某甲, 李×, 王某1 or 陈2某."""
INITIALLED_NAME = rf"[{SURNAMES}][甲乙丙](?=[、的之伤损])"  # 丁乙
FULL_NAME = rf"[{SURNAMES}][\u4e00-\u9fff]{{1,2}}"

_MARK = lazy(MARK)
_NAME_GOES_ON = lazy(rf"[{MASK}{ORDINAL}]|(?!{_UNIT})\d|\d(?=(?:19|20)\d\d年)")


@dataclass(frozen=True, slots=True)
class Marked:
    cleaned: Cleaned
    names: dict[str, str]  # by mark, for those whom the text names

    def named(self, words: str) -> tuple[str, ...]:
        """The defendants in a stretch of the marked text, each once."""
        marks = _MARK.findall(words)
        return tuple(dict.fromkeys(self.names[c] for c in marks if c in self.names)) if marks else ()


def mark_names(cleaned: Cleaned, names: Sequence[str], spellings: Sequence[str]) -> Marked:
    """`spellings` are the names as they stand in the cleaned text."""
    known: dict[str, str] = {}
    for name, spelt in zip(names, spellings, strict=True):
        if len(bare := spelt.strip("（）：，、")) > 1:  # a record's name may be cut from （原审被告人）张某
            known.setdefault(bare, name)
    marks = {spelt: chr(_FIRST_MARK + i) for i, spelt in enumerate(known)}
    marked = _replace(cleaned, marks)
    met = set(_MARK.findall(marked.text))
    return Marked(marked, {mark: known[spelt] for spelt, mark in marks.items() if mark in met})


def _replace(cleaned: Cleaned, marks: dict[str, str]) -> Cleaned:
    if not marks:
        return cleaned
    text, names = cleaned.text, list(marks)
    kept, pieces, done = np.ones(len(text), dtype=bool), list[str](), 0
    for index, start, end in AhoCorasick(names, MatchKind.LeftmostLongest).find_matches_as_indexes(text):
        if not (text[end - 1] in MASK and _NAME_GOES_ON.match(text, end)):  # 张某 is not 张某甲 or 张某1
            kept[start + 1 : end] = False
            pieces += text[done:start], marks[names[index]]
            done = end
    return Cleaned("".join([*pieces, text[done:]]), cleaned.origins[kept])
