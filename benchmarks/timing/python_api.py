"""Calls of `cptp_core.api` in a process that has made one before, as in a notebook."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from cptp_core import api
from cptp_core.files.isolation import stop_workers
from cptp_core.paths import RESOURCES
from timing.clock import Timing, step
from timing.inputs import Inputs, count_in, records_in

ONCE = 15_000  # characters of facts, enough that the fixed costs flatter no ratio


def measure(inputs: Inputs) -> list[Timing]:
    return list(_timings(inputs))


def scaling(inputs: Inputs) -> dict[str, tuple[float, float]]:
    """Seconds for a typical judgment with its facts repeated, and then ten times as often."""
    judgment = api.read(inputs.judgments()["typical"])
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
    _review(RESOURCES / "samples")
    for format, files in inputs.to_read().items():
        _read(next(iter(files.values())))  # loads the format's library
        for given, path in files.items():
            yield f"Read {format}", given, step(_read, path)
    for given, path in inputs.scans().items():
        yield "Read a scan", given, step(_read, path)
    stop_workers()  # or the scans' models would count in what follows
    for feature, painted in (("Predict", False), ("Highlights", True)):
        for given, path in inputs.cases().items():
            yield feature, given, step(_predict, records_in(path), painted)
    for given, path in inputs.to_review().items():
        yield "Review", given, step(_review, path)


def _read(path: Path) -> None:
    read = sum(isinstance(one, api.Document) for one in api.documents(path))
    assert read > count_in(path) / 2, path


def _review(path: Path) -> None:
    reviewed = 0
    for document in api.documents(path):
        with suppress(api.CptpError):  # not every document has a sentence
            reviewed += bool(api.review(document))
    assert reviewed > count_in(path) / 2, path


def _predict(cases: list[dict], painted: bool) -> None:
    for case in cases:
        names = [charge["name"] for charge in case["charges"]]
        prediction = api.predict(
            case["facts"], names, defendant=case["defendant"], reasoning=case["reasoning"]
        )
        _ = [charge.painting for charge in prediction.charges if painted]
