"""The measures of Chen et al. (2019), on terms in months."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

BENCHMARK_CAP = 240  # the paper's cap on totals
LONGEST_TERM = 300  # Criminal Law art. 69


def s_score(term: ArrayLike, estimate: ArrayLike) -> NDArray[np.float64]:
    """1 while the logarithms are within 0.2 of each other, then a fifth less for each further 0.2."""
    distance = np.abs(np.log1p(term) - np.log1p(estimate))
    return (5 - np.searchsorted([0.2, 0.4, 0.6, 0.8, 1.0], distance)) / 5


def figures(terms: ArrayLike, estimates: ArrayLike) -> dict[str, float]:
    """S, exact matches and the shares within 10% and 20% of the term, all as percentages."""
    term = np.asarray(terms)
    error = np.abs(np.asarray(estimates) - term)
    shares = {
        "S": s_score(term, estimates),
        "EM": error == 0,
        "Acc@0.1": error * 10 <= term,
        "Acc@0.2": error * 5 <= term,
    }
    return {name: round(100 * float(np.mean(share)), 2) for name, share in shares.items()}


def total_term(terms: Sequence[float], cap: int) -> int:
    """The paper's rule: halfway between the longest term and the sum."""
    return min(cap, int((max(terms) + sum(terms)) / 2 + 0.5))
