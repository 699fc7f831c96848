"""Blinded facts as the network's words. A word that is not in the vocabulary leaves no trace."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.blind import BlindFacts, Piece
from cptp_core.checker.inputs import MEASURES, magnitude
from cptp_core.checker.masks import Mask
from cptp_core.judgment.facts import Profile
from cptp_core.text.segment import tokenizer_of

_PLACEHOLDERS = {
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
VALUED = [SPECIAL.index(_PLACEHOLDERS[mask]) for mask in (Mask.MONEY, Mask.WEIGHT, Mask.ALCOHOL)]


@dataclass(frozen=True, slots=True)
class Words:
    ids: NDArray[np.int64]
    values: NDArray[np.float32]  # the logarithm of what a valued placeholder covers
    spans: NDArray[np.int64]  # a start and an end for each word; a pause is empty
    known: float  # the share of the characters that the vocabulary knows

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
        self._tokenizer = tokenizer_of(counts)

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        rows = map(str.split, path.read_text("utf-8").splitlines())
        return cls({word: int(count) for word, count in rows})

    def save(self, path: Path) -> None:
        path.write_text("".join(f"{word} {count}\n" for word, count in self.counts.items()), "utf-8")

    def encode(self, facts: BlindFacts) -> Words:
        rows: list[tuple[int, float, int, int]] = []
        characters = 0
        for clause in facts.clauses:
            characters += sum(len(piece.text) for piece in clause)
            words = [word for piece in clause for word in self._words(piece)]
            if any(word[0] >= len(SPECIAL) or word[0] in VALUED for word in words):
                rows += [*words, (self._ids[PAUSE], 0.0, words[-1][3], words[-1][3])]
        table = np.array(rows or [(self._ids[PAUSE], 0.0, 0, 0)])
        known = sum(len(self.words[row[0]]) if row[0] >= len(SPECIAL) else row[0] > 1 for row in rows)
        return Words(
            table[:, 0].astype(np.int64),
            table[:, 1].astype(np.float32),
            table[:, 2:].astype(np.int64),
            known / max(characters, 1),
        )

    def decode(self, words: Words) -> str:
        return "".join(self.words[i] for i in words.ids.tolist())

    def _words(self, piece: Piece) -> Iterator[tuple[int, float, int, int]]:
        if piece.text == Mask.NUMBER:
            size = max(count for count in _COUNTS if count <= piece.value)
            yield self._ids[f"〈≥{size}〉"], 0.0, piece.places[0], piece.places[-1] + 1
        elif piece.text in _PLACEHOLDERS:
            value = math.log(max(piece.value, 0.01))
            yield self._ids[_PLACEHOLDERS[Mask(piece.text)]], value, piece.places[0], piece.places[-1] + 1
        else:
            for word, start, end in self._tokenizer.tokenize(piece.text, HMM=False):
                if word in self._ids:
                    yield self._ids[word], 0.0, piece.places[start], piece.places[end - 1] + 1
