"""`cptp train`: fit a model and write its folder."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.progress import track

from cptp_core.cli.catchphrase_models import train_phrases
from cptp_core.cli.evaluate import Cases, Judgments, show_table
from cptp_core.errors import CptpError
from cptp_core.training import require_torch
from cptp_core.training.corpus import LabelledCase, labelled_cases
from cptp_core.training.recipe import RECIPES

app = typer.Typer()
group = typer.Typer(no_args_is_help=True, help="Train a model. Needs the train extra.")
app.add_typer(group, name="train")

RecipeName = Literal["shipped", "paper", "paper-small"]
Count = Annotated[int | None, typer.Option(min=1, help="By default, the recipe's.")]


@group.command()
def checker(
    cases: Cases,
    out: Annotated[
        Path, typer.Option(help="The model folder to write. The same command resumes a stopped run.")
    ],
    judgments: Judgments = None,
    recipe: Annotated[RecipeName, typer.Option(help="'paper' is the paper's exact network.")] = "shipped",
    epochs: Count = None,
    members: Count = None,
    seed: int = 0,
) -> None:
    """Train the Deep Gating Network, calibrate it on the valid split, and export it."""
    require_torch()
    from cptp_core.training.pipeline import train

    if (out / "meta.json").exists() and not (out / "checkpoints").exists():
        raise CptpError("training.folder-in-use", folder=str(out))
    chosen = RECIPES[recipe]
    chosen = replace(chosen, epochs=epochs or chosen.epochs, members=members or chosen.members, seed=seed)
    card = train(
        read_split(cases, "train", judgments), read_split(cases, "valid", judgments), chosen, out, report
    )
    print(f"Model {card.version} is in {out}. On the valid split, S is {card.figures['S']}.")


@group.command()
def experiments(
    cases: Cases,
    out: Annotated[Path, typer.Option(help="The folder for the tables, the plot and the checkpoints.")],
    recipe: Annotated[RecipeName, typer.Option(help="'paper' is the paper's size.")] = "paper-small",
    epochs: Count = None,
    seed: int = 0,
) -> None:
    """Repeat the paper's experiments: its baselines, depths 1 to 5, and five losses."""
    require_torch()
    from cptp_core.training.experiments import run_experiments
    from cptp_core.training.plots import plot_experiments

    chosen = replace(RECIPES[recipe], head="paper", epochs=epochs or RECIPES[recipe].epochs, seed=seed)
    train, valid, test = (read_split(cases, split) for split in ("train", "valid", "test"))
    tables = run_experiments(train, valid, test, chosen, out / "checkpoints", report)
    (out / "experiments.json").write_text(json.dumps(tables, indent=1), "utf-8")
    plot_experiments(tables, out / "experiments.png")
    for title, rows in tables.items():
        show_table(title, rows)


group.command("phrases")(train_phrases)


def read_split(cases: Path, split: str, judgments: Path | None = None) -> list[LabelledCase]:
    stream = labelled_cases(cases, split, judgments)
    return list(track(stream, f"Reading {split}", console=Console(stderr=True)))


def report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
