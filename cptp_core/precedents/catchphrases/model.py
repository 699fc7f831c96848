"""A language's trained model, and the catchphrases that it finds in a text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from cptp_core.errors import CptpError
from cptp_core.paths import RESOURCES
from cptp_core.precedents.catchphrases.candidates import Candidates, Floats, find_candidates
from cptp_core.precedents.catchphrases.features import Count, Lexicon, features
from cptp_core.precedents.catchphrases.neighbours import Neighbours
from cptp_core.precedents.languages import GRAMMARS, Grammar, TextLanguage
from cptp_core.text.span import Span

SHIPPED = RESOURCES / "catchphrases"
Network = Callable[[Floats], Floats]


@dataclass(frozen=True, slots=True)
class Catchphrase:
    text: str
    score: float  # from 0 to 1
    span: Span  # its first occurrence


@dataclass(frozen=True, slots=True)
class Model:
    grammar: Grammar
    lexicon: Lexicon
    neighbours: Neighbours
    network: Network

    def rank(self, candidates: Candidates) -> Iterator[tuple[int, float]]:
        """Rows and their scores, best first, without names, words of titles, or pieces of a better phrase."""
        if not candidates.phrases:
            return
        odds = self.network(features(candidates, self.lexicon.look_up, self.neighbours))
        scores = np.exp(-np.logaddexp(0, -odds))
        listed = self.lexicon.look_up(candidates.views[:, 0])[:, Count.LISTED] > 0
        taken = ""
        for row in np.argsort(-scores, kind="stable").tolist():
            phrase = candidates.phrases[row]
            if phrase in self.grammar.stock or candidates.titled[row]:
                continue
            if (listed[row] or not candidates.named[row]) and len(phrase) > 1 and phrase not in taken:
                taken += "" if self.grammar.nested else f"{phrase} "
                yield row, float(scores[row])


def catchphrases(
    text: str, top: int = 10, language: TextLanguage = TextLanguage.CHINESE
) -> list[Catchphrase]:
    model = load_model(language)
    body = model.grammar.body(text)
    words = body.of(text)
    candidates = find_candidates(words, model.grammar)
    found = []
    for row, score in islice(model.rank(candidates), top):
        span = Span(
            *(body.start + at for at in model.grammar.locate(words, *candidates.places[row].tolist()))
        )
        found.append(Catchphrase(candidates.phrases[row], round(score, 4), span))
    return found


@cache
def load_model(language: TextLanguage, folder: Path = SHIPPED) -> Model:
    if not (folder / f"{language}-ranker.onnx").is_file():
        raise CptpError("precedents.no-model", path=str(folder))
    with np.load(folder / f"{language}-lexicon.npz") as stored:
        lexicon = Lexicon(stored["keys"], stored["counts"])
    with np.load(folder / f"{language}-neighbours.npz") as stored:
        neighbours = Neighbours(**stored)
    return Model(GRAMMARS[language], lexicon, neighbours, load_network(folder / f"{language}-ranker.onnx"))


def load_network(path: Path) -> Network:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
    return lambda rows: session.run(None, {"features": rows})[0]
