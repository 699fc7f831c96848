"""Trains a model further, on a court's own cases."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

import torch

from cptp_core.checker.card import Experience
from cptp_core.checker.model import Checker
from cptp_core.training.corpus import LabelledCase
from cptp_core.training.examples import examples_of, experience_of
from cptp_core.training.export import exported_weights
from cptp_core.training.fit import fit
from cptp_core.training.networks import build
from cptp_core.training.pipeline import Material, write_model
from cptp_core.training.recipe import Recipe

EPOCHS, RATE = 3, 5e-4  # gentle, so that charges the court seldom tries are not forgotten


def fine_tune(
    base: Path,
    train: Sequence[LabelledCase],
    held_out: Sequence[LabelledCase],
    folder: Path,
    progress: Callable[[int], None],
) -> None:
    """Tells its progress as a percentage."""
    checker = Checker(base)
    recipe = replace(Recipe(**checker.card.recipe), epochs=EPOCHS, rate=RATE)
    charges = dict(checker.card.charges)
    for name, new in experience_of(train).items():
        charges[name] = _together(charges[name], new) if name in charges else new
    examples = (examples_of(cases, checker.vocabulary, list(charges)) for cases in (train, held_out))
    material = Material(checker.vocabulary, charges, *examples)

    (folder / "checkpoints").mkdir(parents=True)
    members, epochs_done = [], count(1)

    def report(_: str) -> None:
        progress(100 * next(epochs_done) // (EPOCHS * recipe.members + 1))  # and then it is calibrated

    for seed, weights in enumerate(exported_weights(base / "network.onnx")):
        network = build(recipe, len(checker.vocabulary.words), len(charges) + 1)
        with torch.no_grad():
            for name, parameter in network.named_parameters():
                known = weights[name]
                parameter[len(known) :] = known[0]  # a new charge starts as the unknown one
                parameter[: len(known)] = known
        fit(
            network,
            recipe,
            material.train,
            material.valid,
            seed,
            folder / "checkpoints" / f"network-{seed}.pt",
            report,
        )
        members.append(network)
    write_model(members, material, held_out, folder)


def _together(old: Experience, new: Experience) -> Experience:
    largest = {m: max(old.largest.get(m, 0), new.largest.get(m, 0)) for m in old.largest | new.largest}
    return Experience(old.cases + new.cases, dict(Counter(old.periods) + Counter(new.periods)), largest)
