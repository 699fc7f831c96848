"""A checker's figures on labelled cases. Needs no torch."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cptp_core.checker.metrics import BENCHMARK_CAP, figures, s_score
from cptp_core.checker.model import Checker
from cptp_core.errors import CptpError
from cptp_core.review.flags import RARE
from cptp_core.training.corpus import LabelledCase
from cptp_core.training.trials import Trial, alarm_figures, predictions, share, trials_of

Figures = dict[str, Any]
_LENGTHS = (300, 1000, 5000)
_GROUPINGS: dict[str, Callable[[Trial], str]] = {
    "charge": lambda trial: trial.prediction.name,
    "source": lambda trial: trial.case.source,
    "length": lambda trial: ("<300", "300-999", "1000-4999", "5000+")[bisect(_LENGTHS, trial.case.length)],
    "defendants": lambda trial: ("1", "2", "3+")[min(trial.case.defendants, 3) - 1],
}


def evaluate(checker: Checker, cases: Iterable[LabelledCase]) -> Figures:
    """Accuracy counts every term of 1 to 240 months, whether or not a review would abstain."""
    predicted = predictions(checker, cases)
    trials = [trial for trial in trials_of(predicted) if trial.term <= BENCHMARK_CAP]
    if not trials:
        raise CptpError("training.no-terms")
    totals = [(case, p.total_months) for case, p in predicted if case.total and case.total <= BENCHMARK_CAP]
    several = [(case, months) for case, months in totals if len(case.terms) > 1]
    return {
        "model": checker.card.version,
        "accuracy": {
            "charges": _group(trials),
            **{
                name: accuracy([case.total or 0 for case, _ in rows], [months for _, months in rows])
                for name, rows in (("totals", totals), ("totals of several charges", several))
                if rows
            },
        },
        **{f"by {name}": _grouped(trials, key) for name, key in _GROUPINGS.items()},
        "alarm": {"charges": alarm_figures(trials)},
        "probation": _probation(checker, trials) if checker.card.knows_probation else {},
    }


def accuracy(terms: Sequence[int], estimates: Sequence[int]) -> Figures:
    """With a 95% bootstrap interval for S."""
    low, high = _bootstrap(s_score(terms, estimates))
    return {"cases": len(terms), **figures(terms, estimates), "S low": low, "S high": high}


def advantage(terms: Sequence[int], estimates: Sequence[int], others: Sequence[int]) -> list[float]:
    """A paired 95% bootstrap interval for how far one S is above another."""
    return _bootstrap(s_score(terms, estimates) - s_score(terms, others))


def _bootstrap(scores: NDArray[np.float64]) -> list[float]:
    chance = np.random.default_rng(0)
    means = [chance.choice(scores, len(scores)).mean() for _ in range(1000)]
    return (100 * np.quantile(means, [0.025, 0.975])).round(2).tolist()


def _group(trials: Sequence[Trial]) -> Figures:
    found = accuracy([trial.term for trial in trials], [trial.prediction.months for trial in trials])
    return found | {"held": share(trial.held for trial in trials)}


def _grouped(trials: Sequence[Trial], key: Callable[[Trial], str]) -> dict[str, Figures]:
    groups = defaultdict(list)
    for trial in trials:
        groups[key(trial)].append(trial)
    return {name: _group(group) for name, group in sorted(groups.items(), key=lambda entry: -len(entry[1]))}


def _probation(checker: Checker, trials: Sequence[Trial]) -> dict[str, Figures]:
    """How often probation was really granted, by the chance that the checker gave it."""
    edges = (0, RARE, 0.2, 0.5, 0.8, 1 - RARE, 1)
    bins: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for trial in trials:
        if trial.case.probation is not None and trial.prediction.supported:
            chance = trial.prediction.answer.distribution.probation_chance(checker.card.calibration)
            bins[bisect(edges[1:-1], chance)].append((chance, trial.case.probation))
    return {
        f"{edges[i]:.0%} to {edges[i + 1]:.0%}": {
            "cases": len(rows),
            "expected": round(100 * float(np.mean([chance for chance, _ in rows])), 2),
            "granted": share(granted for _, granted in rows),
        }
        for i, rows in sorted(bins.items())
    }
