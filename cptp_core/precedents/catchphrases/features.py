"""A candidate's features: its traits, and how phrases like it fared in the training set."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from cptp_core.precedents.catchphrases.candidates import Candidates, Floats, Keys
from cptp_core.precedents.catchphrases.neighbours import Neighbours

LookUp = Callable[[Keys], Floats]


class Count(IntEnum):
    SEEN = 0  # as a candidate
    CHOSEN = 1  # as a candidate that the editors listed
    SHARE = 2  # the same, each time divided by the length of their list
    LISTED = 3  # by the editors, in the text or not
    INSIDE = 4  # as part of a longer listed phrase


@dataclass(frozen=True, slots=True)
class Lexicon:
    """The training set's counts under each hash."""

    keys: Keys  # sorted
    counts: Floats

    def look_up(self, keys: Keys) -> Floats:
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return self.counts[rows] * (self.keys[rows] == keys)[..., None]


def features(candidates: Candidates, look_up: LookUp, neighbours: Neighbours, without: int = -1) -> Floats:
    """`without` is a training document's own number among the neighbours."""
    views, contexts = look_up(candidates.views), look_up(candidates.contexts)
    words, present = look_up(candidates.words), candidates.words != 0
    use = np.log1p(words[..., Count.LISTED] + words[..., Count.INSIDE])
    spread = np.log1p(words[..., Count.SEEN])
    columns = [candidates.traits, np.log1p(views[:, :2, [Count.LISTED, Count.INSIDE]]).reshape(-1, 4)]
    columns += [np.log1p(views[..., Count.SEEN]), np.log1p(views[..., Count.CHOSEN])]
    columns += [_log_rate(views, Count.CHOSEN), _log_rate(views, Count.SHARE), views[:, :2, Count.CHOSEN] > 0]
    for value in (use, spread, use - spread):
        columns.append(value.min(axis=1, where=present, initial=20))
        columns.append(value.max(axis=1, where=present, initial=-20))
        columns.append(value.mean(axis=1, where=present))
    for side in _log_rate(contexts, Count.CHOSEN).T:
        best = np.full(len(views), -20, np.float32)
        np.maximum.at(best, candidates.owners, side)
        columns += [best, np.bincount(candidates.owners, side, len(views)) / candidates.counts]
    columns.append(neighbours.votes(candidates, views[:, 0, Count.LISTED] > 0, without))
    return np.column_stack(columns).astype(np.float32)


def paper_features(candidates: Candidates, look_up: LookUp, documents: int = 100) -> Floats:
    """TF-IDF, position, the weight of its parts of speech, exact matches, and matches word by word."""
    phrase, _, shape, *_ = look_up(candidates.views).swapaxes(0, 1)
    words = look_up(candidates.words)
    matches = (words[..., Count.LISTED] + words[..., Count.INSIDE]) * (candidates.words != 0)
    tf_idf = candidates.counts * np.log(documents / phrase[:, Count.SEEN].clip(1, documents))
    columns = (
        shape[:, Count.LISTED],
        phrase[:, Count.LISTED],
        matches.sum(axis=1),
        (matches > 0).sum(axis=1),
    )
    return np.column_stack((tf_idf, candidates.traits[:, 0], *columns)).astype(np.float32)


def _log_rate(counts: Floats, column: Count) -> Floats:
    return np.log((counts[..., column] + 0.01) / (counts[..., Count.SEEN] + 2))
