"""The files that are timed: from the test split, but for training's and the longest judgment."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

SIZES = {"typical": 0.5, "long": 0.99}  # quantiles of length
FORMATS = ("txt", "html", "docx", "doc", "rtf", "pdf", "ofd", "csv")
TRAINING = (500, 2000)


@dataclass(frozen=True)
class Inputs:
    data: Path
    folder: Path
    shrink: int

    @property
    def batch(self) -> int:
        """How many judgments or cases make a collection."""
        return 200 // self.shrink

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    def rows(self, kind: str, split: str = "test") -> Iterator[dict]:
        with gzip.open(self.data / kind / f"{split}.jsonl.gz") as lines:
            yield from map(json.loads, lines)

    def judgment(self, size: str, format: str = "txt") -> Path:
        return self / f"{list(SIZES).index(size)}.{format}"

    def count(self, name: str) -> int:
        return (self / name).read_bytes().count(b"\n")


def run(inputs: Inputs) -> None:
    from read_formats import save

    from cptp_core.judgment.reader import read_judgment

    def write(name: str, rows: Iterable[dict]) -> None:
        (inputs / name).parent.mkdir(exist_ok=True)
        (inputs / name).write_text(
            "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8"
        )

    cases = list(inputs.rows("cases"))
    write("test-split.jsonl", cases[:: inputs.shrink])
    write("cases.jsonl", cases[: inputs.batch])
    cases.sort(key=lambda case: len(case["facts"]))
    chosen = [cases[int(share * len(cases))] for share in SIZES.values()]
    for size, case in zip(SIZES, chosen, strict=True):
        write(f"{size}.jsonl", [case])
    for count in TRAINING:
        write(f"training-{count}/train.jsonl", islice(inputs.rows("cases", "train"), count))
        write(f"training-{count}/valid.jsonl", islice(inputs.rows("cases", "valid"), 250))

    judgments = list(inputs.rows("judgments"))
    write("judgments.jsonl", judgments[: inputs.batch])
    write("handful.jsonl", judgments[-5:])
    everything = (row for split in ("train", "valid", "test") for row in inputs.rows("judgments", split))
    write("longest.jsonl", [longest := max(everything, key=lambda row: len(row["text"]))])
    judgments.sort(key=lambda row: len(row["text"]))
    texts = [
        next(row["text"] for row in rows if read_judgment(row["text"]).sentences)
        for rows in (judgments[int(share * len(judgments)) :] for share in SIZES.values())
    ]
    save(texts, inputs.folder)
    lengths = map(len, [*texts, longest["text"], *(case["facts"] for case in chosen)])
    print("Characters in judgments: {:,}, {:,} and {:,}; in cases: {:,} and {:,}\n".format(*lengths))
