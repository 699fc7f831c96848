"""A checker's answers beside the real terms of cases that it was not trained on. Needs no torch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cptp_core.checker.metrics import LONGEST_TERM, figures
from cptp_core.checker.model import Checker
from cptp_core.checker.prediction import ChargePrediction, Prediction, predict_case
from cptp_core.review.flags import compare
from cptp_core.settings import Settings
from cptp_core.training.corpus import LabelledCase

COMPARED = ("S", "covered", "held", "flagged", "caught")  # the figures by which to choose a model


@dataclass(frozen=True, slots=True)
class Trial:
    """One charge whose own term is known."""

    case: LabelledCase
    term: int
    prediction: ChargePrediction

    @property
    def held(self) -> bool:
        return self.prediction.low <= self.term <= self.prediction.high

    def flags(self, months: float) -> bool:
        return compare(months, self.prediction.estimate, Settings().flag_at_s).flagged


def predictions(checker: Checker, cases: Iterable[LabelledCase]) -> list[tuple[LabelledCase, Prediction]]:
    return [(labelled, predict_case(checker, labelled.case)) for labelled in cases]


def trials_of(predicted: Iterable[tuple[LabelledCase, Prediction]]) -> list[Trial]:
    return [
        Trial(labelled, term, charge)
        for labelled, prediction in predicted
        for term, charge in zip(labelled.terms, prediction.charges, strict=True)
        if term
    ]


def summary(trials: Sequence[Trial]) -> dict[str, float]:
    accuracy = figures([trial.term for trial in trials], [trial.prediction.months for trial in trials])
    return {"charges": len(trials), **accuracy, **alarm_figures(trials)}


def alarm_figures(trials: Sequence[Trial]) -> dict[str, float]:
    """Percentages of the charges that a review would estimate, and of all charges for `covered`."""
    supported = [trial for trial in trials if trial.prediction.supported]
    doubled = share(trial.flags(min(2 * trial.term, LONGEST_TERM)) for trial in supported)
    halved = share(trial.flags(trial.term / 2) for trial in supported)
    return {
        "covered": share(trial.prediction.supported for trial in trials),
        "held": share(trial.held for trial in supported),
        "flagged": share(trial.flags(trial.term) for trial in supported),
        "doubled": doubled,
        "halved": halved,
        "caught": round((doubled + halved) / 2, 2),
    }


def share(outcomes: Iterable[bool]) -> float:
    found = list(outcomes)
    return round(100 * sum(found) / max(len(found), 1), 2)
