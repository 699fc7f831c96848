"""`cptp model`: make the court's own model, and choose the one in use."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from cptp_core.checker.card import Card
from cptp_core.checker.model import SHIPPED_MODEL
from cptp_core.cli.output import AsJson, Row, emit
from cptp_core.cli.train import report
from cptp_core.messages import Message, message
from cptp_core.settings import load_settings, save_settings
from cptp_core.training.own_model import Method, OwnModel, make_own_model, own_models, with_model
from cptp_core.training.trials import COMPARED

app = typer.Typer()
group = typer.Typer(
    no_args_is_help=True, help="Adapt the checker to the court's library, and choose a model."
)
app.add_typer(group, name="model")

Base = Annotated[Path, typer.Option(help="The model folder to start from.", show_default="the shipped one")]


@group.command()
def recalibrate(base: Base = SHIPPED_MODEL, as_json: AsJson = False) -> None:
    """Fit the level of the estimates, the intervals and the odds of probation to the library."""
    _make(Method.RECALIBRATE, base, as_json)


@group.command("fine-tune")
def fine_tune(base: Base = SHIPPED_MODEL, as_json: AsJson = False) -> None:
    """Train the network further on the library. Needs the train extra."""
    _make(Method.FINE_TUNE, base, as_json)


@group.command("list")
def list_models(as_json: AsJson = False) -> None:
    """The shipped model and the court's own, with their figures on the cases held out."""
    shipped = {
        "id": "shipped",
        "version": Card.load(SHIPPED_MODEL).version,
        "in_use": not load_settings().model,
    }
    emit([shipped, *map(_row, own_models())], as_json, _describe)


@group.command()
def use(
    model: Annotated[str, typer.Argument(help="'shipped', an id from the list, or a model folder.")],
) -> None:
    """Review with this model from now on. Saved reviews keep the figures that they showed."""
    save_settings(with_model(load_settings(), model))
    print(f"Reviews now use {model}.")


def _make(method: Method, base: Path, as_json: bool) -> None:
    last = None
    for news in make_own_model(method, load_settings(), base):
        if not isinstance(news, Message):
            emit([_row(news)], as_json, _describe)
            report(f"The model in use is unchanged. To switch, run: cptp model use {news.version}")
        elif (line := news.render("en")) != last:
            report(last := line)


def _row(model: OwnModel) -> Row:
    return {"id": model.version, **asdict(model), "in_use": model.folder == load_settings().model}


def _describe(row: Row) -> str:
    title = f"{row['id']}{' (in use)' if row['in_use'] else ''}"
    if "method" not in row:
        return title
    lines = [
        f"{title}: {row['method']}, {row['made']}; old and new on {row['new']['charges']} charges held out"
    ]
    for name in COMPARED:
        label = message(f"training.figure-{name}").render("en")
        lines.append(f"  {label:<42}{row['old'][name]:7.1f}{row['new'][name]:7.1f}")
    return "\n".join(lines)
