"""`cptp evaluate`: the models' figures on labelled data."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cptp_core.checker.model import load_checker
from cptp_core.cli.catchphrase_models import evaluate_phrases
from cptp_core.cli.output import AsJson, Row
from cptp_core.settings import load_settings
from cptp_core.training.corpus import labelled_cases
from cptp_core.training.evaluation import evaluate

app = typer.Typer()
group = typer.Typer(no_args_is_help=True, help="Measure a model on labelled data.")
app.add_typer(group, name="evaluate")

Cases = Annotated[Path, typer.Argument(help="A folder with a train, a valid and a test file of cases.")]
Judgments = Annotated[Path | None, typer.Option(help="A folder of whole judgments, split in the same way.")]


@group.command()
def checker(
    cases: Cases,
    judgments: Judgments = None,
    split: str = "test",
    model: Annotated[Path | None, typer.Option(help="A model folder; by default, the model in use.")] = None,
    fewest: Annotated[int, typer.Option(help="Leave smaller groups out of the tables.")] = 20,
    as_json: AsJson = False,
) -> None:
    """S, EM, Acc@0.1 and Acc@0.2 for charges and totals, and how the intervals and flags fare."""
    found = evaluate(
        load_checker(str(model or load_settings().model)), labelled_cases(cases, split, judgments)
    )
    if as_json:
        print(json.dumps({"id": split, **found}, ensure_ascii=False))
        return
    print(f"Model {found.pop('model')}, {split} split. Figures are percentages.")
    for title, rows in found.items():
        fewest_here = fewest if title.startswith("by ") else 0
        show_table(title, {name: row for name, row in rows.items() if row.get("cases", 0) >= fewest_here})


group.command("phrases")(evaluate_phrases)


def show_table(title: str, rows: dict[str, Row]) -> None:
    if not rows:
        return
    columns = list(next(iter(rows.values())))
    table = Table(title, *columns)
    for name, row in rows.items():
        table.add_row(Text(name), *(str(row.get(column, "")) for column in columns))
    Console(width=120).print(table)
