"""Measures the law checks: how often they speak on real judgments, and how many planted errors they catch.

python benchmarks/law.py ../shared/data/judgments/test.jsonl.gz [--each 100] [--list] [--only RULE...]
"""

import argparse
import gzip
import json
from collections import Counter
from itertools import islice

from law_plants import PLANTS, Real

from cptp_core.judgment.model import Kind
from cptp_core.judgment.reader import read_judgment
from cptp_core.law.checks import check_sentence
from cptp_core.law.findings import Severity

LARGE_SOURCE = "traffic-3-to-7-years"


def load(path):
    """The records, with the large traffic source last."""
    with gzip.open(path, "rt", encoding="utf-8") as rows:
        return sorted(map(json.loads, rows), key=lambda row: row["source"] == LARGE_SOURCE)


def findings(judgment):
    return [
        finding for sentence in judgment.sentences for finding in check_sentence(judgment, sentence).findings
    ]


def real(read, listing):
    groups = {"first instance": [], "appeals": [], "large traffic source": []}
    for row, judgment, found in read:
        group = "first instance" if judgment.kind is Kind.FIRST_INSTANCE else "appeals"
        group = "large traffic source" if row["source"] == LARGE_SOURCE else group
        groups[group].append(found)
        for finding in found if listing else ():
            if finding.severity is Severity.ERROR:
                print(row["id"], group, finding.rule, finding.message.render("zh"))
    print("\n| Real judgments | Count | With an error | With a warning |\n|---|---|---|---|")
    for name, group in groups.items():
        counts = (sum(any(f.severity is severity for f in found) for found in group) for severity in Severity)
        print(f"| {name} | {len(group)} |", *(f"{n} ({n / max(len(group), 1):.2%}) |" for n in counts))
    by_rule = Counter(
        key for found in groups["first instance"] for key in {f"{f.rule} {f.severity}" for f in found}
    )
    print("\nFirst instance, by rule:", ", ".join(f"{key} {n}" for key, n in by_rule.most_common()))


def planted(read, each, only, listing):
    print("\n| Planted error | Rule | Count | Caught | As an error |\n|---|---|---|---|---|")
    usable = [
        (row["id"], Real(judgment), found) for row, judgment, found in read if len(judgment.sentences) == 1
    ]
    totals = Counter()
    for name, (plant, rules, appeal) in PLANTS.items():
        if only and not only.intersection(rules[:1]):
            continue
        texts = (
            (id, text)
            for id, judgment, found in usable
            if (judgment.judgment.kind is Kind.SECOND_INSTANCE) == appeal
            and not any(finding.rule in rules for finding in found)
            and (text := plant(judgment))
        )
        count = caught = errors = 0
        for id, text in islice(texts, each):
            hits = [finding for finding in findings(read_judgment(text)) if finding.rule in rules]
            count, caught = count + 1, caught + bool(hits)
            errors += any(finding.severity is Severity.ERROR for finding in hits)
            if listing and not hits:
                print("missed:", name, id)
        totals.update(count=count, caught=caught)
        print(f"| {name} | {', '.join(rules)} | {count} | {caught} | {errors} |", flush=True)
    print(f"| all | | {totals['count']} | {totals['caught']} ({totals['caught'] / totals['count']:.1%}) | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judgments")
    parser.add_argument("--each", type=int, default=100, help="errors to plant of each kind, at most")
    parser.add_argument("--list", action="store_true", help="list each real error and each miss")
    parser.add_argument(
        "--only", nargs="+", default=(), metavar="RULE", help="plant these, without the traffic source"
    )
    options = parser.parse_args()
    rows = [row for row in load(options.judgments) if not options.only or row["source"] != LARGE_SOURCE]
    judgments = ((row, read_judgment(row["text"])) for row in rows)
    read = [(row, judgment, findings(judgment)) for row, judgment in judgments if judgment.sentences]
    real(read, options.list)
    planted(read, options.each, set(options.only), options.list)


if __name__ == "__main__":
    main()
