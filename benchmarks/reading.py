"""How the verdict reader agrees with the sources' own labels, how much it leaves unread, and how it scales.

python benchmarks/reading.py DATA [--split test] [--show]

DATA holds `judgments/` and `cases/`. `--show` lists the ids that disagree.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from cptp_core.cli.read import sentence_row
from cptp_core.files import Failure, read_json_rows
from cptp_core.judgment.charges import official_name
from cptp_core.judgment.model import Judgment, Kind
from cptp_core.judgment.reader import read_judgment

Row = dict[str, Any]


def rows(folder: Path, split: str) -> Iterator[Row]:
    for row in read_json_rows(folder / f"{split}.jsonl.gz"):
        if isinstance(row, Failure):
            raise row.error
        yield row


def whole(months: object) -> object:
    """The labels drop days."""
    return int(months) if isinstance(months, float) else months


def agrees_with_reference(judgment: Judgment, reference: list[Row]) -> bool:
    """Every labelled defendant's total and probation, and each charge's term where they are given."""
    read = [sentence_row(sentence) for sentence in judgment.sentences]

    def matches(row: Row, label: Row) -> bool:
        terms = [whole(charge["months"]) for charge in label["charges"] or row["charges"]]
        return terms == [whole(charge["months"]) for charge in row["charges"]] and all(
            whole(row[field]) == whole(label[field]) for field in ("total_months", "probation_months")
        )

    return all(
        any(matches(row, label) for row in [r for r in read if r["defendant"] == label["name"]] or read)
        for label in reference
    )


def agrees_with_case(judgment: Judgment, case: Row) -> bool:
    """The defendant's total, each charge's official name, and its term where that is given."""
    read = [sentence_row(sentence) for sentence in judgment.sentences]
    labelled = [(official_name(charge["name"]), charge["months"]) for charge in case["charges"]]

    def matches(row: Row) -> bool:
        found = [(charge["name"], whole(charge["months"])) for charge in row["charges"]]
        return (
            whole(row["total_months"]) == case["total_months"]
            and {name for name, _ in found} == {name for name, _ in labelled}
            and all(charge in found for charge in labelled if charge[1] is not None)
        )

    number = int(case["id"].rpartition("-")[2])
    return any(
        map(matches, [r for r in read if r["defendant"] == case["defendant"]] or read[number - 1 : number])
    )


def is_partly_read(judgment: Judgment) -> bool:
    """A judgment in which no sentence is found counts too, though some really have none."""
    sentences = (*judgment.sentences, *judgment.units)
    return bool(judgment.unread or any(s.unread for s in sentences) or not (sentences or judgment.acquitted))


def report(title: str, results: dict[str, bool], show: bool) -> None:
    print(
        f"{title}: {sum(results.values())} of {len(results)}, {100 * sum(results.values()) / len(results):.2f}%"
    )
    if show:
        print("  others:", *(id for id, agrees in results.items() if not agrees))


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def scaling(text: str) -> None:
    """The longest judgment with its facts told several times over."""
    start, end = read_judgment(text).sections.facts or (0, 0)
    base = seconds(lambda: read_judgment(text + " "))
    for times in (2, 5, 10):
        longer = text[:start] + text[start:end] * times + text[end:]
        ratio = seconds(lambda longer=longer: read_judgment(longer)) / base  # type: ignore[misc]
        print(
            f"{len(longer):>9,} characters: {len(longer) / len(text):.1f} times the length, {ratio:.1f} times the time"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    records = list(rows(arguments.data / "judgments", arguments.split))
    read = {record["id"]: read_judgment(record["text"]) for record in records}

    referenced = {
        r["id"]: agrees_with_reference(read[r["id"]], r["reference"]) for r in records if r["reference"]
    }
    report("agree with reference", referenced, arguments.show)
    cases = {
        c["id"]: (c, c["id"].rpartition("-")[0]) for c in rows(arguments.data / "cases", arguments.split)
    }
    agreeing = {
        id: agrees_with_case(read[source], case) for id, (case, source) in cases.items() if source in read
    }
    report("agree with cases", agreeing, arguments.show)

    for kind in (Kind.FIRST_INSTANCE, Kind.SECOND_INSTANCE):
        of_kind = [record for record in records if read[record["id"]].kind is kind]
        counts = Counter(record["source"] for record in of_kind)
        partly = Counter(r["source"] for r in of_kind if is_partly_read(read[r["id"]]))
        print(f"{kind}, partly read or without a sentence: {partly.total()} of {counts.total()}")
        for source, count in sorted(counts.items()) if kind is Kind.FIRST_INSTANCE else ():
            print(f"  {source}: {partly[source]} of {count}, {100 * partly[source] / count:.2f}%")
    scaling(max((record["text"] for record in records), key=len))


if __name__ == "__main__":
    main()
