"""A distribution over terms: its best figure, its interval, and how both are calibrated."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.estimate import Estimate
from cptp_core.checker.metrics import LONGEST_TERM, s_score

COVERAGE, CHARGE_COVERAGE = 0.95, 0.90
_TAILS = 0.01, 0.05  # the least and the most that an end leaves out, at the usual odds
_USUAL_ODDS = 9.0
_MONTHS = np.arange(LONGEST_TERM + 1)


@dataclass(frozen=True, slots=True)
class Calibration:
    odds: float = _USUAL_ODDS  # the price of a false alarm, in altered sentences missed
    shift: float = 0.0  # of ln(1 + months), towards a court's own practice
    probation_slope: float = 1.0
    probation_shift: float = 0.0
    charge_odds: dict[str, float] = field(default_factory=dict)  # for charges that need wider intervals

    def for_charge(self, charge: str) -> "Calibration":
        return replace(self, odds=self.charge_odds.get(charge, self.odds))


@dataclass(frozen=True, slots=True)
class Distribution:
    """A logistic distribution cut into whole months gives the figure, and `chances` the interval."""

    centre: float
    spread: float
    cuts: NDArray[np.float32]
    probation: float  # a logit, given a term of three years or less
    chances: NDArray[np.float32]  # of each term, from one month up
    longest: int = LONGEST_TERM  # that the law allows

    def best(self) -> int:
        """The figure with the best expected S."""
        below = _sigmoid((self.cuts.astype(np.float64) - self.centre) / self.spread)
        below = np.concatenate([[0], below, [1]])
        firsts, ends = _reaches()
        return int(np.argmax((below[ends] - below[firsts]).sum(0))) + 1

    def interval(self, odds: float) -> tuple[int, int]:
        """Each end goes where it leaves out most doubled or halved terms for the real ones that it costs."""
        below = np.concatenate([[0], np.cumsum(self.chances, dtype=np.float64)])
        below /= below[-1]
        above = 1 - below
        least, most = (tail * _USUAL_ODDS / odds for tail in _TAILS)
        halved, doubled = below[np.minimum(2 * _MONTHS, LONGEST_TERM)], above[_MONTHS // 2]
        low = np.argmax(np.where(below <= most, halved - odds * below, -np.inf)) + 1
        high = np.argmax(np.where(above <= most, doubled - odds * above, -np.inf))
        return int(max(low, (below < least).sum())), int(min(high, (above >= least).sum()))

    def estimate(self, calibration: Calibration) -> Estimate:
        terms = self.best(), *self.interval(calibration.odds)
        months, low, high = (min(shifted(term, calibration.shift), self.longest) for term in terms)
        return Estimate(months, min(low, months), max(high, months))

    def probation_chance(self, calibration: Calibration) -> float:
        return float(
            _sigmoid(np.array(calibration.probation_slope * self.probation + calibration.probation_shift))
        )


def shifted(months: int, shift: float) -> int:
    return min(max(round((1 + months) * math.exp(shift) - 1), 1), LONGEST_TERM)


def conformal_odds(
    distributions: Sequence[Distribution], terms: Sequence[int], shift: float = 0, coverage: float = COVERAGE
) -> float:
    """The lowest odds whose intervals hold that share of these terms, with a standard error to spare."""
    wanted = min(coverage + math.sqrt(coverage * (1 - coverage) / len(terms)), 1)

    def holds(odds: float) -> bool:
        estimates = (distribution.estimate(Calibration(odds, shift)) for distribution in distributions)
        return sum(e.low <= term <= e.high for e, term in zip(estimates, terms, strict=True)) >= wanted * len(
            terms
        )

    candidates = np.geomspace(2, 2000, 512).round(2).tolist()
    return candidates[bisect_left(candidates, True, hi=len(candidates) - 1, key=holds)]


@cache
def _reaches() -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each fifth of S and each figure, the run of terms that earn that fifth."""
    earned = s_score(_MONTHS[1:, None], _MONTHS[1:]) > np.arange(0.1, 1, 0.2)[:, None, None]
    firsts = earned.argmax(2)
    return firsts, firsts + earned.sum(2)


def _sigmoid(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(logits / 2)
