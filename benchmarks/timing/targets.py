"""The ratios that the product aims for, each side timed in the same run."""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import window_speed
from docket_speed import import_cost

from timing.clock import CPTP, apart, say_seconds, whole_process
from timing.inputs import Inputs, count_in

PLAIN = [sys.executable, Path(__file__).with_name("plain_dgn.py")]
ROUNDS = 5


@dataclass(frozen=True)
class Target:
    work: str
    baseline: str
    ours: float
    theirs: float
    faster: float = 0  # by at least this
    at_most: float = 0  # or else: this many times the baseline
    shown: Callable[[float], str] = say_seconds

    @property
    def ratio(self) -> str:
        return f"{self.theirs / self.ours:.2f}× faster" if self.faster else f"{self.ours / self.theirs:.2f}×"

    @property
    def aim(self) -> str:
        return f"{self.faster}× faster" if self.faster else f"at most {self.at_most}×"

    @property
    def met(self) -> bool:
        return (
            self.theirs >= self.faster * self.ours if self.faster else self.ours <= self.at_most * self.theirs
        )


def measure(inputs: Inputs) -> Iterator[Target]:
    whole_process(*PLAIN, "make", inputs.data / "cases" / "train.jsonl.gz", inputs / "plain.pt")
    yield from _starts(inputs)
    ours, plain = (predict(inputs, "test-split.jsonl") for predict in (_predict, _plain))
    yield Target("`cptp predict`, the test split", "The plain network, in batches", ours, plain, faster=4)
    times = apart("window.switching", inputs)
    for view in ("QTextEdit", "QPlainTextEdit"):
        for what in ("charge", "layer"):
            yield Target(f"Switching {what}", f"Loading a `{view}`", times[what], times[view], at_most=2)
    yield from _docket(inputs)
    for feature, (once, tenfold) in apart("python_api.scaling", inputs).items():
        yield Target(f"`{feature}`, ten times the text", "The text once", tenfold, once, at_most=12)


def _starts(inputs: Inputs) -> Iterator[Target]:
    """The best of some rounds, taken in turn. The first fills the caches of files, bytecode and jieba."""
    judgment, word, pdf = (inputs.judgments(format)["typical"] for format in ("txt", "docx", "pdf"))
    starts: list[Callable[[], float]] = [
        lambda: _predict(inputs, "typical.jsonl"),
        lambda: _plain(inputs, "typical.jsonl"),
        lambda: window_speed.launch_empty().wall,
        lambda: window_speed.launch_to_painted_review(judgment).wall,
        lambda: window_speed.launch_to_text(judgment).wall,
        lambda: window_speed.launch_to_text(word).wall,
        lambda: window_speed.launch_to_text(pdf).wall,
    ]
    rounds = [[start() for start in starts] for _ in range(max(ROUNDS // inputs.shrink, 1))]
    ours, plain, empty, painted, *texts = map(min, zip(*rounds, strict=True))
    yield Target("`cptp predict`, one case, from cold", "The plain network", ours, plain, faster=3)
    for format, text in zip(("GB18030 text", "Word", "PDF"), texts, strict=True):
        yield Target(f"Launch to the text: {format}", "An empty PySide6 window", text, empty, at_most=2)
    yield Target("Launch to a painted review", "The plain network, one case", painted, plain, faster=2)


def _docket(inputs: Inputs) -> Iterator[Target]:
    judgments, cores = inputs.data / "judgments" / "test.jsonl.gz", sorted(os.sched_getaffinity(0))
    many = 1000 // inputs.shrink
    tenth, alone, both = (
        import_cost(judgments, *case) for case in ((many // 10, cores), (many, cores[:1]), (many, cores))
    )
    docket, smaller = f"A docket of {many:,}", f"A docket of {many // 10}"
    yield Target(f"{docket} on two cores", "The same on one", both.seconds, alone.seconds, faster=1.7)
    yield Target(docket, smaller, both.seconds, tenth.seconds, at_most=12)
    peaks = both.megabytes[0], tenth.megabytes[0]
    yield Target(f"{docket}: memory", smaller, *peaks, at_most=1.5, shown="{} MB".format)


def _predict(inputs: Inputs, name: str) -> float:
    return whole_process(*CPTP, "predict", inputs / name, "--json", lines=count_in(inputs / name)).seconds


def _plain(inputs: Inputs, name: str) -> float:
    return whole_process(
        *PLAIN, "predict", inputs / name, inputs / "plain.pt", lines=count_in(inputs / name)
    ).seconds
