"""What every command that takes many inputs shares: one result each, in order, failures included."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from cptp_core.errors import CptpError
from cptp_core.files import Failure

Row = dict[str, Any]
Files = Annotated[list[Path], typer.Argument(help="Documents, folders, ZIPs, spreadsheets or .jsonl files.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def failure(id: str, error: CptpError) -> Row:
    return {"id": id, "error": str(error), "code": error.message.code}


def emit(results: Iterable[Row | Failure], as_json: bool, describe: Callable[[Row], str]) -> None:
    """Print each row as it comes, and exit with status 1 if any was a failure."""
    failed = False
    for result in results:
        row = failure(result.id, result.error) if isinstance(result, Failure) else result
        failed |= "error" in row
        if as_json:
            print(json.dumps(row, ensure_ascii=False))
        else:
            print(f"{row['id']}: {row['error']}" if "error" in row else describe(row))
    if failed:
        raise typer.Exit(1)
