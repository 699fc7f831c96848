"""The figures of the catchphrase and precedent tasks. Nothing here needs torch."""

from collections.abc import Iterable, Sequence, Set
from itertools import islice
from pathlib import Path

import numpy as np

from cptp_core.precedents.catchphrases.features import paper_features
from cptp_core.precedents.catchphrases.model import load_model, load_network
from cptp_core.precedents.languages import TextLanguage
from cptp_core.training.catchphrases.corpus import Example

Figures = dict[str, float]
PUBLISHED = {
    "R-precision": 0.026,
    "P@10": 0.025,
    "P@20": 0.021,
    "R@100": 0.087,
    "MAP": 0.062,
    "recall": 0.161,
}


def ranking_figures(ranking: Sequence[str], relevant: Set[str]) -> Figures:
    """Average precision covers the whole ranking and divides by the number of relevant items."""
    ranks = np.flatnonzero([item in relevant for item in ranking]) + 1
    return {
        "R-precision": (ranks <= len(relevant)).sum() / len(relevant),
        "P@10": (ranks <= 10).sum() / 10,
        "P@20": (ranks <= 20).sum() / 20,
        "R@100": (ranks <= 100).sum() / len(relevant),
        "MAP": (np.arange(1, len(ranks) + 1) / ranks).sum() / len(relevant),
        "recall": len(ranks) / len(relevant),
    }


def mean(rows: Iterable[Figures]) -> Figures:
    table = list(rows)
    means = {name: round(float(np.mean([row[name] for row in table])), 3) for name in table[0]}
    return means | {"n": len(table)}


def score_english(examples: Sequence[Example], folder: Path) -> dict[str, Figures]:
    model = load_model(TextLanguage.ENGLISH, folder)
    paper = load_network(folder / "en-paper.onnx")

    def by_paper(example: Example) -> Figures:
        odds = paper(paper_features(example.candidates, model.lexicon.look_up))
        valid = [example.candidates.phrases[row] for row in np.argsort(-odds) if odds[row] > 0]
        return ranking_figures(valid, example.phrases)

    def by_ranker(example: Example) -> Figures:
        ranking = [example.candidates.phrases[row] for row, _ in model.rank(example.candidates)]
        return ranking_figures(ranking, example.phrases)

    return {
        "IRLeD, the paper as published": PUBLISHED,
        "IRLeD, the paper as implemented": mean(map(by_paper, examples)),
        "IRLeD, the ranker": mean(map(by_ranker, examples)),
    }


def score_chinese(examples: Sequence[Example], folder: Path) -> dict[str, Figures]:
    model = load_model(TextLanguage.CHINESE, folder)

    def f1(example: Example) -> Figures:
        five = {example.candidates.phrases[row] for row, _ in islice(model.rank(example.candidates), 5)}
        return {"F1@5": 2 * len(five & example.phrases) / (len(five) + len(example.phrases))}

    return {
        "Reference cases, published keywords": mean(f1(e) for e in examples if e.published),
        "Reference cases, joined lines cut by rule": mean(f1(e) for e in examples if not e.published),
    }


SCORERS = {TextLanguage.ENGLISH: score_english, TextLanguage.CHINESE: score_chinese}
