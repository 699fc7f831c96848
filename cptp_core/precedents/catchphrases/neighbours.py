"""What the editors listed for the training documents that are most like this one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cptp_core.precedents.catchphrases.candidates import Candidates, Floats, Keys

_SHARPNESS = (2, 5)  # powers of the cosine: a wide circle of neighbours, and a narrow one


@dataclass(frozen=True, slots=True)
class Neighbours:
    """A row for each training document and each phrase in it that any editor has listed."""

    keys: Keys  # sorted
    documents: NDArray[np.uint16]
    weights: NDArray[np.float16]  # TF-IDF, of length one for each document
    shares: NDArray[np.float16]  # one over the length of the document's list, if the phrase is on it

    def votes(self, candidates: Candidates, listed: NDArray[np.bool_], without: int = -1) -> Floats:
        """How often similar documents hold each `listed` candidate, and how often it is on their lists."""
        starts, ends = (np.searchsorted(self.keys, candidates.views[:, 0], s) for s in ("left", "right"))
        holders = (ends - starts) * listed
        owners = np.repeat(np.arange(len(holders)), holders)
        rows = np.arange(len(owners)) + np.repeat(ends - np.cumsum(holders), holders)
        documents, shares = self.documents[rows], self.shares[rows]
        size = int(self.documents.max()) + 1
        own = tf_idf(candidates.counts, holders, size)[owners]
        likeness = np.bincount(documents, own * self.weights[rows] * (documents != without), size)

        columns = []
        for power in _SHARPNESS:
            say = (likeness**power / ((likeness**power).sum() or 1))[documents]
            held, chosen, share = (
                np.bincount(owners, say * v, len(holders)) for v in (1, shares > 0, shares)
            )
            columns += [np.log(held + 1e-3), np.log(chosen + 1e-3), np.log(share + 1e-4)]
            columns.append((chosen + 0.003) / (held + 0.03))
        return np.column_stack(columns).astype(np.float32)


def tf_idf(counts: NDArray, holders: NDArray, documents: int) -> NDArray:
    return (1 + np.log(counts)) * np.log((documents + 1) / holders.clip(1))
