"""How often the guideline's range holds the real sentence, and how wide it is.

python benchmarks/guidelines.py ../shared/data [--split valid] [--misses]

It counts each charge of the thirty offences whose own term is 拘役 or 有期徒刑, before any probation.
No provincial figure is entered.
"""

import argparse
import gzip
import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from cptp_core.judgment.model import Charge, Judgment, Sentence
from cptp_core.judgment.profile import profile_of
from cptp_core.judgment.reader import read_case, read_judgment
from cptp_core.law.guidelines.calculation import guideline_for
from cptp_core.law.guidelines.model import Guideline
from cptp_core.law.guidelines.steps import custody
from cptp_core.law.guidelines.table import offences

SELECTED = "traffic-3-to-7-years"  # a source chosen by its outcome, which outnumbers the rest
FEWEST = 20  # charges, for an offence to have a row


class Outcome(NamedTuple):
    id: str
    months: float
    guideline: Guideline
    low: int
    high: int

    @property
    def held(self) -> bool:
        return self.holds(self.months)

    def holds(self, months: float) -> bool:
        return self.low <= months <= self.high


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as rows:
        yield from map(json.loads, rows)


def outcome(
    id: str, judgment: Judgment, sentence: Sentence, charge: Charge, months: float
) -> Iterator[Outcome]:
    if charge.name and offences(charge.name):
        profile = profile_of(judgment, sentence.defendant, charge.name)
        guideline = guideline_for(judgment, sentence, charge, profile)
        yield Outcome(id, months, guideline, *guideline.months or (0, 0))  # no range is a miss


def from_judgment(row: dict[str, Any]) -> Iterator[Outcome]:
    judgment = read_judgment(row["text"])
    for sentence in judgment.sentences:
        for charge in sentence.charges:
            if charge.term and charge.term.is_fixed:
                yield from outcome(row["id"], judgment, sentence, charge, charge.term.length.in_months)


def from_record(row: dict[str, Any]) -> Iterator[Outcome]:
    judgment = read_case(row["facts"], row["reasoning"], row["defendant"])
    charges = tuple(Charge(each["name"], each["name"], None) for each in row["charges"])
    sentence = Sentence(next((person.name for person in judgment.defendants), ""), charges, None)
    for charge, labelled in zip(charges, row["charges"], strict=True):
        if isinstance(months := labelled["months"], int) and months:
            yield from outcome(row["id"], replace(judgment, sentences=(sentence,)), sentence, charge, months)


def table_row(name: str, outcomes: list[Outcome]) -> str:
    widths = [each.high - each.low for each in outcomes]
    bands = [list(map(custody, each.guideline.bands)) or [(0, 0)] for each in outcomes]
    cells = (
        name,
        f"{len(outcomes):,}",
        f"{mean(each.held for each in outcomes):.1%}",
        f"{median(widths):.0f}",
        f"{mean(widths):.0f}",
        f"{mean(each[-1][1] - each[0][0] for each in bands):.0f}",
        f"{mean(len(each) == 1 for each in bands):.0%}",
        f"{mean(not each.holds(each.months * by) for each in outcomes for by in (0.5, 2)):.0%}",
    )
    return f"| {' | '.join(cells)} |"


def measure(data: Path, split: str) -> dict[str, list[Outcome]]:
    groups: dict[str, list[Outcome]] = defaultdict(list)
    offence: dict[str, list[Outcome]] = defaultdict(list)
    for row in read_rows(data / "judgments" / f"{split}.jsonl.gz"):
        for each in from_judgment(row):
            if row["source"] == SELECTED:
                groups["Judgments of the traffic source"].append(each)
                continue
            groups["Judgments"].append(each)
            if not each.guideline.reference_only:
                groups["Judgments made under the guideline applied"].append(each)
            offence[f"Judgments: {each.guideline.inputs.charge}"].append(each)
    for row in read_rows(data / "cases" / f"{split}.jsonl.gz"):
        groups["Records of facts, some with the reasoning"] += from_record(row)
    common = sorted(
        (name for name in offence if len(offence[name]) >= FEWEST), key=lambda n: -len(offence[n])
    )
    return dict(sorted(groups.items())) | {name: offence[name] for name in common}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--misses", action="store_true", help="list the judgments outside their range")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["CPTP_HOME"]:
        groups = measure(options.data, options.split)
    print("| Cases | Charges | Held | Median width | Mean width | Band's width | One band | Altered |")
    print("|---|" + "---:|" * 7)
    for name, outcomes in groups.items():
        print(table_row(name, outcomes))
    for miss in groups["Judgments"] if options.misses else ():
        if not miss.held:
            print(miss.id, miss.guideline.inputs.charge, miss.months, f"{miss.low}-{miss.high}")
