"""Each command as a whole process, start-up included."""

from collections.abc import Iterator
from pathlib import Path

from timing.clock import CPTP, Cost, Timing, whole_process
from timing.inputs import LIBRARY, LIBRARY_WORDS, TRAINING, Inputs, count_in


def measure(inputs: Inputs) -> Iterator[Timing]:
    (reports := inputs / "reports").mkdir()
    judgments, collections = inputs.judgments(), inputs.collections()
    for format, files in inputs.to_read().items():
        yield from _each(f"Read {format}", files, "read")
    yield from _each("Read a scan", inputs.scans(), "read")
    yield from _each("Review", inputs.to_review(), "review")
    yield from _each("Predict", inputs.cases(), "predict")
    yield from _each("Highlights", inputs.cases(), "predict", "--highlights")
    yield from _each("Catchphrases", judgments | collections, "phrases")
    for given, path in collections.items():
        yield "Import to the library", given, _rows(path, "library", "add")
        yield "Search the library", given, _cptp("library", "search", *LIBRARY_WORDS.split())
        yield "Import to the docket", given, _rows(path, "docket", "add")
        yield "List the docket", given, _cptp("docket", "list")
        yield "List the log", given, _cptp("log", "list")
        yield "Verify the log", given, _cptp("log", "verify")
        yield "Docket as a spreadsheet", given, _cptp("report", "docket", reports / f"{given}.xlsx")
    yield from _each("Similar cases", judgments, "similar")
    yield from _each("Word report", judgments, "report", "files", "--to", reports)
    yield from _each("PDF report", judgments, "report", "files", "--to", reports, "--format", "pdf")
    yield from _each("Save to the log", judgments, "review", "--save")
    for size, path in judgments.items():
        yield "Record a decision", size, _cptp("log", "decide", path.name, "agree")
    for count in TRAINING:
        folders = inputs / f"training-{count}", "--out", inputs / f"model-{count}"
        cost = _cptp("train", "checker", *folders, "--members", 1, "--epochs", 1)
        yield "Train one member, one epoch", f"{count:,} cases", cost
    _rows(inputs / "library.jsonl", "library", "add")
    for method in ("recalibrate", "fine-tune"):
        yield method.capitalize(), f"{LIBRARY} judgments", _cptp("model", method)


def _each(feature: str, files: dict[str, Path], *arguments: object) -> Iterator[Timing]:
    return ((feature, given, _rows(path, *arguments)) for given, path in files.items())


def _rows(path: Path, *arguments: object) -> Cost:
    return whole_process(*CPTP, *arguments, path, "--json", lines=count_in(path))


def _cptp(*arguments: object) -> Cost:
    return whole_process(*CPTP, *arguments)
