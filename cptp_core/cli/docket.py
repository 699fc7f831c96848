"""`cptp docket`: review many judgments into the log, and list them worst first."""

from collections.abc import Iterator
from typing import Annotated

import typer

from cptp_core.cli.log.common import warn
from cptp_core.cli.log.records import CaseName, case_row, describe_case
from cptp_core.cli.output import AsJson, Files, Row, emit
from cptp_core.errors import CptpError
from cptp_core.files import Failure

app = typer.Typer(
    name="docket", help="Review many judgments, and list them worst first.", no_args_is_help=True
)
Jobs = Annotated[int | None, typer.Option(min=1, max=64, help="Worker processes. By default, one a core.")]
Again = Annotated[
    bool, typer.Option("--again", help="Review texts that the log has too, as after a new model.")
]


@app.command()
def add(files: Files, jobs: Jobs = None, again: Again = False, as_json: AsJson = False) -> None:
    """Review these and save them, after whatever an earlier run left unfinished."""
    from cptp_core.docket.queue import enqueue

    enqueue(files)
    resume(jobs, again, as_json)


@app.command()
def resume(jobs: Jobs = None, again: Again = False, as_json: AsJson = False) -> None:
    """Finish an import that was interrupted."""
    emit((one for one in _import(jobs, again) if as_json or isinstance(one, Failure)), as_json, str)


@app.command()
def cancel() -> None:
    """Forget an unfinished import. The cases that it reviewed stay."""
    from cptp_core.docket import queue

    queue.cancel()


@app.command("list")
def list_docket(
    undecided: Annotated[bool, typer.Option("--undecided", help="Leave out what has been decided.")] = False,
    as_json: AsJson = False,
) -> None:
    """List law errors, then deviations, then what could not be read, then the rest."""
    from cptp_core.docket.listing import docket, undecided_in
    from cptp_core.docket.queue import Failed, failures
    from cptp_core.log.log import open_log

    log = open_log()
    cases = log.cases()
    rows = (
        {"id": line.name, "trouble": "failed", "cause": line.cause.render("en"), "code": line.cause.code}
        if isinstance(line, Failed)
        else case_row(line)
        for line in docket(undecided_in(cases) if undecided else cases, failures(log))
    )
    emit(rows, as_json, lambda row: f"{row['id']}: {row['cause']}" if "cause" in row else describe_case(row))


@app.command()
def changes(case: CaseName, as_json: AsJson = False) -> None:
    """Show what a revised draft changed."""
    from cptp_core.docket.changes import changes_in
    from cptp_core.log.log import open_log

    log = open_log()
    found = log.case(case)
    if (changed := changes_in(log, found)) is None:
        raise CptpError("docket.no-earlier-draft")
    row = {
        "id": found.name,
        "revises": found.revises,
        "changes": [change.render("en") for change in changed.sentences],
        "edits": [{"before": edit.before, "after": edit.after} for edit in changed.edits],
    }
    emit([row], as_json, _describe_changes)


def _describe_changes(row: Row) -> str:
    sides = (("-", "before"), ("+", "after"))
    edits = [f"{sign} {edit[side]}" for edit in row["edits"] for sign, side in sides if edit[side]]
    return "\n".join([*row["changes"], *edits])


def _import(jobs: int | None, again: bool) -> Iterator[Row | Failure]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from cptp_core.docket import intake
    from cptp_core.docket.queue import queued
    from cptp_core.docket.size import expected
    from cptp_core.log.log import open_log
    from cptp_core.log.upkeep import look_after
    from cptp_core.settings import load_settings

    settings, progress, console = load_settings(), intake.Progress(), Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    shown = console.is_terminal
    with Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not shown) as bar:
        total = expected(queued()) if shown else 0
        task = bar.add_task("", total=total)
        for progress in intake.work_through(settings, jobs, again):
            bar.update(task, completed=progress.done, total=max(total, progress.done))
            for outcome in progress.latest:
                if isinstance(outcome, intake.Saved):
                    yield {"id": outcome.id, "key": outcome.key, "new": outcome.new}
                else:
                    yield outcome
    warn([progress.summary, *look_after(open_log(settings))])
