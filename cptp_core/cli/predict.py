"""`cptp predict`: the checker's figures for records of facts and charges."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cptp_core.checker.model import load_checker
from cptp_core.checker.prediction import ChargePrediction, predict_case
from cptp_core.checker.records import blind_record
from cptp_core.cli.output import AsJson, Row, emit, failure
from cptp_core.errors import CptpError
from cptp_core.files import Failure, read_json_rows
from cptp_core.settings import load_settings

app = typer.Typer()


@app.command()
def predict(
    cases: Annotated[Path, typer.Argument(help="A .jsonl or .jsonl.gz file of id, facts and charges.")],
    highlights: Annotated[bool, typer.Option("--highlights", help="Add each word's weight.")] = False,
    as_json: AsJson = False,
) -> None:
    """Estimate the term for each charge of each record."""
    model = load_settings().model
    load_checker(model)  # a broken model stops the command, and is not blamed on each record
    emit(map(partial(_row, model, highlights), read_json_rows(cases)), as_json, _describe)


def _row(model: str, highlights: bool, record: Row | Failure) -> Row:
    if isinstance(record, Failure):
        return failure(record.id, record.error)
    try:
        prediction = predict_case(load_checker(model), blind_record(record))
    except CptpError as error:
        return failure(record["id"], error)
    charges = [_charge_row(charge, highlights) for charge in prediction.charges]
    return {"id": record["id"], "charges": charges, "total_months": prediction.total_months}


def _charge_row(charge: ChargePrediction, highlights: bool) -> Row:
    row: Row = {field: getattr(charge, field) for field in ("name", "months", "low", "high", "supported")}
    if charge.assessment.unsupported:
        row["abstained"] = charge.assessment.unsupported.render("en")
    if highlights:
        painting = charge.painting
        row["highlights"] = [[*span, weight] for span, weight in zip(painting.words, painting.weights, strict=True)]
    return row


def _describe(row: Row) -> str:
    lines = [f"{row['id']}: {row['total_months']} months"]
    for charge in row["charges"]:
        doubt = "" if charge["supported"] else f"  Not to be relied on. {charge['abstained']}"
        lines.append(f"  {charge['name']}: {charge['months']} ({charge['low']} to {charge['high']}){doubt}")
    return "\n".join(lines)
