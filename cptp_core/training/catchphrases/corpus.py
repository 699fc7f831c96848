"""Documents with their editors' phrases, and the lexicon counted from them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cptp_core.errors import CptpError
from cptp_core.files import Failure, read_json_rows
from cptp_core.precedents.catchphrases.candidates import Candidates, Floats, Keys, find_candidates, keys_of
from cptp_core.precedents.catchphrases.features import Count, Lexicon
from cptp_core.precedents.catchphrases.neighbours import Neighbours, tf_idf
from cptp_core.precedents.languages import GRAMMARS, Grammar, TextLanguage

_CATEGORY = re.compile("^刑事(?:诉讼)?")
_FILES = {TextLanguage.ENGLISH: "irled/catchphrases-{}", TextLanguage.CHINESE: "reference-cases/{}"}


@dataclass(frozen=True, slots=True)
class Example:
    candidates: Candidates
    phrases: frozenset[str]  # in lower case
    published: bool  # False where they were cut from a keyword line that had lost its separators

    @property
    def labels(self) -> Floats:
        return np.array([phrase in self.phrases for phrase in self.candidates.phrases], np.float32)


def read_rows(data: Path, name: str) -> list[dict[str, Any]]:
    path = data / f"{name}.jsonl.gz"
    if not path.is_file():
        raise CptpError("precedents.no-data", path=str(path))
    rows = []
    for row in read_json_rows(path):
        if isinstance(row, Failure):
            raise row.error
        rows.append(row)
    return rows


def load_examples(data: Path, language: TextLanguage, split: str) -> list[Example]:
    examples = []
    for row in read_rows(data, _FILES[language].format(split)):
        candidates = find_candidates(row["text"], GRAMMARS[language])
        published = row.get("phrases") or row.get("keywords")
        listed = published or split_keywords(row["keywords_joined"] or "", candidates.phrases)
        phrases = {phrase.strip().lower() for phrase in listed if not _CATEGORY.fullmatch(phrase)}
        if phrases:
            examples.append(Example(candidates, frozenset(phrases), bool(published)))
    return examples


def split_keywords(line: str, candidates: Sequence[str]) -> list[str]:
    """Cut a line into the fewest phrases of the case's text, leaving the least over."""
    grammar = GRAMMARS[TextLanguage.CHINESE]
    words, tags, _ = grammar.tag(_CATEGORY.sub("", line))
    known = set(candidates)
    best: list[tuple[float, list[str]]] = [(0, [])]
    for end in range(1, len(words) + 1):
        options = []
        for start in range(max(end - 14, 0), end):
            piece = "".join(words[start:end])
            whole = piece in known and len(piece) > 1 or tags[end - 1] == "k" and start == 0
            cost = 1 if whole else 0.6 + 0.55 * len(piece) + 2 * (len(piece) == 1)
            runs_past_charge = "k" in tags[start : end - 1]
            options.append((best[start][0] + cost + 9 * runs_past_charge, [*best[start][1], piece]))
        best.append(min(options))
    return best[-1][1]


def count(examples: Sequence[Example], grammar: Grammar) -> Lexicon:
    entries = [entry for example in examples for entry in _entries(example, grammar)]
    keys, rows = np.unique(np.concatenate([keys for keys, _ in entries]), return_inverse=True)
    values = np.concatenate([values for _, values in entries])
    return Lexicon(keys, np.column_stack([np.bincount(rows, v) for v in values.T]).astype(np.float32))


def gather(examples: Sequence[Example]) -> Neighbours:
    listed = keys_of({phrase for example in examples for phrase in example.phrases})
    parts = []
    for number, example in enumerate(examples):
        keys = example.candidates.views[:, 0]
        columns = (keys, np.full(len(keys), number), example.candidates.counts, example.labels)
        parts.append([column[np.isin(keys, listed)] for column in columns])
    keys, documents, counts, labels = map(np.concatenate, zip(*parts, strict=True))
    _, phrases, holders = np.unique(keys, return_inverse=True, return_counts=True)
    weights = tf_idf(counts, holders[phrases], len(examples))
    weights /= np.sqrt(np.bincount(documents, weights**2))[documents]
    shares = labels / np.array([len(example.phrases) for example in examples])[documents]
    order = np.argsort(keys, kind="stable")
    return Neighbours(
        keys[order],
        documents[order].astype(np.uint16),
        *(v[order].astype(np.float16) for v in (weights, shares)),
    )


def worth_keeping(counts: Floats) -> np.ndarray:
    """What few documents hold and no editor chose is noise, and may identify a case."""
    return (counts[..., Count.SEEN] >= 3) | (counts[..., Count.CHOSEN :].sum(axis=-1) > 0.5)


def _entries(example: Example, grammar: Grammar) -> Iterator[tuple[Keys, Floats]]:
    found, labels = example.candidates, example.labels
    outcome = np.zeros((len(labels), len(Count)), np.float32)
    outcome[:, Count.SEEN] = ~found.named | (labels > 0)  # no name is counted, even as a hash
    outcome[:, Count.CHOSEN] = labels
    outcome[:, Count.SHARE] = labels / len(example.phrases)
    yield from ((view, outcome) for view in found.views.T)
    yield from ((side, (outcome / found.counts[:, None])[found.owners]) for side in found.contexts.T)
    for phrase in sorted(example.phrases):
        words, tags, _ = grammar.tag(phrase)
        parts = [words[s:e] for e in range(len(words) + 1) for s in range(e) if e - s < len(words)]
        yield _marks(keys_of([tags], "tags"), Count.LISTED)
        for column, pieces in ((Count.LISTED, [words]), (Count.INSIDE, parts)):
            yield _marks(keys_of(map(grammar.space.join, pieces)), column)
            yield _marks(keys_of(("".join(map(grammar.stem, p)) for p in pieces), "stems"), column)


def _marks(keys: Keys, column: Count) -> tuple[Keys, Floats]:
    return keys, np.tile(np.eye(len(Count), dtype=np.float32)[column], (len(keys), 1))
