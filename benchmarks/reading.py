"""How the verdict reader agrees with the sources' own labels, how much it leaves unread, and how it scales.

python benchmarks/reading.py DATA [--split test ...] [--each N] [--show]

DATA holds `judgments/` and `cases/`. `--each` takes the first N judgments of each source.
`--show` lists the ids that disagree.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from cptp_core.cli.read import sentence_row
from cptp_core.files import Failure, read_json_rows
from cptp_core.judgment.charges import official_name
from cptp_core.judgment.model import Judgment, Kind
from cptp_core.judgment.reader import read_judgment
from cptp_core.text.span import Span

Row = dict[str, Any]


def rows(folder: Path, splits: list[str]) -> Iterator[Row]:
    for row in (row for split in splits for row in read_json_rows(folder / f"{split}.jsonl.gz")):
        if isinstance(row, Failure):
            raise row.error
        yield row


def whole(months: object) -> object:
    """The labels drop days."""
    return int(months) if isinstance(months, float) else months


def agreement_with_reference(judgment: Judgment, reference: list[Row]) -> dict[str, bool]:
    """Whether every labelled defendant's terms agree, and whether their probation does."""
    read = [sentence_row(sentence) for sentence in judgment.sentences]

    def terms(row: Row, label: Row) -> bool:
        own = [whole(charge["months"]) for charge in row["charges"]]
        labelled = [whole(charge["months"]) for charge in label["charges"] or row["charges"]]
        same = len(own) == len(labelled) and all(b in (a, None) for a, b in zip(own, labelled, strict=True))
        return same and whole(row["total_months"]) == whole(label["total_months"])

    def probation(row: Row, label: Row) -> bool:
        return whole(row["probation_months"]) == whole(label["probation_months"])

    def each(agrees: Callable[[Row, Row], bool]) -> bool:
        namesakes = [[row for row in read if row["defendant"] == label["name"]] for label in reference]
        pairs = zip(namesakes, reference, strict=True)
        return all(any(agrees(row, label) for row in rows or read) for rows, label in pairs)

    return {
        "terms": each(terms),
        "probation": each(probation),
        "terms and probation": each(lambda row, label: terms(row, label) and probation(row, label)),
    }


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
    agreeing = sum(results.values())
    print(f"{title}: {agreeing} of {len(results)}, {agreeing / len(results):.2%}")
    if show:
        print("  others:", *(id for id, agrees in results.items() if not agrees))


def wrapped(text: str) -> str:
    """As from a PDF: 28 characters a line, and a bare page number after every 22 lines."""
    lines = [line[at : at + 28] for line in text.splitlines() for at in range(0, len(line), 28)]
    pages = ["\n".join(lines[at : at + 22]) for at in range(0, len(lines), 22)]
    return "".join(f"{page}\n{number}\n" for number, page in enumerate(pages, 1))


RETYPED: dict[str, Callable[[str], str]] = {
    "hard wraps": wrapped,
    "half-width punctuation": lambda text: text.translate(str.maketrans("，；：（）。", ",;:().")),
    "full-width digits": lambda text: text.translate(str.maketrans("0123456789", "０１２３４５６７８９")),
}


def outcome(judgment: Judgment) -> list[object]:
    """What a review rests on, without places in the text."""
    rows = [sentence_row(sentence) for sentence in judgment.sentences]
    charges = [(c["name"], c["term"], c["fine"]) for row in rows for c in (*row["charges"], *row["carried"])]
    totals = [(row["total_term"], row["probation_months"], row["fine"], row["ends"]) for row in rows]
    return [judgment.kind, charges, totals]


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def scaling(text: str) -> None:
    """The longest judgment with its facts told several times over."""
    sections = read_judgment(text).sections
    start, end = (sections.parties or Span(0, 0)).end, (sections.reasoning or Span(len(text), 0)).start
    base = seconds(lambda: read_judgment(text + " "))
    for times in (3, 11):
        longer = text[:start] + text[start:end] * times + text[end:]
        ratio = seconds(lambda longer=longer: read_judgment(longer)) / base  # type: ignore[misc]
        print(f"{len(longer):,} characters: length x{len(longer) / len(text):.1f}, time x{ratio:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", nargs="+", default=["test"])
    parser.add_argument("--each", type=int)
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    by_source: dict[str, list[Row]] = defaultdict(list)
    for record in rows(arguments.data / "judgments", arguments.split):
        by_source[record["source"]].append(record)
    records = [record for source in by_source.values() for record in source[: arguments.each]]
    read = {record["id"]: read_judgment(record["text"]) for record in records}

    referenced = {
        r["id"]: agreement_with_reference(read[r["id"]], r["reference"]) for r in records if r["reference"]
    }
    for what in ("terms", "probation", "terms and probation"):
        report(f"{what} agree with reference", {id: r[what] for id, r in referenced.items()}, arguments.show)
    cases = {
        c["id"]: (c, c["id"].rpartition("-")[0]) for c in rows(arguments.data / "cases", arguments.split)
    }
    agreeing = {
        id: agrees_with_case(read[source], case) for id, (case, source) in cases.items() if source in read
    }
    report("agree with cases", agreeing, arguments.show)

    for way, retype in RETYPED.items():
        sample = records[:: max(len(records) // 250, 1)]
        same = {r["id"]: outcome(read_judgment(retype(r["text"]))) == outcome(read[r["id"]]) for r in sample}
        report(f"read the same with {way}", same, arguments.show)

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
