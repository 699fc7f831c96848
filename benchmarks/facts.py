"""Precision and recall of the amounts and circumstances, against 200 model-labelled test judgments.

    python benchmarks/facts.py ../shared/data/judgments/test.jsonl.gz [--errors]

A row of `facts_labels.jsonl` lists the defendants in the verdict's order, each with the amounts of each
charge and the circumstances. docs/figures.md has the rules by which they were labelled.
"""

import argparse
import gzip
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from cptp_core.judgment.facts import Factor, Measure, Profile
from cptp_core.judgment.profile import profile_of
from cptp_core.judgment.reader import read_judgment

LABELS = Path(__file__).with_name("facts_labels.jsonl")
TOLERANCE = 0.02  # 6万余元 for 60,800
FEATURES = list(Factor)[list(Factor).index(Factor.UNDER_SENTENCE) :]


class Outcome(NamedTuple):
    what: str
    expected: object  # None where absent
    found: object
    worked_out: bool = False  # added up or inferred, and shown as such


def outcomes(text: str, labelled: list[dict[str, Any]]) -> Iterator[Outcome]:
    """End to end: a defendant or charge that the reader misses has all its labels missed."""
    judgment = read_judgment(text)
    read = [
        [profile_of(judgment, sentence.defendant, c.name or c.written) for c in sentence.charges]
        for sentence in judgment.sentences
    ]
    for labels, profiles in zip_longest(labelled, read):
        labels, profiles = labels or {"amounts": [], "factors": []}, profiles or []
        for amounts, profile in zip_longest(labels["amounts"], profiles):
            yield from compared(amounts or {}, profile or Profile())
        factors = {factor for profile in profiles for factor in profile.factors}
        for factor in sorted({*labels["factors"], *factors}):
            yield Outcome(factor, factor in labels["factors"] or None, factor in factors or None)


def compared(labels: dict[str, object], profile: Profile) -> Iterator[Outcome]:
    """Drugs of all kinds are added up. Times counted from the story are scored only where labelled."""
    for measure in Measure:
        expected, amount = labels.get(measure), profile.amounts.get(measure)
        if amount and (expected or not (measure is Measure.TIMES and amount.inferred)):
            others = profile.other_drugs if measure is Measure.DRUG else ()
            value = amount.value + sum(drug.value for drug in others)
            yield Outcome(measure, expected, value, amount.summed or amount.inferred)
        elif expected:
            yield Outcome(measure, expected, None)


def is_right(expected: Any, found: Any) -> bool:
    if expected == "many":  # 多次
        return (found or 0) >= 3
    return bool(expected and found) and math.isclose(expected, found, rel_tol=TOLERANCE)


def group_of(what: str) -> str:
    if what in set(Measure):
        return "ALL AMOUNTS"
    return "ALL FEATURES OF THE OFFENCE" if what in FEATURES else "ALL CIRCUMSTANCES"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("judgments", type=Path)
    parser.add_argument("--errors", action="store_true", help="list each disagreement")
    arguments = parser.parse_args()
    labels = {row["id"]: row["defendants"] for row in map(json.loads, LABELS.read_text("utf-8").splitlines())}
    with gzip.open(arguments.judgments, "rt", encoding="utf-8") as rows:
        texts = {row["id"]: row["text"] for row in map(json.loads, rows) if row["id"] in labels}

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, labelled in labels.items():
        for what, expected, found, worked_out in outcomes(texts[name], labelled):
            right = is_right(expected, found)
            for row in (what, group_of(what)):
                counts[row].update(labelled=bool(expected), read=bool(found), right=right)
            if found and what in set(Measure):
                counts["amounts worked out" if worked_out else "amounts as stated"].update(
                    read=1, right=right
                )
            if arguments.errors and not right:
                print(f"{name}: {what} labelled {expected}, read {found}")

    print(f"{'':28}{'labelled':>9}{'read':>6}{'precision':>11}{'recall':>8}")
    for row, n in sorted(counts.items(), key=lambda item: -item[1]["labelled"]):
        precision, recall = (f"{n['right'] / n[of]:.1%}" if n[of] else "-" for of in ("read", "labelled"))
        print(f"{row:28}{n['labelled']:9}{n['read']:6}{precision:>11}{recall:>8}")


if __name__ == "__main__":
    main()
