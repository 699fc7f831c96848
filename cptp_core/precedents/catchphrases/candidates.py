"""The phrases of a text that match a pattern, and what the text alone says about each."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import ne
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cptp_core.precedents.languages import Grammar, Pattern

Keys = NDArray[np.uint32]
Floats = NDArray[np.float32]


def keys_of(texts: Iterable[str], view: str = "") -> Keys:
    """Hashes stand in for all words and phrases in a model. Each view of them has its own."""
    seed = crc32(view.encode())
    return np.array([crc32(text.encode(errors="replace"), seed) for text in texts], dtype=np.uint32)


@dataclass(frozen=True, slots=True)
class Candidates:
    """A row for each distinct phrase; `owners` and `contexts` have a row for each occurrence."""

    phrases: list[str]  # in lower case
    places: NDArray[np.intp]  # the start and end of the first occurrence
    named: NDArray[np.bool_]  # whether it holds a proper name
    titled: NDArray[np.bool_]  # whether it occurs only inside titles, as 自首 does in a cited law's
    counts: Floats
    traits: Floats  # the first is the phrase's position in the text
    views: Keys  # the phrase, its stems, its parts of speech, its first word and its last
    words: Keys  # padded with zeros
    owners: NDArray[np.intp]
    contexts: Keys  # the word before, and the word after


def find_candidates(text: str, grammar: Grammar) -> Candidates:
    written, tags, offsets = grammar.tag(text)
    words = [word.lower() for word in written]
    stems = list(map(grammar.stem, words))
    codes = np.frombuffer(f"{tags}x".encode(), np.uint8)  # the last pads both ends of the text
    starts, ends = _matches(codes[:-1], grammar.patterns)

    # A phrase that ends in a plural also counts as an occurrence of its singular.
    singulars = list(map(grammar.singular, words))
    plural = np.array(list(map(ne, words, singulars)), dtype=bool)[ends - 1]
    starts, ends = starts.repeat(1 + plural), ends.repeat(1 + plural)
    derived = np.zeros(len(starts), dtype=bool)
    derived[np.cumsum(1 + plural)[plural] - 1] = True

    rows: dict[str, int] = {}
    spelt = (
        grammar.space.join([*words[s : e - 1], singulars[e - 1]] if singular else words[s:e])
        for s, e, singular in zip(starts.tolist(), ends.tolist(), derived.tolist(), strict=True)
    )
    owners = np.array([rows.setdefault(phrase, len(rows)) for phrase in spelt], dtype=np.intp)
    _, firsts, counts = np.unique(owners, return_index=True, return_counts=True)
    start, end = starts[firsts], ends[firsts]
    stretches = list(zip(start.tolist(), end.tolist(), strict=True))

    word_keys = keys_of([*singulars, ""])
    inside = start[:, None] + np.arange(max(pattern.longest for pattern in grammar.patterns))
    inside = np.where(inside < end[:, None], inside, len(words))
    views = (
        keys_of(rows),
        keys_of(("".join(stems[s:e]) for s, e in stretches), "stems"),
        keys_of((tags[s:e] for s, e in stretches), "tags"),
        word_keys[start] + 1,
        word_keys[end - 1] + 2,
    )
    nameless = np.where(_among(codes, "ry"), 0, word_keys)
    contexts = np.column_stack((nameless[starts - 1] + 3, nameless[ends] + 4))

    def share(values: NDArray) -> NDArray:
        return np.bincount(owners, values, len(rows)) / counts

    def variety(neighbours: Keys) -> NDArray:
        distinct = np.unique(owners.astype(np.int64) << 32 | neighbours) >> 32
        return np.bincount(distinct, minlength=len(rows)) / counts

    capital = np.array([word[0].isupper() for word in written], dtype=bool)
    _, kinds, uses = np.unique(word_keys, return_inverse=True, return_counts=True)
    word_counts = np.log(uses[kinds])
    position = starts / max(len(words), 1)
    last = np.zeros(len(rows))
    np.maximum.at(last, owners, position)
    named = (codes[inside] == ord("r")).any(axis=1)
    traits = (
        position[firsts],
        last,
        share(position),
        np.log1p(start),
        np.log(counts),
        np.full(len(rows), np.log1p(len(words))),
        np.log(end - start),
        np.log(list(map(len, rows))),
        np.isin(list(map(len, rows)), (1, 2)),
        named,
        share(derived),
        plural.repeat(1 + plural)[firsts] & ~derived[firsts],
        word_counts[start],
        word_counts[end - 1],
        share(capital[starts]),
        share(capital[ends - 1]),
        np.log1p(share((codes[starts - 1] == ord("q")) & (codes[ends] == ord("q"))) * counts),
        *(variety(side) for side in contexts.T),
        *(share(_among(codes[side], kind)) for side in (starts - 1, ends) for kind in ("nga", "xyq", "pt")),
        *(codes[edge] == ord(tag) for edge in (start, end - 1) for tag in "nvgadk"),
    )
    begins, lengths = np.array(offsets, np.intp), np.array(list(map(len, written)), np.intp)
    return Candidates(
        phrases=list(rows),
        places=np.column_stack((begins[start], (begins + lengths)[end - 1])),
        named=named,
        titled=share(_in_titles(words)[starts]) == 1,
        counts=counts.astype(np.float32),
        traits=np.column_stack(traits).astype(np.float32),
        views=np.column_stack(views),
        words=word_keys[inside],
        owners=owners,
        contexts=contexts,
    )


def _in_titles(words: list[str]) -> NDArray[np.bool_]:
    inside, opened = np.zeros(len(words), dtype=bool), None
    for at, word in enumerate(words):
        if word == "《":
            opened = at
        elif word in ("》", "。") and opened is not None:
            inside[opened:at], opened = word == "》", None
    return inside


def _among(codes: NDArray[np.uint8], tags: str) -> NDArray[np.bool_]:
    return np.isin(np.arange(128), list(tags.encode()))[codes]


def _matches(codes: NDArray[np.uint8], patterns: tuple[Pattern, ...]) -> tuple[NDArray, NDArray]:
    """The first and past-the-last word of every stretch that fits a pattern, in the text's order."""
    found = []
    for pattern in patterns:
        inner, last = _among(codes, pattern.inner), _among(codes, pattern.last)
        starts = np.flatnonzero(_among(codes, pattern.first))
        for length in range(1, pattern.longest + 1):
            starts = starts[starts + length <= len(codes)]
            found.append(starts[last[starts + length - 1]] << 8 | length)
            if length > 1:
                starts = starts[inner[starts + length - 1]]
    packed = np.unique(np.concatenate(found))
    return packed >> 8, (packed >> 8) + (packed & 255)
