"""`cptp predict`: the checker's figures for records of facts and charges."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cptp_core.cli.output import AsJson, Row, emit, failure
from cptp_core.docket.parallel import map_documents
from cptp_core.files import Document, Failure, read_json_rows
from cptp_core.settings import load_settings

if TYPE_CHECKING:  # the workers need not wait while this process loads what only they use
    from cptp_core.checker.prediction import ChargePrediction

app = typer.Typer()


@app.command()
def predict(
    cases: Annotated[Path, typer.Argument(help="A .jsonl or .jsonl.gz file of id, facts and charges.")],
    highlights: Annotated[bool, typer.Option("--highlights", help="Add each word's weight.")] = False,
    as_json: AsJson = False,
) -> None:
    """Estimate the term for each charge of each record."""
    records = (
        row if isinstance(row, Failure) else Document(row["id"], json.dumps(row, ensure_ascii=False))
        for row in read_json_rows(cases)
    )
    outcomes = map_documents(partial(_row, load_settings().model, highlights), records)
    emit((failure(o.id, o.error) if isinstance(o, Failure) else o for o in outcomes), as_json, _describe)


def _row(model: str, highlights: bool, record: Document) -> Row:
    from cptp_core.checker.model import load_checker
    from cptp_core.checker.prediction import predict_case
    from cptp_core.checker.records import blind_record

    prediction = predict_case(load_checker(model), blind_record(json.loads(record.text)))
    charges = [_charge_row(charge, highlights) for charge in prediction.charges]
    return {"id": record.id, "charges": charges, "total_months": prediction.total_months}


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
