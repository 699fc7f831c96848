"""Verifying, erasing, backing up and restoring."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from cptp_core.cli.log.common import Yes, the_log, warn
from cptp_core.cli.log.records import case_row, describe_case
from cptp_core.cli.output import AsJson, emit
from cptp_core.errors import CptpError
from cptp_core.messages import message

app = typer.Typer()


@app.command()
def verify(
    seal: Annotated[str, typer.Option(help="One that an earlier run printed, to check against.")] = "",
    as_json: AsJson = False,
) -> None:
    """Look for altered and missing entries. The exit status is 1 if there are any."""
    from cptp_core.log.verify import verify

    log = the_log()
    found = verify(log.store, seal)
    row = {
        "id": log.store.place,
        "intact": not found.problems,
        "entries": found.entries,
        "seal": found.seal,
        "problems": [{"code": p.code, "message": p.render("en")} for p in found.problems],
        "restores": [restore.render("en") for restore in found.restores],
    }
    emit([row], as_json, lambda _: "\n".join(said.render("en") for said in found.report))
    if found.problems:
        raise typer.Exit(1)


@app.command()
def erase(
    cases: Annotated[list[str] | None, typer.Argument(help="Cases of the log or the library.")] = None,
    before: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Every logged case decided before this day.")
    ] = None,
    reason: Annotated[str, typer.Option(help="Kept for good: name no person in it.")] = "",
    yes: Yes = False,
) -> None:
    """Erase cases' texts, names and notes, with those of their other drafts. This can't be undone."""
    from cptp_core.log import erasure
    from cptp_core.precedents.library import Library

    if not (cases or before):
        raise typer.BadParameter("name a case, or give --before")
    log, chosen = the_log(), dict[str, str]()
    found = erasure.due_for_erasure(log, before.date()) if before else []
    for name in cases or []:
        try:
            found += log.drafts(log.case(name).key)
        except CptpError as error:
            if error.message.code != "log.no-such-case":
                raise
            held = Library(log.store).find(name)
            chosen[held.key] = f"{held.key[:12]}  library   {held.id}"
    chosen |= {case.key: describe_case(case_row(case)) for case in found}
    print("\n".join(chosen.values()) or "Nothing is due.")
    if chosen and (yes or typer.confirm(f"Erase these {len(chosen)} for good?", abort=True, err=True)):
        problems = erasure.erase(log, chosen, reason)
        warn([message("log.erased-cases", count=len(chosen)), *problems])
        raise typer.Exit(bool(problems))


@app.command()
def backup() -> None:
    """Back up the log and the library now, and print the file's path."""
    from cptp_core.store.backups import back_up

    print(back_up(the_log().store).path)


@app.command()
def backups(as_json: AsJson = False) -> None:
    """List this log's backups, newest first."""
    from cptp_core.store.backups import backups_of

    rows = (
        {
            "id": b.path.name,
            "path": str(b.path),
            "at": b.at.isoformat(),
            "occasion": b.occasion,
            "bytes": b.size,
        }
        for b in backups_of(the_log().store)
    )
    emit(rows, as_json, "{path}  {bytes:,} bytes".format_map)


@app.command()
def restore(
    file: Annotated[Path | None, typer.Argument(help="By default, the newest backup.")] = None,
    yes: Yes = False,
) -> None:
    """Replace the log and the library with a backup. What is replaced is backed up first."""
    from cptp_core.log.restore import restore
    from cptp_core.store.backups import Occasion, backups_of

    log = the_log()
    file = file or next((b.path for b in backups_of(log.store) if b.occasion is not Occasion.RESTORE), None)
    if file is None:
        raise CptpError("log.no-backups")
    if yes or typer.confirm(f"Replace {log.store.place} with {file}?", abort=True, err=True):
        warn([message("log.restored", path=str(restore(log, file)))])


@app.command()
def merge(file: Annotated[Path, typer.Argument(help="A backup, or another machine's log.sqlite3.")]) -> None:
    """Add the entries and library cases that another log has and this one lacks."""
    from cptp_core.log.merge import merge_file

    print(merge_file(the_log(), file).summary.render("en"))
