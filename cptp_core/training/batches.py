"""Examples, and their way into padded batches."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from cptp_core.checker.inputs import Inputs
from cptp_core.checker.vocabulary import SPECIAL, Words
from cptp_core.training.networks import Batch, Targets
from cptp_core.training.recipe import Recipe

_LONGEST_JOINED = 120
_UNKNOWN_CHARGE = 0.02  # of the examples, so that the vector for an unknown charge is trained too


@dataclass(frozen=True, slots=True)
class Example:
    """One charge of one defendant."""

    words: Words
    charge: int
    inputs: tuple[Inputs, ...]  # without the judgment's date, then with it where it is known
    months: int
    probation: bool | None
    alone: bool  # the case has no other charge


@dataclass(frozen=True, slots=True)
class _Row:
    ids: NDArray[np.int64]
    values: NDArray[np.float32]
    foreign: NDArray[np.bool_]
    charge: int
    inputs: Inputs
    example: Example


def training_batches(examples: Sequence[Example], recipe: Recipe, seed: str) -> list[tuple[Batch, Targets]]:
    """One epoch, in batches of like length."""
    chance = random.Random(seed)
    noise = np.random.default_rng(chance.getrandbits(32))
    stories = [example for example in examples if example.alone]
    rows = []
    for example in examples:
        ids, values = _shortened(example.words, recipe.longest)
        foreign = np.zeros(len(ids), dtype=bool)
        if stories and chance.random() < recipe.joined:
            other = chance.choice(stories)
            if example.alone and other.charge != example.charge:
                more = _shortened(other.words, _LONGEST_JOINED)
                parts = [(ids, values, foreign), (*more, np.ones(len(more[0]), dtype=bool))]
                chance.shuffle(parts)
                ids, values, foreign = map(np.concatenate, zip(*parts, strict=True))
        kept = (noise.random(len(ids)) >= recipe.word_dropout) | (ids < len(SPECIAL))
        kept[-1] = True
        charge = 0 if chance.random() < _UNKNOWN_CHARGE else example.charge
        rows.append(
            _Row(ids[kept], values[kept], foreign[kept], charge, chance.choice(example.inputs), example)
        )
    rows.sort(key=lambda row: len(row.ids) * chance.uniform(0.9, 1.1))
    batches = [_stack(rows[start : start + recipe.batch]) for start in range(0, len(rows), recipe.batch)]
    chance.shuffle(batches)
    return batches


def scoring_batches(examples: Sequence[Example], longest: int) -> Iterator[tuple[list[int], Batch]]:
    """Each batch with the positions of its examples."""
    order = sorted(range(len(examples)), key=lambda position: len(examples[position].words.ids))
    for start in range(0, len(order), 32):
        positions, rows = order[start : start + 32], []
        for example in (examples[position] for position in positions):
            ids, values = _shortened(example.words, longest)
            rows.append(_Row(ids, values, ids < 0, example.charge, example.inputs[0], example))
        yield positions, _stack(rows)[0]


def _shortened(words: Words, longest: int) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """The start tells the story, and the end its outcome. With no words wanted, the last pause is left."""
    kept = np.arange(len(words.ids))
    if len(kept) > longest:
        kept = np.concatenate([kept[: longest - longest // 4], kept[-max(longest // 4, 1) :]])
    return words.ids[kept], words.values[kept]


def _stack(rows: Sequence[_Row]) -> tuple[Batch, Targets]:
    def padded(arrays: list[NDArray]) -> torch.Tensor:
        return torch.nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, arrays)), batch_first=True)

    inputs = (torch.from_numpy(np.stack(field)) for field in zip(*(row.inputs for row in rows), strict=True))
    batch = Batch(
        padded([row.ids for row in rows]),
        padded([row.values for row in rows]),
        torch.tensor([row.charge for row in rows]),
        *inputs,
    )
    targets = Targets(
        torch.tensor([float(row.example.months) for row in rows]),
        torch.tensor(
            [-1.0 if row.example.probation is None else float(row.example.probation) for row in rows]
        ),
        padded([row.foreign for row in rows]),
    )
    return batch, targets
