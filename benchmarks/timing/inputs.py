"""The files that are timed: from the test split, but for training's and the longest judgment."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice
from pathlib import Path

SIZES = {"typical": 0.5, "long": 0.99}  # quantiles of length
FORMATS = ("txt", "html", "docx", "doc", "rtf", "pdf", "ofd")
COLLECTIONS = ("csv", "xlsx", "jsonl", "zip")
SCANS = {"a picture of 1 page": "scan.png", "a PDF of 3 pages": "scan.pdf"}
TRAINING = (250, 1000)  # cases
LIBRARY = 500  # judgments: about the fewest that a court's own model can be made from
LIBRARY_WORDS = "盗窃 自首"


@dataclass(frozen=True)
class Inputs:
    """Each method that gives a dictionary gives files by the words that name them in the table."""

    data: Path
    folder: Path
    shrink: int

    @property
    def counts(self) -> tuple[int, int]:
        """Of the judgments in a small collection, and of the judgments or cases in a large one."""
        return 5, max(200 // self.shrink, 6)

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    def rows(self, kind: str, split: str = "test") -> Iterator[dict]:
        with gzip.open(self.data / kind / f"{split}.jsonl.gz") as lines:
            yield from map(json.loads, lines)

    def judgments(self, format: str = "txt") -> dict[str, Path]:
        return {size: self / f"{number}.{format}" for number, size in enumerate(SIZES)}

    def collections(self, format: str = "jsonl") -> dict[str, Path]:
        return {f"{count} judgments": self / f"judgments-{count}.{format}" for count in self.counts}

    def to_review(self) -> dict[str, Path]:
        return self.judgments() | self.collections() | {"longest": self / "longest.jsonl"}

    def to_read(self) -> dict[str, dict[str, Path]]:
        """By format."""
        single = {format: self.judgments(format) for format in FORMATS}
        return single | {format: self.collections(format) for format in COLLECTIONS}

    def scans(self) -> dict[str, Path]:
        return {given: self / name for given, name in SCANS.items()}

    def cases(self) -> dict[str, Path]:
        single = {size: self / f"{size}.jsonl" for size in SIZES}
        return single | {f"{self.counts[1]} cases": self / "cases.jsonl"}


def records_in(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_bytes().splitlines()))


def count_in(path: Path) -> int:
    """How many judgments or cases a file holds. A collection has its twin in JSON Lines."""
    twin = path.with_suffix(".jsonl")
    return twin.read_bytes().count(b"\n") if twin.exists() else 1


def write_all(inputs: Inputs) -> list[tuple[str, str, str]]:
    """Returns their sizes, as a table's rows."""
    (typical, long, longest), (typical_facts, long_facts, *split) = _judgments(inputs), _cases(inputs)
    _scans(inputs)
    return [
        ("Typical: the test split's median", f"{typical:,} characters", f"{typical_facts:,}"),
        ("Long: its 99th percentile", f"{long:,}", f"{long_facts:,}"),
        ("Longest of all splits", f"{longest:,}", ""),
        ("The test split", "", "{:,} cases, {:,} characters".format(*split)),
    ]


def versions(inputs: Inputs) -> str:
    from cptp_core.checker.card import Card
    from cptp_core.checker.model import SHIPPED_MODEL

    libraries = (f"{name} {version(name)}" for name in ("onnxruntime", "torch", "PySide6-Essentials"))
    return f"{', '.join(libraries)}, and the shipped model `{Card.load(SHIPPED_MODEL).version}`"


def _write(path: Path, rows: Iterable[dict]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8")


def _cases(inputs: Inputs) -> list[int]:
    cases = list(inputs.rows("cases"))
    _write(inputs / "test-split.jsonl", split := cases[:: inputs.shrink])
    _write(inputs / "cases.jsonl", cases[: inputs.counts[1]])
    cases.sort(key=lambda case: len(case["facts"]))
    chosen = [cases[int(share * len(cases))] for share in SIZES.values()]
    for size, case in zip(SIZES, chosen, strict=True):
        _write(inputs / f"{size}.jsonl", [case])
    for count in TRAINING:
        _write(inputs / f"training-{count}/train.jsonl", islice(inputs.rows("cases", "train"), count))
        _write(inputs / f"training-{count}/valid.jsonl", islice(inputs.rows("cases", "valid"), 250))
    return [*(len(case["facts"]) for case in chosen), len(split), sum(len(case["facts"]) for case in split)]


def _judgments(inputs: Inputs) -> list[int]:
    from read_formats import WRITERS, save, saved

    from cptp_core.judgment.reader import read_judgment

    judgments, (few, many) = list(inputs.rows("judgments")), inputs.counts
    _write(inputs / "library.jsonl", judgments[:LIBRARY])
    for path, rows in zip(inputs.collections().values(), (judgments[-few:], judgments[:many]), strict=True):
        _write(path, rows)
        table = [["id", "text"], *([row["id"], row["text"]] for row in rows)]
        documents = {f"{row['id']}.docx": WRITERS["docx"](row["text"]) for row in rows}
        path.with_suffix(".csv").write_bytes(saved.delimited(table))
        path.with_suffix(".xlsx").write_bytes(saved.xlsx(table))
        path.with_suffix(".zip").write_bytes(saved.zipped(documents))
    everything = (row for split in ("train", "valid", "test") for row in inputs.rows("judgments", split))
    _write(inputs / "longest.jsonl", [longest := max(everything, key=lambda row: len(row["text"]))])
    judgments.sort(key=lambda row: len(row["text"]))
    texts = [
        next(row["text"] for row in rows if read_judgment(row["text"]).sentences)
        for rows in (judgments[int(share * len(judgments)) :] for share in SIZES.values())
    ]
    save(texts, inputs.folder)
    return list(map(len, [*texts, longest["text"]]))


def _scans(inputs: Inputs) -> None:
    """The typical judgment at 200 dots an inch, with a court's 22 lines of 28 characters a page."""
    from PIL import Image, ImageDraw, ImageFont
    from read_formats import wrapped

    from cptp_core.paths import FONT

    font, pages = ImageFont.truetype(FONT, 44), []
    for lines in wrapped(inputs.judgments()["typical"].read_text("gb18030"))[:3]:
        pages.append(Image.new("L", (1654, 2339), "white"))
        ImageDraw.Draw(pages[-1]).text((210, 290), "\n".join(lines), font=font, spacing=30)
    picture, document = inputs.scans().values()
    assert len(pages) == 3
    pages[0].save(picture)
    pages[0].save(document, save_all=True, append_images=pages[1:], resolution=200)
