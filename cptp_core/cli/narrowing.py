"""The options that narrow a search, and a library case as a row, for `cptp similar` and `cptp library`."""

from datetime import date
from typing import Annotated

import typer

from cptp_core.cli.output import Row
from cptp_core.judgment.facts import Factor
from cptp_core.precedents.filters import days_typed
from cptp_core.precedents.model import Precedent

Words = Annotated[str, typer.Option(help="Words that the text must hold, with spaces between them.")]
Charge = Annotated[str, typer.Option(help="Only this charge.")]
Since = Annotated[
    date | None,
    typer.Option(parser=lambda typed: days_typed(typed)[0], metavar="DATE", help="Decided on or after."),
]
Until = Annotated[
    date | None,
    typer.Option(parser=lambda typed: days_typed(typed)[1], metavar="DATE", help="Decided on or before."),
]
Court = Annotated[str, typer.Option(help="Any part of the court's name.")]
Region = Annotated[str, typer.Option(help="A province, such as 江苏.")]
Circumstances = Annotated[
    list[Factor] | None,
    typer.Option("--circumstance", metavar="NAME", help="Such as surrender; may be repeated."),
]
Sealed = Annotated[bool, typer.Option("--include-sealed", help="Include minors' sealed records.")]


def case_row(case: Precedent) -> Row:
    return {
        "id": case.id,
        "key": case.key,
        "status": case.status,
        "authority": case.authority,
        "sealed": case.sealed,
        "number": case.number,
        "court": case.court,
        "decided": case.decided and case.decided.isoformat(),
        "charges": list(dict.fromkeys(entry.charge for entry in case.entries)),
    }


def case_line(row: Row) -> str:
    parts = [row["id"], row["number"], row["court"], row["decided"], "，".join(row["charges"])]
    notes = [row["status"] != "final" and f"[{row['status']}]", row["sealed"] and "[sealed]"]
    return "  ".join(filter(None, [*parts, *notes]))
