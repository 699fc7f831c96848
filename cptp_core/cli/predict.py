"""`cptp predict`: the checker's figures for records of facts and charges."""

import json
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cptp_core.cli.output import AsJson, Row, emit
from cptp_core.docket.parallel import map_documents
from cptp_core.docket.workers import Task, attempt
from cptp_core.files import Document, Failure, read_json_rows
from cptp_core.settings import load_settings

if TYPE_CHECKING:  # the workers need not wait while this process loads what only they use
    from cptp_core.checker.prediction import ChargePrediction

app = typer.Typer()
_TOGETHER = 8


@app.command()
def predict(
    cases: Annotated[Path, typer.Argument(help="A .jsonl or .jsonl.gz file of id, facts and charges.")],
    highlights: Annotated[bool, typer.Option("--highlights", help="Add each word's weight.")] = False,
    as_json: AsJson = False,
) -> None:
    """Estimate the term for each charge of each record."""
    outcomes = _predicted(read_json_rows(cases), partial(_rows, load_settings().model, highlights))
    emit(outcomes, as_json, _describe)


def _predicted(records: Iterator[Row | Failure], task: Task) -> Iterator[Row | Failure]:
    """Records go to the workers a few at a time, as one JSON text."""
    sent = deque[list[Row | Failure]]()

    def parcels() -> Iterator[Document]:
        while parcel := list(islice(records, _TOGETHER)):
            sent.append(parcel)
            yield Document("", json.dumps([record for record in parcel if not isinstance(record, Failure)]))

    for outcome in map_documents(task, parcels()):
        for record in sent.popleft():
            if isinstance(record, Failure):
                yield record
            else:
                yield Failure(record["id"], outcome.error) if isinstance(outcome, Failure) else outcome.pop(0)


def _rows(model: str, highlights: bool, parcel: Document) -> list[Row | Failure]:
    """All are read before any is estimated, which keeps the patterns, then the weights, in the cache."""
    from cptp_core.checker.model import load_checker
    from cptp_core.checker.prediction import predict_case
    from cptp_core.checker.records import BlindCase, blind_record

    def row(id: str, case: BlindCase) -> Row:
        prediction = predict_case(checker, case)
        charges = [_charge_row(charge, highlights) for charge in prediction.charges]
        return {"id": id, "charges": charges, "total_months": prediction.total_months}

    checker = load_checker(model)
    cases = [
        (record["id"], attempt(record["id"], blind_record, record)) for record in json.loads(parcel.text)
    ]
    return [case if isinstance(case, Failure) else attempt(id, row, id, case) for id, case in cases]


def _charge_row(charge: "ChargePrediction", highlights: bool) -> Row:
    row: Row = {field: getattr(charge, field) for field in ("name", "months", "low", "high", "supported")}
    if charge.unsupported:
        row["abstained"] = charge.unsupported.render("en")
    if highlights:
        painting = charge.painting
        row["highlights"] = [
            [*span, weight] for span, weight in zip(painting.words, painting.weights, strict=True)
        ]
    return row


def _describe(row: Row) -> str:
    lines = [f"{row['id']}: {row['total_months']} months"]
    for charge in row["charges"]:
        doubt = "" if charge["supported"] else f"  Not to be relied on. {charge['abstained']}"
        lines.append(f"  {charge['name']}: {charge['months']} ({charge['low']} to {charge['high']}){doubt}")
    return "\n".join(lines)
