"""`cptp log`: what was reviewed, and what was decided."""

import typer

from cptp_core.cli.output import AsJson, Row, emit

app = typer.Typer(name="log", help="Saved reviews and decisions.", no_args_is_help=True)


@app.command("list")
def list_cases(as_json: AsJson = False) -> None:
    """List each saved review, oldest first."""
    from dataclasses import asdict

    from cptp_core.log.log import open_log

    rows = ({"id": case.name} | asdict(case) | {"saved": case.saved.isoformat()} for case in open_log().cases())
    emit(rows, as_json, _describe)


def _describe(row: Row) -> str:
    return f"{row['key'][:12]}  {row['status']:8}  {row['id']}"
