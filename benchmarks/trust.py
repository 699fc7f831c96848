"""Is the checker blind, monotone, and truthful in what it highlights?

Usage: python benchmarks/trust.py DATA [SPLIT] [CASES]
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from rewrites import DIRECTIONS, NAMES, UNSEEN

from cptp_core.api import CptpError, predict, review
from cptp_core.checker.estimate import Estimate
from cptp_core.checker.inputs import inputs_of
from cptp_core.checker.model import load_checker
from cptp_core.checker.prediction import ChargePrediction
from cptp_core.checker.records import blind_record
from cptp_core.training.corpus import SELECTED_BY_OUTCOME, records

Record = dict[str, Any]
Estimator = Callable[[str, str], list[Estimate | None]]  # of a text and its defendant's name
Subject = tuple[str, str, Estimator]
REASONING = "\n\f"  # stands between a record's facts and its reasoning while they are rewritten
BY_AMOUNT = {
    "盗窃罪",
    "诈骗罪",
    "合同诈骗罪",
    "抢夺罪",
    "职务侵占罪",
    "贪污罪",
    "受贿罪",
    "走私、贩卖、运输、制造毒品罪",
}


def from_record(record: Record) -> Subject:
    def estimator(text: str, name: str) -> list[Estimate | None]:
        facts, _, reasoning = text.partition(REASONING)
        charges = [charge["name"] for charge in record["charges"]]
        found = predict(facts, charges, defendant=name or None, reasoning=reasoning or None)
        return [Estimate(charge.months, charge.low, charge.high) for charge in found.charges]

    text = record["facts"] + (REASONING + record["reasoning"] if record["reasoning"] else "")
    return text, record["defendant"] or "", estimator


def from_judgments(rows: list[Record]) -> Iterator[Subject]:
    def estimator(text: str, name: str) -> list[Estimate | None]:
        try:
            charges = review(text).sentences[0].charges
        except CptpError:  # a rewrite that spoils the reading has changed the answer
            return []
        return [charge.comparison and charge.comparison.estimate for charge in charges]

    for row in rows:
        try:
            first = review(row["text"]).sentences[0]
        except CptpError:
            continue
        if all(charge.comparison for charge in first.charges):
            yield row["text"], first.sentence.defendant, estimator


def blindness(
    subjects: list[Subject], report: Callable[..., None] = lambda *_: None
) -> dict[str, tuple[int, int]]:
    """For each rewrite: the cases that kept the figure and its interval, and the cases that it changed."""
    kept, tried, chance = Counter[str](), Counter[str](), random.Random(0)
    for text, name, estimator in subjects:
        before, other = estimator(text, name), chance.choice(NAMES)
        variants = {rewrite.__name__: (rewrite(text, name, chance), name) for rewrite in UNSEEN}
        if len(name) > 1 and not any(name + more in text for more in "某甲乙丙丁123"):
            variants["name"] = text.replace(name, other), other
        for kind, variant in variants.items():
            if variant[0] != text:
                same = estimator(*variant) == before
                tried[kind] += 1
                kept[kind] += same
                if not same:
                    report(kind, (text, name), variant)
    return {kind: (kept[kind], tried[kind]) for kind in tried}


def monotony(
    cases: list[Record], report: Callable[..., None] = lambda *_: None
) -> dict[str, tuple[int, int]]:
    """For each rewrite: the cases that did not move the wrong way, and the cases that it changed."""
    kept, tried, chance = Counter[str](), Counter[str](), random.Random(0)
    for record in cases:
        text, name, estimator = from_record(record)
        before = estimator(text, name)
        for rewrite, direction in DIRECTIONS.items():
            changed = rewrite(text, name, chance)
            by_amount = {charge["name"] for charge in record["charges"]} <= BY_AMOUNT
            if changed != text and (by_amount or rewrite.__name__ != "larger_amount"):
                pairs = zip(before, estimator(changed, name), strict=True)
                right = all(direction * (new.months - old.months) >= 0 for old, new in pairs if old and new)
                tried[rewrite.__name__] += 1
                kept[rewrite.__name__] += right
                if not right:
                    report(rewrite.__name__, (text, name), (changed, name))
    return {kind: (kept[kind], tried[kind]) for kind in tried}


def own_story_share(cases: list[Record]) -> float:
    """In pairs of cases joined into one, the share of weight per character on a charge's own story."""
    alone = [case for case in cases if len(case["charges"]) == 1 and len(case["facts"]) < 2000]
    shares = []
    for first, second in zip(alone[::2], alone[1::2], strict=False):
        charges = [case["charges"][0]["name"] for case in (first, second)]
        if charges[0] == charges[1]:
            continue
        joined, seam = f"{first['facts']}\n{second['facts']}", len(first["facts"])
        for own, charge in enumerate(predict(joined, charges).charges):
            painted, painting = np.zeros(len(joined)), charge.painting
            for (start, end), weight in zip(painting.words, painting.weights, strict=True):
                painted[start:end] = weight
            density = painted[:seam].mean(), painted[seam:].mean()
            shares.append(density[own] / max(sum(density), 1e-9))
    return 100 * float(np.mean(shares))


def masking_ratio(cases: list[Record]) -> dict[str, float]:
    """How much further the estimate moves without the top tenth of the words than without a random tenth."""
    chance = np.random.default_rng(0)
    moves: dict[str, list[list[float]]] = {"painted words, from the text": [], "gates, from the network": []}
    for record in cases:
        charge = _predict(record, record["facts"])
        painting, words = charge.painting, len(charge.painting.words)
        if words < 10:
            continue
        measures = (painting.weights, _masked_in_text), (np.prod(painting.layers, 0), _masked_in_network)
        for found, (weights, masked) in zip(moves.values(), measures, strict=True):
            orders = (
                np.argsort(-np.array(weights), kind="stable"),
                *(chance.permutation(words) for _ in "123"),
            )
            months = [masked(record, charge, order[: words // 10]) for order in orders]
            found.append(np.abs(np.log1p(months) - np.log1p(charge.months)).tolist())
    means = {name: np.mean(found, 0) for name, found in moves.items()}
    return {name: round(float(mean[0] / mean[1:].mean()), 2) for name, mean in means.items()}


def _predict(record: Record, facts: str) -> ChargePrediction:
    names = [charge["name"] for charge in record["charges"]]
    return predict(facts, names, defendant=record["defendant"], reasoning=record["reasoning"]).charges[0]


def _masked_in_text(record: Record, charge: ChargePrediction, hidden: np.ndarray) -> int:
    characters = np.array(list(record["facts"]))
    for start, end in np.array(charge.painting.words)[hidden]:
        characters[start:end] = "□"
    return _predict(record, "".join(characters)).months


def _masked_in_network(record: Record, charge: ChargePrediction, hidden: np.ndarray) -> int:
    """The amounts and circumstances that pass no gate stay as they were."""
    words, period = charge.words, blind_record(record).facts.period
    gone = np.flatnonzero(words.visible)[hidden]
    words = replace(words, ids=np.delete(words.ids, gone), values=np.delete(words.values, gone))
    checker, inputs = load_checker(""), inputs_of(charge.name, charge.profile, period)
    return checker.estimate(checker.answer(words, charge.name, inputs), charge.name).months


def sample(data: Path, folder: str, split: str, size: int) -> list[Record]:
    rows = [row for row in records(data / folder, split) if row["source"] not in SELECTED_BY_OUTCOME]
    return random.Random(0).sample(rows, min(size, len(rows)))


def main(data: str, split: str = "test", size: str = "500") -> None:
    cases, judgments = (sample(Path(data), folder, split, int(size)) for folder in ("cases", "judgments"))
    for title, counts in {
        "Unchanged, records": blindness(list(map(from_record, cases))),
        "Unchanged, whole judgments": blindness(list(from_judgments(judgments))),
        "Never the wrong way": monotony(cases),
    }.items():
        print(title)
        for kind, (kept, tried) in counts.items():
            print(f"  {kind:<16}{kept:>5} of {tried:<5}{kept / tried:7.1%}")
    print(f"Weight on the charge's own story: {own_story_share(cases):.1f}%")
    print(f"Top tenth against a random tenth, words removed: {masking_ratio(cases)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
