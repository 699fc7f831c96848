"""How well the ten nearest training judgments share a case's charge and foretell its term.

python benchmarks/similar_cases.py ../shared/data /tmp/similar [--split valid]

The second folder keeps the library, so that a later run need not import it again.
"""

import argparse
import json
import os
from collections import Counter
from pathlib import Path
from statistics import mean, median

from cptp_core.checker.metrics import s_score
from cptp_core.docket.parallel import map_documents
from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_name
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.importing import run_import
from cptp_core.precedents.jobs import Import
from cptp_core.precedents.library import Library, open_library
from cptp_core.precedents.model import Entry, Status
from cptp_core.precedents.question import Question, questions_of
from cptp_core.precedents.reading import read_query
from cptp_core.precedents.search import Search
from cptp_core.training.catchphrases.corpus import read_rows

SELECTED_BY_OUTCOME = "traffic-3-to-7-years"
NEAREST, COMMON = 10, 30


def judgments(data: Path, split: str) -> list[dict]:
    return [row for row in read_rows(data, f"judgments/{split}") if row["source"] != SELECTED_BY_OUTCOME]


def training_library(data: Path, home: Path) -> Library:
    os.environ["CPTP_HOME"] = str(home)
    library = open_library()
    if not (done := home / "imported").exists():
        rows = home / "train.jsonl"
        rows.write_text("".join(json.dumps(row) + "\n" for row in judgments(data, "train")), "utf-8")
        results = run_import(library, Import([rows]), map_documents)
        print(dict(Counter(str(getattr(result, "outcome", "left out")) for result in results)))
        done.touch()
    return library


def queries(data: Path, split: str) -> list[tuple[str, Question, Entry, bool]]:
    """Each defendant on each charge, and whether that is the judgment's only one."""
    asked = []
    for row in judgments(data, split):
        try:
            reading, judgment = read_query(row["id"], row["text"])
        except CptpError:
            continue
        entries = reading.precedent.entries
        pairs = zip(questions_of(reading, judgment), entries, strict=False)
        asked += [(row["id"], question, entry, len(entries) == 1) for question, entry in pairs if entry.term]
    return asked


def months(entry: Entry | None) -> float | None:
    """Life and death count as 25 years, and a penalty without custody as none."""
    if entry is None or entry.term is None:
        return None
    if entry.term.is_fixed:
        return entry.term.length.in_months
    return 300 if entry.term.penalty.startswith(("life", "death")) else 0


def measure(search: Search, asked: list, common: set[str], labels: dict[str, set], filters: Filters) -> dict:
    shares, agreed, scores = [], [], {True: [], False: []}
    for id, question, entry, alone in asked:
        if question.charge not in common:
            continue
        found = search.nearest([question], filters, NEAREST)
        shares.append(sum(match.entry.charge == entry.charge for match in found) / NEAREST)
        agreed += [bool(labels[id] & labels[m.case.id]) for m in found if labels[id] and labels[m.case.id]]
        terms = [term for match in found if (term := months(match.entry)) is not None]
        if entry.term.is_fixed and 1 <= entry.term.length.in_months <= 240:
            scores[alone].append(float(s_score(months(entry), round(median(terms)))) if terms else 0)
    return {
        "searches": len(shares),
        "share the charge, a missing result counting against": round(100 * mean(shares), 1),
        f"share it by the sources' own labels ({len(agreed)} pairs)": round(100 * mean(agreed), 1),
        f"S ({len(scores[True] + scores[False])} terms)": round(100 * mean(scores[True] + scores[False]), 1),
        f"S, one defendant and charge ({len(scores[True])})": round(100 * mean(scores[True]), 1),
    }


def source_charges(rows: list[dict]) -> dict[str, set]:
    def names(row: dict) -> set:
        return {official_name(c["name"]) for one in row["reference"] or () for c in one["charges"] or ()} - {
            None
        }

    return {row["id"]: names(row) for row in rows}


def common_charges(library: Library) -> set[str]:
    final = (case for case in library.precedents() if case.status is Status.FINAL)
    counts = Counter(charge for case in final for charge in {entry.charge for entry in case.entries})
    return {charge for charge, count in counts.items() if count >= COMMON}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("--split", choices=["valid", "test"], default="test")
    options = parser.parse_args()
    library = training_library(options.data, options.home)
    labels = source_charges(judgments(options.data, "train") + judgments(options.data, options.split))
    asked, common = queries(options.data, options.split), common_charges(library)
    print(f"{library.size()} cases in the library; {len(common)} charges have {COMMON} or more")
    for name, filters in [("By default", Filters()), ("Under any period", Filters(any_period=True))]:
        print(name, json.dumps(measure(Search(library), asked, common, labels, filters), indent=2))
