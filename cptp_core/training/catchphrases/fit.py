"""From examples to a model folder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cptp_core.precedents.catchphrases.candidates import Floats, Keys
from cptp_core.precedents.catchphrases.features import Lexicon, features, paper_features
from cptp_core.precedents.languages import GRAMMARS, TextLanguage
from cptp_core.training.catchphrases.corpus import Example, count, worth_keeping
from cptp_core.training.catchphrases.networks import export, fit_paper, fit_ranker

# Chosen on parts of the training sets: `cptp train catchphrases --hold-out`.
_EPOCHS = {TextLanguage.ENGLISH: 8, TextLanguage.CHINESE: 5}


def fit(examples: Sequence[Example], language: TextLanguage, folder: Path) -> None:
    whole = count(examples, GRAMMARS[language])
    kept = worth_keeping(whole.counts)
    lexicon = Lexicon(whole.keys[kept], whole.counts[kept])
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / f"{language}-lexicon.npz", keys=lexicon.keys, counts=lexicon.counts)

    documents = [(_as_if_new(example, whole, language), example.labels) for example in examples]
    export(fit_ranker(documents, _EPOCHS[language]), documents[0][0], folder / f"{language}-ranker.onnx")
    if language is TextLanguage.ENGLISH:
        rows = np.concatenate([paper_features(example.candidates, lexicon.look_up) for example in examples])
        export(fit_paper(rows), rows[:2], folder / f"{language}-paper.onnx")


def _as_if_new(example: Example, lexicon: Lexicon, language: TextLanguage) -> Floats:
    """Its features without its own counts, which would give its labels away."""
    own = count([example], GRAMMARS[language])

    def look_up(keys: Keys) -> Floats:
        counts = (lexicon.look_up(keys) - own.look_up(keys)).clip(0)
        return counts * worth_keeping(counts)[..., None]

    return features(example.candidates, look_up)
