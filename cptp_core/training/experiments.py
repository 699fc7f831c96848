"""The experiments of Chen et al. (2019), each network at one small size and with one budget."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cptp_core.checker.metrics import BENCHMARK_CAP, total_term
from cptp_core.checker.records import BlindCase
from cptp_core.training.baselines import FOR_CHARGES, FOR_TOTALS
from cptp_core.training.batches import Example
from cptp_core.training.corpus import LabelledCase
from cptp_core.training.evaluation import Figures, accuracy, advantage
from cptp_core.training.examples import examples_of
from cptp_core.training.fit import Report, estimates
from cptp_core.training.losses import POINT_LOSSES
from cptp_core.training.networks import Network
from cptp_core.training.pipeline import Material, fit_members
from cptp_core.training.recipe import Recipe

DEPTHS = range(1, 6)
PUBLISHED_S = {
    "charges": {"ATAE-LSTM": 66.49, "MemNet": 70.23, "RAM": 70.32, "TNet": 73.94, "DGN": 76.48},
    "totals": {"CNN": 67.24, "RNN": 67.27, "RCNN": 69.56, "DGN": 75.74},
}
Cases = Sequence[LabelledCase]


def run_experiments(
    train: Cases, valid: Cases, test: Cases, recipe: Recipe, checkpoints: Path, report: Report
) -> dict[str, dict[str, Figures]]:
    """Tables 2 and 3 and figures 3 and 4, on the test cases. Finished networks are not trained again."""
    material = Material.of(train, valid)

    def examples(cases: Cases) -> list[Example]:
        return examples_of(cases, material.vocabulary, list(material.charges))

    def fitted(on: Material = material, **change: object) -> Network:
        report(f"{change or 'DGN'}")
        return fit_members(on, replace(recipe, **change), checkpoints, report)[0]  # type: ignore[arg-type]

    dgn = fitted()
    charges = [example for example in examples(test) if example.months <= BENCHMARK_CAP]
    terms = [example.months for example in charges]
    networks = {
        "charges": {**{name: fitted(encoder=name) for name in FOR_CHARGES}, "DGN": dgn},
        "depths": {str(depth): fitted(depth=depth) for depth in DEPTHS},
        "losses": {loss: fitted(loss=loss) for loss in POINT_LOSSES},
    }
    reference = estimates(dgn, charges)
    tables = {
        title: {name: _row(terms, estimates(network, charges), reference) for name, network in rows.items()}
        for title, rows in networks.items()
    }

    whole = replace(material, train=examples(_as_totals(train)), valid=examples(_as_totals(valid)))
    scored = [case for case in test if case.total and case.total <= BENCHMARK_CAP]
    totals = examples(_as_totals(scored))
    each_charge = iter(
        estimates(dgn, examples([replace(case, terms=(1,) * len(case.terms)) for case in scored]))
    )
    by_rule = [total_term([next(each_charge) for _ in case.terms], BENCHMARK_CAP) for case in scored]
    found = {name: estimates(fitted(whole, encoder=name), totals) for name in FOR_TOTALS} | {"DGN": by_rule}
    tables["totals"] = {
        name: _row([e.months for e in totals], months, by_rule) for name, months in found.items()
    }

    for title, published in PUBLISHED_S.items():
        for name, s in published.items():
            tables[title][name]["published S"] = s
    return tables


def _as_totals(cases: Cases) -> list[LabelledCase]:
    """Each case as one charge, whose story is the whole and whose term is the total."""
    return [
        replace(c, case=BlindCase(replace(c.case.facts, headed=()), c.case.charges[:1]), terms=(c.total,))
        for c in cases
    ]


def _row(terms: list[int], months: list[int], reference: list[int]) -> Figures:
    low, high = advantage(terms, months, reference)
    return accuracy(terms, months) | {"over DGN low": low, "over DGN high": high}
