"""Blinded facts as the network's words. A word that is not in the vocabulary leaves no trace."""

import math
from bisect import bisect
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.blind import BlindFacts, Piece
from cptp_core.checker.inputs import MEASURES, magnitude
from cptp_core.checker.masks import Mask
from cptp_core.judgment.facts import Profile
from cptp_core.text.segment import cut, tokenizer_of
from cptp_core.text.span import Span

_PLACEHOLDERS: dict[str, str] = {
    Mask.DEFENDANT: "〈被告人〉",
    Mask.PERSON: "〈他人〉",
    Mask.PLACE: "〈地点〉",
    Mask.DATE: "〈时间〉",
    Mask.MONEY: "〈金额〉",
    Mask.WEIGHT: "〈重量〉",
    Mask.ALCOHOL: "〈酒精含量〉",
}
_COUNTS = [0, 1, 2, 3, 4, 6, 10, 14, 18, 30, 60, 100, 300, 1000, 10000]  # other numbers keep only their size
PAUSE = "，"
SPECIAL = ["", PAUSE, *_PLACEHOLDERS.values(), *(f"〈≥{count}〉" for count in _COUNTS)]  # 0 is padding
_PAUSE = SPECIAL.index(PAUSE)
VALUED = [SPECIAL.index(_PLACEHOLDERS[mask]) for mask in (Mask.MONEY, Mask.WEIGHT, Mask.ALCOHOL)]

_Row = tuple[int, float, int, int]  # a word's number, its value, and its first and last character


@dataclass(frozen=True)
class Words:
    ids: NDArray[np.int64]
    values: NDArray[np.float32]  # the logarithm of what a valued placeholder covers
    spans: NDArray[np.int64]  # a start and an end for each word; a pause is empty
    known: float  # the share of the characters that the vocabulary knows

    @property
    def visible(self) -> NDArray[np.bool_]:
        return self.spans[:, 1] > self.spans[:, 0]

    @cached_property
    def places(self) -> tuple[Span, ...]:
        """Of the visible words. All of a defendant's charges share them."""
        return tuple(map(Span._make, self.spans[self.visible].tolist()))

    def rescaled(self, actual: Profile, supposed: Profile) -> "Words":
        """The same words, with the amounts in them changed in proportion to the profile's."""
        values = self.values.copy()
        for placeholder, measure in zip(VALUED, MEASURES, strict=False):
            before, after = magnitude(actual, measure), magnitude(supposed, measure)
            if before and after:
                values[self.ids == placeholder] += math.log(after / before)
        return replace(self, values=values)


class Vocabulary:
    def __init__(self, counts: dict[str, int]) -> None:
        self.counts = counts
        self.words = [*SPECIAL, *counts]
        self._ids = {word: i for i, word in enumerate(self.words)}
        self._lengths = np.array([len(word) if word in counts else word != PAUSE for word in self.words])
        self._tokenizer = tokenizer_of(counts)
        self._cut = lru_cache(maxsize=32768)(self._known_words)  # co-defendants share one story

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        rows = map(str.split, path.read_text("utf-8").splitlines())
        return cls({word: int(count) for word, count in rows})

    def save(self, path: Path) -> None:
        path.write_text("".join(f"{word} {count}\n" for word, count in self.counts.items()), "utf-8")

    def encode(self, facts: BlindFacts) -> Words:
        rows: list[_Row] = []
        for clause in facts.clauses:
            words = [word for piece in clause for word in self._words(piece)]
            if any(word[0] >= len(SPECIAL) or word[0] in VALUED for word in words):
                rows += [*words, (_PAUSE, 0.0, 0, 0)]
        if not rows:
            return Words(np.array([_PAUSE]), np.zeros(1, np.float32), np.zeros((1, 2), np.int64), 0.0)
        ids, values, firsts, lasts = map(np.array, zip(*rows, strict=True))
        spans = np.stack([facts.origins[firsts], facts.origins[lasts] + 1], 1) * (ids != _PAUSE)[:, None]
        characters = sum(len(piece.text) for clause in facts.clauses for piece in clause)
        return Words(ids, values.astype(np.float32), spans, int(self._lengths[ids].sum()) / characters)

    def decode(self, words: Words) -> str:
        return "".join(self.words[i] for i in words.ids.tolist())

    def _words(self, piece: Piece) -> list[_Row]:
        text, start, end, value = piece
        if text == Mask.NUMBER:
            size = _COUNTS[bisect(_COUNTS, value) - 1]
            return [(self._ids[f"〈≥{size}〉"], 0.0, start, end - 1)]
        if text in _PLACEHOLDERS:
            return [(self._ids[_PLACEHOLDERS[text]], math.log(max(value, 0.01)), start, end - 1)]
        return [(word, 0.0, start + first, start + last) for word, first, last in self._cut(text)]

    def _known_words(self, run: str) -> list[tuple[int, int, int]]:
        """Each with its first and last character."""
        words = ((self._ids.get(run[start:end]), start, end - 1) for start, end in cut(self._tokenizer, run))
        return [(word, first, last) for word, first, last in words if word]
