"""From examples to a model folder."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from cptp_core.precedents.catchphrases.candidates import Floats, Keys
from cptp_core.precedents.catchphrases.features import Lexicon, LookUp, features, paper_features
from cptp_core.precedents.languages import GRAMMARS, TextLanguage
from cptp_core.training.catchphrases.corpus import Example, count, gather, worth_keeping
from cptp_core.training.catchphrases.networks import Committee, export, fit_paper, fit_ranker

# Chosen on parts of the training sets: `cptp train phrases --hold-out`.
_EPOCHS = {TextLanguage.ENGLISH: 8, TextLanguage.CHINESE: 5}
_MEMBERS = {TextLanguage.ENGLISH: 5, TextLanguage.CHINESE: 1}  # Chinese is run at every search


def fit(examples: Sequence[Example], language: TextLanguage, folder: Path) -> None:
    whole = count(examples, GRAMMARS[language])
    kept = worth_keeping(whole.counts)
    lexicon = Lexicon(whole.keys[kept], whole.counts[kept])
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / f"{language}-lexicon.npz", keys=lexicon.keys, counts=lexicon.counts)

    neighbours = gather(examples)
    np.savez_compressed(folder / f"{language}-neighbours.npz", **asdict(neighbours))

    documents = [
        (features(example.candidates, _without(example, whole, language), neighbours, number), example.labels)
        for number, example in enumerate(examples)
    ]
    members = [fit_ranker(documents, _EPOCHS[language], seed) for seed in range(_MEMBERS[language])]
    export(Committee(members).eval(), documents[0][0], folder / f"{language}-ranker.onnx")
    if language is TextLanguage.ENGLISH:
        rows = np.concatenate([paper_features(example.candidates, lexicon.look_up) for example in examples])
        export(fit_paper(rows), rows[:2], folder / f"{language}-paper.onnx")


def _without(example: Example, lexicon: Lexicon, language: TextLanguage) -> LookUp:
    """The lexicon less the example's own counts, which would give its labels away."""
    own = count([example], GRAMMARS[language])

    def look_up(keys: Keys) -> Floats:
        counts = (lexicon.look_up(keys) - own.look_up(keys)).clip(0)
        return counts * worth_keeping(counts)[..., None]

    return look_up
