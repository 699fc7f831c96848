"""Fits a checker's intervals and probation odds to cases that it was not trained on. Needs no torch."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from cptp_core.checker.distribution import CHARGE_COVERAGE, COVERAGE, Calibration, conformal_odds, shifted
from cptp_core.checker.metrics import s_score
from cptp_core.checker.model import Checker
from cptp_core.errors import CptpError
from cptp_core.training.corpus import LabelledCase
from cptp_core.training.trials import Trial, predictions, summary, trials_of

FEWEST_TRIALS = 40  # with fewer, no interval can be shown to hold 95%
FEWEST_PROBATIONS = 30  # granted, and as many refused
UNFAMILIAR = 0.02  # the share of cases that get the caution
_SHIFTS = sorted(np.arange(-0.6, 0.61, 0.02).round(2).tolist(), key=abs)


def calibrate(folder: Path, cases: Sequence[LabelledCase], shift: bool = False) -> None:
    """Rewrites the folder's card. With `shift`, all estimates may move towards these cases' terms."""
    checker = Checker(folder)
    tried = trials_of(predictions(checker, cases))
    trials = [trial for trial in tried if trial.prediction.supported]
    if len(trials) < FEWEST_TRIALS:
        raise CptpError("training.too-few-to-calibrate", found=len(trials), fewest=FEWEST_TRIALS)
    best = [trial.prediction.answer.distribution.best() for trial in trials]
    calibration = _intervals(trials, proven_shift([trial.term for trial in trials], best) if shift else 0.0)
    if odds := _probation_odds(trials) if checker.card.knows_probation else None:
        calibration = replace(calibration, probation_slope=odds[0], probation_shift=odds[1])
    checker.card = replace(
        checker.card,
        version=_version(folder, calibration),
        calibration=calibration,
        least_known=round(float(np.quantile([t.prediction.words.known for t in trials], UNFAMILIAR)), 3),
        knows_probation=odds is not None,
    )
    replace(checker.card, figures=summary([_estimated_again(checker, t) for t in tried])).save(folder)


def _estimated_again(checker: Checker, trial: Trial) -> Trial:
    estimate = checker.estimate(trial.prediction.answer, trial.prediction.name)
    return replace(trial, prediction=replace(trial.prediction, estimate=estimate))


def proven_shift(terms: Sequence[int], estimates: Sequence[int]) -> float:
    """The smallest whose S is within a standard error of the best, so that chance moves no estimate."""
    scores = np.array([s_score(terms, [shifted(months, by) for months in estimates]) for by in _SHIFTS])
    losses = scores[scores.mean(1).argmax()] - scores
    return _SHIFTS[np.argmax(losses.mean(1) <= losses.std(1) / np.sqrt(len(terms)))]


def _intervals(trials: Sequence[Trial], shift: float) -> Calibration:
    """Pooled over the charges; a common charge that this would serve badly gets odds of its own."""

    def odds_for(group: Sequence[Trial], coverage: float) -> float:
        distributions = [trial.prediction.answer.distribution for trial in group]
        return conformal_odds(distributions, [trial.term for trial in group], shift, coverage)

    by_charge = defaultdict(list)
    for trial in trials:
        by_charge[trial.prediction.name].append(trial)
    pooled = odds_for(trials, COVERAGE)
    own = {
        name: odds_for(group, CHARGE_COVERAGE)
        for name, group in by_charge.items()
        if len(group) >= FEWEST_TRIALS
    }
    return Calibration(pooled, shift, charge_odds={name: odds for name, odds in own.items() if odds > pooled})


def _probation_odds(trials: Sequence[Trial]) -> tuple[float, float] | None:
    """Platt's slope and shift, by Newton's method, drawn slightly towards leaving the odds alone."""
    known = [trial for trial in trials if trial.case.probation is not None]
    granted = np.array([trial.case.probation for trial in known], dtype=float)
    if min(granted.sum(), (1 - granted).sum()) < FEWEST_PROBATIONS:
        return None
    logits = np.array([[trial.prediction.answer.distribution.probation, 1] for trial in known])
    unchanged, fitted = np.array([1.0, 0.0]), np.zeros(2)
    for _ in range(25):
        chance = 0.5 + 0.5 * np.tanh(logits @ fitted / 2)
        slope = logits.T @ (chance - granted) + fitted - unchanged
        fitted -= np.linalg.solve(logits.T * (chance * (1 - chance)) @ logits + np.eye(2), slope)
    return round(float(fitted[0]), 4), round(float(fitted[1]), 4)


def _version(folder: Path, calibration: Calibration) -> str:
    """Differs whenever the answers can."""
    files = [(folder / name).read_bytes() for name in ("network.onnx", "vocabulary.txt")]
    return hashlib.sha256(b"".join([*files, repr(calibration).encode()])).hexdigest()[:12]
