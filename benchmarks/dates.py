"""How the dates of offences, birth, earlier convictions and custody agree with 60 model-labelled judgments.

    python benchmarks/dates.py ../shared/data/judgments/test.jsonl.gz [--errors]

A row of `dates_labels.jsonl` lists the defendants in the heading's order. docs/figures.md has the rules by
which they were labelled.
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from cptp_core.cli.output import Row
from cptp_core.cli.read import judgment_row
from cptp_core.judgment.reader import read_judgment

LABELS = Path(__file__).with_name("dates_labels.jsonl")
NOBODY: Row = {"born": None, "convictions": [], "restraints": []}


def pairs(label: Row, read: Row) -> Iterator[tuple[str, object, object]]:
    """What is compared, its label and its reading. An offence is dated as finely as its label."""
    for end in ("first_offence", "last_offence"):
        yield end, label[end], read[end] and read[end][: len(label[end] or read[end])]
    for labelled, person in zip_longest(label["defendants"], read["defendants"], fillvalue=NOBODY):
        judgments = dict.fromkeys((c["months"], c["sentenced"], c["released"]) for c in person["convictions"])
        yield "born", labelled["born"], person["born"]
        yield "convictions", labelled["convictions"], list(map(list, judgments))
        yield "restraints", labelled["restraints"], [[r["kind"], r["start"]] for r in person["restraints"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("judgments", type=Path)
    parser.add_argument("--errors", action="store_true", help="list each disagreement")
    arguments = parser.parse_args()
    labels = {row["id"]: row for row in map(json.loads, LABELS.read_text("utf-8").splitlines())}
    with gzip.open(arguments.judgments, "rt", encoding="utf-8") as rows:
        texts = {row["id"]: row["text"] for row in map(json.loads, rows) if row["id"] in labels}

    outcomes = defaultdict(list)
    for id, label in labels.items():
        for what, expected, found in pairs(label, judgment_row(id, read_judgment(texts[id]))):
            if expected or found:
                outcomes[what].append("right" if expected == found else "wrong" if found else "unknown")
            if arguments.errors and expected != found:
                print(f"{id}: {what} labelled {expected}, read {found}")
    for what, results in outcomes.items():
        counts = ", ".join(f"{results.count(name)} {name}" for name in ("right", "wrong", "unknown"))
        print(f"{what}: {counts} of {len(results)}")


if __name__ == "__main__":
    main()
