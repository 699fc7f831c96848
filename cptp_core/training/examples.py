"""From labelled cases to what a network is trained on, and what the model's card says of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cptp_core.checker.card import Experience
from cptp_core.checker.inputs import MEASURES, Period, inputs_of, law_of, magnitude
from cptp_core.checker.vocabulary import Vocabulary
from cptp_core.training.batches import Example
from cptp_core.training.corpus import LabelledCase


def examples_of(
    cases: Iterable[LabelledCase], vocabulary: Vocabulary, charges: Sequence[str]
) -> list[Example]:
    """One for each charge whose own term is known."""
    numbers = {name: number for number, name in enumerate(charges, 1)}
    examples = []
    for labelled in cases:
        alone = len(labelled.terms) == 1
        for (name, profile), months in zip(labelled.case.charges, labelled.terms, strict=True):
            if months:
                words = vocabulary.encode(labelled.case.facts.for_charge(name))
                inputs = tuple(inputs_of(name, profile, period) for period in _periods(labelled))
                probation = labelled.probation if alone else None
                examples.append(Example(words, numbers.get(name, 0), inputs, months, probation, alone))
    return examples


def experience_of(cases: Iterable[LabelledCase]) -> dict[str, Experience]:
    """Commonest charge first."""
    periods: dict[str, Counter[str]] = defaultdict(Counter)
    amounts: dict[tuple[str, str], list[float]] = defaultdict(list)
    for labelled in cases:
        for (name, profile), months in zip(labelled.case.charges, labelled.terms, strict=True):
            if months:
                periods[name][law_of(name, _periods(labelled)[-1].earliest)] += 1
                for measure in profile.amounts:
                    amounts[name, measure].append(magnitude(profile, measure))

    def experience(name: str) -> Experience:
        cases = periods[name].total()
        usual = [measure for measure in MEASURES if len(amounts[name, measure]) > cases / 4]
        # To two digits, so that no real case can be recognised by its amount.
        largest = {str(measure): float(f"{max(amounts[name, measure]):.2g}") for measure in usual}
        return Experience(cases, dict(periods[name]), largest)

    return {
        name: experience(name) for name in sorted(periods, key=lambda name: (-periods[name].total(), name))
    }


def _periods(labelled: LabelledCase) -> list[Period]:
    period = labelled.case.facts.period
    return [period, replace(period, decided=labelled.decided)] if labelled.decided else [period]
