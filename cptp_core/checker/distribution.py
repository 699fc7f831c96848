"""A distribution over terms: its best figure, its interval, and how both are calibrated."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.estimate import Estimate
from cptp_core.checker.metrics import LONGEST_TERM, s_score

COVERAGE = 0.95
_TERMS = np.arange(1, LONGEST_TERM + 1)
_SCORES = s_score(_TERMS[:, None], _TERMS)


@dataclass(frozen=True, slots=True)
class Calibration:
    tail: float = (1 - COVERAGE) / 2  # the probability left out at each end of the interval
    shift: float = 0.0  # of ln(1 + months), towards a court's own practice
    probation_slope: float = 1.0
    probation_shift: float = 0.0


@dataclass(frozen=True, slots=True)
class Distribution:
    """Logistic on the scale of ln(1 + months), cut into whole months."""

    centre: float
    spread: float
    cuts: NDArray[np.float32]
    probation: float  # a logit, given a term of three years or less

    def below(self, shift: float) -> NDArray[np.float64]:
        """At index n, the probability of n months or less."""
        inner = _sigmoid((self.cuts.astype(np.float64) - self.centre - shift) / self.spread)
        return np.concatenate([[0], inner, [1]])

    def estimate(self, calibration: Calibration) -> Estimate:
        below = self.below(calibration.shift)
        months = int(np.argmax(_SCORES @ np.diff(below))) + 1
        low = int(np.searchsorted(below, calibration.tail))
        high = int(np.searchsorted(below, 1 - calibration.tail, side="right"))
        return Estimate(months, min(low, months), max(min(high, LONGEST_TERM), months))

    def probation_chance(self, calibration: Calibration) -> float:
        return float(_sigmoid(np.array(calibration.probation_slope * self.probation + calibration.probation_shift)))


def conformal_tail(distributions: Sequence[Distribution], terms: Sequence[int], shift: float = 0) -> float:
    """The largest tail whose intervals hold 95% of these unseen terms, with a standard error to spare."""
    depths = []
    for distribution, term in zip(distributions, terms, strict=True):
        below = distribution.below(shift)
        depths.append(min(below[term], 1 - below[term - 1]))
    missed = 1 - COVERAGE - math.sqrt(COVERAGE * (1 - COVERAGE) / len(terms))
    return float(np.quantile(depths, max(missed, 0), method="lower"))


def _sigmoid(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(logits / 2)
