"""Each command as a whole process, start-up included."""

from collections.abc import Iterator
from pathlib import Path

from timing.clock import CPTP, Cost, Timing, whole_process
from timing.inputs import FORMATS, SIZES, TRAINING, Inputs


def measure(inputs: Inputs) -> Iterator[Timing]:
    def rows(*arguments: object, given: Path) -> Cost:
        lines = inputs.count(given.name) if given.suffix == ".jsonl" else 1
        return whole_process(*CPTP, *arguments, given, "--json", lines=lines)

    many, collection = f"{inputs.batch} judgments", inputs / "judgments.jsonl"
    judgments = {size: inputs.judgment(size) for size in SIZES}
    handful = {"5 judgments": inputs / "handful.jsonl"}
    cases = {size: inputs / f"{size}.jsonl" for size in SIZES} | {
        f"{inputs.batch} cases": inputs / "cases.jsonl"
    }
    (reports := inputs / "reports").mkdir()

    for format in FORMATS:
        for size in SIZES:
            yield f"Read {format}", size, rows("read", given=inputs.judgment(size, format))
    for feature, arguments, files in [
        (
            "Review",
            ["review"],
            judgments | {"longest": inputs / "longest.jsonl"} | handful | {many: collection},
        ),
        ("Predict", ["predict"], cases),
        ("Highlights", ["predict", "--highlights"], cases),
        ("Catchphrases", ["phrases"], judgments | {many: collection}),
        ("Import to the library", ["library", "add"], handful | {many: collection}),
        ("Similar cases", ["similar"], judgments),
        ("Import to the docket", ["docket", "add"], handful | {many: collection}),
        ("Word report", ["report", "files", "--to", reports], judgments),
        ("PDF report", ["report", "files", "--to", reports, "--format", "pdf"], judgments),
        ("Save to the log", ["review", "--save"], judgments),
    ]:
        for name, path in files.items():
            yield feature, name, rows(*arguments, given=path)
    for size, path in judgments.items():
        yield "Record a decision", size, whole_process(*CPTP, "log", "decide", path.name, "agree")
    for feature, *arguments in [
        ("List the docket", "docket", "list"),
        ("List the log", "log", "list"),
        ("Verify the log", "log", "verify"),
        ("Docket as a spreadsheet", "report", "docket", reports / "docket.xlsx"),
    ]:
        yield feature, many, whole_process(*CPTP, *arguments)
    for count in TRAINING:
        folders = inputs / f"training-{count}", "--out", inputs / f"model-{count}"
        cost = whole_process(*CPTP, "train", "checker", *folders, "--members", 1, "--epochs", 1)
        yield "Train one member, one epoch", f"{count:,} cases", cost
