"""Calls of `cptp_core.api` in a process that has made one before, as in a notebook."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress

from cptp_core import api
from cptp_core.paths import RESOURCES
from timing.clock import Timing, step
from timing.inputs import FORMATS, SIZES, Inputs

ONCE = 15_000  # characters of facts, enough that the fixed costs flatter no ratio


def run(inputs: Inputs) -> list[Timing]:
    return list(_timings(inputs))


def scaling(inputs: Inputs) -> dict[str, tuple[float, float]]:
    """Seconds for a typical judgment with its facts repeated, and then ten times as often."""
    judgment = api.read(inputs.judgment("typical"))
    text, facts, charge = judgment.text, judgment.sections.facts, judgment.sentences[0].charges[0].written
    story = facts.of(text) * (ONCE // len(facts.of(text)) + 1)

    def best(call: Callable[[str], object], told: str) -> float:
        return min(step(call, told + " " * turn).seconds for turn in range(3))  # no cache holds a new text

    calls: dict[str, Callable[[str], object]] = {
        "review": lambda told: api.review(text[: facts.start] + told + text[facts.end :]),
        "predict": lambda told: api.predict(told, charge),
    }
    return {name: (best(call, story), best(call, story * 10)) for name, call in calls.items()}


def _timings(inputs: Inputs) -> Iterator[Timing]:
    for sample in (RESOURCES / "samples").iterdir():
        with suppress(api.CptpError):
            api.review(sample)
    for size in SIZES:
        yield "Review", size, step(api.review, inputs.judgment(size))
    for name in ("handful.jsonl", "judgments.jsonl"):
        yield "Review", f"{inputs.count(name)} judgments", step(_review_all, api.documents(inputs / name))
    for feature, painted in (("Predict", False), ("Highlights", True)):
        for given, name in (*zip(SIZES, SIZES, strict=True), (f"{inputs.batch} cases", "cases")):
            cases = list(map(json.loads, (inputs / f"{name}.jsonl").read_bytes().splitlines()))
            yield feature, given, step(_predict_all, cases, painted)
    for format in FORMATS:
        list(api.documents(inputs.judgment("typical", format)))  # loads the format's library
        for size in SIZES:
            yield f"Read {format}", size, step(list, api.documents(inputs.judgment(size, format)))


def _review_all(documents: Iterator[api.Document | api.Failure]) -> None:
    for document in documents:
        with suppress(api.CptpError):  # not every document has a sentence
            api.review(document)


def _predict_all(cases: list[dict], painted: bool) -> None:
    for case in cases:
        names = [charge["name"] for charge in case["charges"]]
        prediction = api.predict(
            case["facts"], names, defendant=case["defendant"], reasoning=case["reasoning"]
        )
        _ = [charge.painting for charge in prediction.charges if painted]
