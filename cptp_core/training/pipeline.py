"""From labelled cases to a model folder."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch

from cptp_core.checker.card import Card, Experience
from cptp_core.checker.vocabulary import Vocabulary
from cptp_core.errors import CptpError
from cptp_core.training.batches import Example, scoring_batches
from cptp_core.training.calibration import calibrate
from cptp_core.training.corpus import LabelledCase
from cptp_core.training.examples import examples_of, experience_of
from cptp_core.training.export import export
from cptp_core.training.fit import Report, fit
from cptp_core.training.networks import Network, build
from cptp_core.training.recipe import Recipe
from cptp_core.training.vectors import count_vocabulary, word_vectors


@dataclass(frozen=True, slots=True)
class Material:
    """What every network of one run is trained on."""

    vocabulary: Vocabulary
    charges: dict[str, Experience]
    train: list[Example]
    valid: list[Example]

    @classmethod
    def of(cls, train: Sequence[LabelledCase], valid: Sequence[LabelledCase]) -> "Material":
        vocabulary, charges = count_vocabulary(case.case.facts for case in train), experience_of(train)
        material = cls(
            vocabulary, charges, *(examples_of(s, vocabulary, list(charges)) for s in (train, valid))
        )
        if not material.train or not material.valid:
            raise CptpError("training.no-terms")
        return material

    def fingerprint(self, recipe: Recipe) -> str:
        """Names the checkpoints, so that a run never resumes from another recipe's or other data's."""
        digest = hashlib.sha256(repr((recipe, self.vocabulary.words, list(self.charges))).encode())
        for example in self.train:
            for array in (example.words.ids, example.words.values, *example.inputs[-1]):
                digest.update(array.tobytes())
            digest.update(repr((example.charge, example.months, example.probation)).encode())
        return digest.hexdigest()[:10]


def train(
    cases: Sequence[LabelledCase],
    held_out: Sequence[LabelledCase],
    recipe: Recipe,
    folder: Path,
    report: Report,
) -> Card:
    """Checkpoints stay in the folder until the model is whole, so the same call resumes a stopped run."""
    material = Material.of(cases, held_out)
    report(f"{len(material.train)} charges to learn from, {len(material.vocabulary.words)} words")
    members = fit_members(material, recipe, folder / "checkpoints", report)
    return write_model(members, material, held_out, folder)


def fit_members(material: Material, recipe: Recipe, checkpoints: Path, report: Report) -> list[Network]:
    checkpoints = checkpoints / material.fingerprint(recipe)
    checkpoints.mkdir(parents=True, exist_ok=True)
    words, members = len(material.vocabulary.words), []
    torch.manual_seed(recipe.seed)
    vectors = (
        word_vectors([e.words for e in material.train], words, recipe.width) if recipe.pretrained else None
    )
    for seed in range(recipe.seed, recipe.seed + recipe.members):
        torch.manual_seed(seed)
        network = build(recipe, words, len(material.charges) + 1)
        if vectors is not None:
            network.words.weight.data.copy_(vectors)
        for name, stage in _stages(recipe).items():
            fit(
                network,
                stage,
                material.train,
                material.valid,
                seed,
                checkpoints / f"{name}-{seed}.pt",
                report,
            )
        members.append(network)
    return members


def _stages(recipe: Recipe) -> dict[str, Recipe]:
    head = replace(recipe, epochs=recipe.wordless_epochs, longest=0, joined=0, batch=2 * recipe.batch)
    return {"head": head, "network": recipe}


def write_model(
    members: list[Network], material: Material, held_out: Sequence[LabelledCase], folder: Path
) -> Card:
    recipe = members[0].recipe
    export(members, next(scoring_batches(material.valid, recipe.longest))[1], folder / "network.onnx")
    material.vocabulary.save(folder / "vocabulary.txt")
    knows_probation = recipe.head == "terms" and any(example.probation for example in material.train)
    Card("uncalibrated", material.charges, asdict(recipe), knows_probation=knows_probation).save(folder)
    calibrate(folder, held_out)
    shutil.rmtree(folder / "checkpoints", ignore_errors=True)
    return Card.load(folder)
