"""From gate activations to weights on the words that the reviewer sees."""

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.estimate import Painting
from cptp_core.checker.vocabulary import Words
from cptp_core.judgment.facts import Measure, Profile
from cptp_core.text.span import Span

PASSAGES = 8
_SHORTEST_PASSAGE = 4  # characters: a bare 经鉴定 tells the reviewer nothing
_WEAKEST_PASSAGE = 0.1  # of the strongest
_LEVELS = (np.arange(1001) / 1000).astype(object)  # shared, or a long review would hold millions of floats


def word_weights(gates: NDArray[np.float32]) -> NDArray[np.float32]:
    """A word reaches the estimate through every layer's gate, so the gates multiply."""
    return gates.prod(0)


def paint(words: Words, gates: NDArray[np.float32], profile: Profile) -> Painting:
    """Relative to the strongest word. The profile's amounts pass no gate, so they count in full."""
    visible = words.visible
    spans = words.spans[visible]
    rows = np.vstack([gates, word_weights(gates)])[:, visible].astype(np.float64)
    rows = (rows / rows.max(1, keepdims=True, initial=1e-9)).round(3)
    weights = rows[-1]
    for start, end in _amount_spans(profile):
        weights[(spans[:, 0] < end) & (spans[:, 1] > start)] = 1
    levels = _LEVELS[(rows * 1000).round().astype(int)].tolist()
    return Painting(
        words=words.places,
        layers=tuple(map(tuple, levels[:-1])),
        weights=tuple(levels[-1]),
        passages=_passages(words.ids[visible], spans, weights, np.cumsum(~visible, dtype=np.int64)[visible]),
    )


def _amount_spans(profile: Profile) -> list[Span]:
    """A number of episodes that was counted here has no words of its own."""
    amounts = (*profile.amounts.values(), *profile.other_drugs)
    return [a.span for a in amounts if a.span and not (a.measure is Measure.TIMES and a.inferred)]


def _passages(
    ids: NDArray[np.int64], spans: NDArray[np.int64], weights: NDArray[np.float64], clauses: NDArray[np.int64]
) -> tuple[tuple[Span, float], ...]:
    _, firsts, lengths = np.unique(clauses, return_index=True, return_counts=True)
    starts, ends = spans[firsts, 0], spans[firsts + lengths - 1, 1]
    strengths = np.add.reduceat(weights, firsts) / (lengths + 2) * (ends - starts >= _SHORTEST_PASSAGE)
    strengths = (strengths / strengths.max(initial=1e-9)).round(3)
    unlike: dict[bytes, int] = {}  # the same words are listed once
    for i in np.argsort(-strengths, kind="stable")[: (strengths >= _WEAKEST_PASSAGE).sum()]:
        unlike.setdefault(ids[firsts[i] : firsts[i] + lengths[i]].tobytes(), i)
    strongest = list(unlike.values())[:PASSAGES]
    return tuple((Span(int(starts[i]), int(ends[i])), float(strengths[i])) for i in strongest)
