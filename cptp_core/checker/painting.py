"""From gate activations to weights on the words that the reviewer sees."""

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.estimate import Painting
from cptp_core.checker.vocabulary import Words
from cptp_core.text.span import Span

PASSAGES = 8


def word_weights(gates: NDArray[np.float32]) -> NDArray[np.float32]:
    """A word reaches the estimate through every layer's gate, so the gates multiply."""
    return gates.prod(0)


def paint(words: Words, gates: NDArray[np.float32]) -> Painting:
    """Weights are relative to the strongest word of the case."""
    visible = words.spans[:, 1] > words.spans[:, 0]
    spans = words.spans[visible]
    rows = np.vstack([gates, word_weights(gates)])[:, visible].astype(np.float64)
    rows = (rows / rows.max(1, keepdims=True, initial=1e-9)).round(3)

    clause_starts = np.unique(np.cumsum(~visible)[visible], return_index=True)[1]
    passages = [
        (
            Span(int(spans[clause[0], 0]), int(spans[clause[-1], 1])),
            float(rows[-1, clause].sum() / (len(clause) + 2)),
        )
        for clause in np.split(np.arange(len(spans)), clause_starts[1:])
        if len(clause)
    ]
    passages.sort(key=lambda passage: -passage[1])
    return Painting(
        words=tuple(map(Span._make, spans.tolist())),
        layers=tuple(map(tuple, rows[:-1].tolist())),
        weights=tuple(rows[-1].tolist()),
        passages=tuple(
            (span, round(strength / max(passages[0][1], 1e-9), 3)) for span, strength in passages[:PASSAGES]
        ),
    )
