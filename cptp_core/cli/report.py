"""`cptp report`: reviews as Word or PDF, and the docket and the log as spreadsheets."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cptp_core.cli.output import AsJson, Files, Row, emit
from cptp_core.errors import CptpError
from cptp_core.files import Document, read_documents
from cptp_core.report.privacy import Privacy
from cptp_core.settings import Settings, load_settings

app = typer.Typer(name="report", help="Reports and spreadsheets.", no_args_is_help=True)


class Format(StrEnum):
    DOCX = "docx"
    PDF = "pdf"


Sheet = Annotated[Path, typer.Argument(help="The .xlsx or .csv file to write.")]
Mask = Annotated[bool, typer.Option("--mask", help="Hide names, addresses and identifying numbers.")]
Unseal = Annotated[bool, typer.Option("--unseal", help="Include minors' sealed records.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that is there already.")]


@app.command()
def case(
    case: Annotated[str, typer.Argument(help="A saved case's key, name or case number.")],
    output: Annotated[Path, typer.Argument(help="The .docx, .pdf, .xlsx or .csv file to write.")],
    mask: Mask = False,
    unseal: Unseal = False,
    overwrite: Overwrite = False,
) -> None:
    """Write the report on a saved review, with the figures that it showed and the decisions on it."""
    from cptp_core.log.log import open_log
    from cptp_core.report.exports import export_review

    log = open_log(settings := load_settings())
    export_review(
        _free(output, overwrite), log.reopen(log.case(case).review), settings, Privacy(mask, unseal)
    )


@app.command()
def files(
    files: Files,
    folder: Annotated[Path, typer.Option("--to", exists=True, file_okay=False, help="Where to write them.")],
    format: Format = Format.DOCX,
    mask: Mask = False,
    unseal: Unseal = False,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Review each judgment and write its report, named after its case number and key."""
    from cptp_core.docket.parallel import map_documents

    task = partial(_report_on, folder, format, load_settings(), Privacy(mask, unseal), overwrite)
    emit(map_documents(task, read_documents(files)), as_json, "{id}: {report}".format_map)


@app.command()
def docket(output: Sheet, mask: Mask = False, unseal: Unseal = False, overwrite: Overwrite = False) -> None:
    """Write the docket, worst first."""
    from cptp_core.report.list_exports import export_docket

    export_docket(_free(output, overwrite), load_settings(), Privacy(mask, unseal))


@app.command()
def log(output: Sheet, mask: Mask = False, unseal: Unseal = False, overwrite: Overwrite = False) -> None:
    """Write every decision, answer and closing."""
    from cptp_core.report.list_exports import export_log

    export_log(_free(output, overwrite), load_settings(), Privacy(mask, unseal))


def _report_on(
    folder: Path, format: Format, settings: Settings, privacy: Privacy, overwrite: bool, document: Document
) -> Row:
    from cptp_core.report.exports import export_review, file_name
    from cptp_core.review.reviewer import review_text

    if document.needs_confirmation:
        raise CptpError("report.unconfirmed-scan")
    review = review_text(document.text, document.id, settings)
    path = _free(folder / f"{file_name(review, privacy)}.{format}", overwrite)
    export_review(path, review, settings, privacy)
    return {"id": document.id, "report": str(path)}


def _free(path: Path, overwrite: bool) -> Path:
    if path.exists() and not overwrite:
        raise CptpError("report.exists", path=str(path))
    return path
