"""`cptp library`: the court's own judgments and the guiding cases."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from cptp_core.cli import narrowing
from cptp_core.cli.narrowing import case_line, case_row
from cptp_core.cli.output import AsJson, Files, Row, emit, failure
from cptp_core.cli.phrases import InLanguage, Top
from cptp_core.errors import CptpError
from cptp_core.precedents.languages import TextLanguage
from cptp_core.precedents.model import Authority, Status

app = typer.Typer(name="library", help="The cases among which similar ones are found.", no_args_is_help=True)
Names = Annotated[list[str], typer.Argument(help="Each an id, a case number or the start of a key.")]


@app.command()
def add(
    files: Files,
    language: InLanguage = TextLanguage.CHINESE,
    authority: Annotated[Authority | None, typer.Option("--as", help="For texts that don't say so.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add judgments and guiding cases. After an interruption, the same command goes on where it stopped."""
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    from cptp_core.docket.parallel import map_documents
    from cptp_core.files import Failure
    from cptp_core.log.log import open_log
    from cptp_core.log.upkeep import look_after
    from cptp_core.precedents.importing import run_import
    from cptp_core.precedents.jobs import Import
    from cptp_core.precedents.library import open_library
    from cptp_core.precedents.reading import NotAPrecedent

    def rows() -> Iterator[Row]:
        columns = (SpinnerColumn(), "{task.completed:,.0f} read", TimeElapsedColumn())
        console = Console(stderr=True)
        shown = console.is_terminal and not Console().is_terminal  # otherwise the rows are the progress
        results = run_import(open_library(), Import(files, language, authority), map_documents)
        with Progress(*columns, console=console, redirect_stdout=False, disable=not shown) as progress:
            for result in progress.track(results):
                if not isinstance(result, Failure):
                    held = {"held_as": result.precedent.id} if result.outcome == "duplicate" else {}
                    yield case_row(result.precedent) | {"id": result.id, "outcome": result.outcome} | held
                elif isinstance(result.error, NotAPrecedent):
                    yield {"id": result.id, "outcome": "skipped", "reason": str(result.error)}
                else:
                    yield failure(result.id, result.error)
        look_after(open_log())

    def describe(row: Row) -> str:
        return f"{row['outcome']:<10}" + (
            f"{row['id']}: {row['reason']}" if "reason" in row else case_line(row)
        )

    emit(rows(), as_json, describe)


@app.command("list")
def list_cases(sealed: narrowing.Sealed = False, as_json: AsJson = False) -> None:
    """List every case, whether or not it is final."""
    from cptp_core.precedents.library import open_library

    emit(
        (case_row(case) for case in open_library().precedents() if sealed or not case.sealed),
        as_json,
        case_line,
    )


@app.command()
def search(
    words: Annotated[list[str] | None, typer.Argument(help="Words that the text must hold.")] = None,
    top: Annotated[int, typer.Option(min=1, max=5000, help="How many to give.")] = 20,
    charge: narrowing.Charge = "",
    since: narrowing.Since = None,
    until: narrowing.Until = None,
    court: narrowing.Court = "",
    region: narrowing.Region = "",
    circumstances: narrowing.Circumstances = None,
    sealed: narrowing.Sealed = False,
    language: InLanguage = TextLanguage.CHINESE,
    as_json: AsJson = False,
) -> None:
    """Find final cases by their words and by filters."""
    from cptp_core.precedents.browsing import browse
    from cptp_core.precedents.filters import Filters
    from cptp_core.precedents.library import open_library

    wanted = (" ".join(words or ()), charge, since, until, court, region, frozenset(circumstances or ()))
    filters = Filters(*wanted, sealed=sealed, language=language)
    emit(map(case_row, browse(open_library(), filters, top).cases), as_json, case_line)


@app.command()
def report(
    file: Annotated[Path, typer.Argument(help="The case to be decided or reviewed.")],
    out: Annotated[Path, typer.Option(help="A .docx or .pdf file to write.")],
    pick: Annotated[
        list[str] | None, typer.Option(help="A case to report on; by default, all found.")
    ] = None,
    defendant: Annotated[str, typer.Option(help="Needed where there are several.")] = "",
    charge: Annotated[str, typer.Option(help="Needed where there are several.")] = "",
    issues: Annotated[str | None, typer.Option(help="争议焦点; by default, taken from the text.")] = None,
    analysis: Annotated[str, typer.Option(help="Whether the cases are followed, and why.")] = "",
    top: Top = 10,
    mask: Annotated[bool, typer.Option("--mask", help="Hide personal details.")] = False,
    sealed: narrowing.Sealed = False,
) -> None:
    """Write the 类案检索报告 for one defendant and charge."""
    from cptp_core.files import Failure, read_documents
    from cptp_core.precedents.filters import Filters
    from cptp_core.precedents.library import open_library
    from cptp_core.precedents.question import only_question, questions_of
    from cptp_core.precedents.reading import read_query
    from cptp_core.precedents.similar import answer
    from cptp_core.report.privacy import Privacy
    from cptp_core.report.search import Statement, Use, disputed_points, export_search
    from cptp_core.settings import load_settings

    document, *others = islice(read_documents([file]), 2)
    if isinstance(document, Failure) or others:
        raise document.error if isinstance(document, Failure) else CptpError("precedents.one-document")
    settings, library = load_settings(), open_library()
    reading, judgment = read_query(document.id, document.text)
    question = only_question(questions_of(reading, judgment), defendant, charge)
    findings = answer(library, question, Filters(sealed=sealed), top)
    found = [similar.match.case.key for similar in findings.cases]
    keys = {library.find(name).key: name for name in pick or ()}
    if missing := [name for key, name in keys.items() if key not in found]:
        raise CptpError("precedents.not-found", name=missing[0])
    disputed = disputed_points(judgment) if issues is None else issues
    statement = Statement(settings.reviewer, disputed, analysis, dict.fromkeys(keys or found, Use.UNDECIDED))
    export_search(out, library, judgment, findings, statement, settings.language, Privacy(mask, sealed))
    print(out)


@app.command()
def remove(names: Names, as_json: AsJson = False) -> None:
    """Take cases out of the library."""
    _change(names, None, as_json)


@app.command()
def mark(
    status: Annotated[Status, typer.Argument(help="Only a final case is a precedent.")],
    names: Names,
    as_json: AsJson = False,
) -> None:
    """Record that cases have become final, or are drafts, or were reversed."""
    _change(names, status, as_json)


@app.command()
def export(
    path: Annotated[Path, typer.Argument(help="A new .jsonl file, which `add` can read.")],
    sealed: narrowing.Sealed = False,
) -> None:
    """Write out the texts of the final cases."""
    from cptp_core.precedents.library import open_library

    try:
        with path.open("x", encoding="utf-8", errors="backslashreplace") as file:
            for reading in open_library().readings():
                case = reading.precedent
                if case.status is Status.FINAL and (sealed or not case.sealed):
                    file.write(json.dumps({"id": case.id, "text": reading.text}, ensure_ascii=False) + "\n")
    except OSError as error:
        raise CptpError("precedents.unwritable", path=str(path), cause=error.strerror or "") from error


@app.command()
def rebuild() -> None:
    """Build the search index again from the database."""
    from cptp_core.precedents.library import open_library

    print(f"Indexed {open_library().rebuild_index().size:,} cases.")


def _change(names: list[str], status: Status | None, as_json: bool) -> None:
    from cptp_core.precedents.library import open_library

    library, rows = open_library(), []
    for name in names:
        try:
            rows.append({"id": name, "key": library.find(name).key, "status": status or "removed"})
        except CptpError as error:
            rows.append(failure(name, error))
    keys = [row["key"] for row in rows if "key" in row]
    if status:
        library.mark(keys, status)
    else:
        library.remove(keys)
    emit(rows, as_json, lambda row: f"{row['id']}: {row['status']}")
