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


def queries(data: Path, split: str) -> list[tuple[Question, Entry, bool]]:
    """Each defendant on each charge, and whether that is the judgment's only one."""
    asked = []
    for row in judgments(data, split):
        try:
            reading, judgment = read_query(row["id"], row["text"])
        except CptpError:
            continue
        entries = reading.precedent.entries
        pairs = zip(questions_of(reading, judgment), entries, strict=False)
        asked += [(question, entry, len(entries) == 1) for question, entry in pairs if entry.term]
    return asked


def months(entry: Entry | None) -> float | None:
    """Life and death count as 25 years, and a penalty without custody as none."""
    if entry is None or entry.term is None:
        return None
    if entry.term.is_fixed:
        return entry.term.length.in_months
    return 300 if entry.term.penalty.startswith(("life", "death")) else 0


def measure(search: Search, asked: list[tuple[Question, Entry, bool]]) -> None:
    shares, scores = [], []
    for question, entry, alone in asked:
        found = search.nearest([question], Filters(), NEAREST)
        shares.append(sum(match.entry.charge == entry.charge for match in found) / NEAREST)
        terms = [term for match in found if (term := months(match.entry)) is not None]
        if entry.term.is_fixed and 1 <= entry.term.length.in_months <= 240:
            scores.append((float(s_score(months(entry), round(median(terms)))) if terms else 0, alone))
    print(f"{mean(shares):.1%} share the charge, an empty place counting against ({len(shares)} searches)")
    for name, chosen in [("all", scores), ("one defendant and charge", [s for s in scores if s[1]])]:
        print(f"S {100 * mean(score for score, _ in chosen):.1f}: {name} ({len(chosen)} terms)")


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
    common = common_charges(library)
    print(f"{library.size()} cases in the library; {len(common)} charges have {COMMON} or more")
    measure(Search(library), [one for one in queries(options.data, options.split) if one[0].charge in common])
