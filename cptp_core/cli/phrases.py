"""`cptp phrases`: a document's catchphrases."""

from functools import partial
from typing import Annotated

import typer

from cptp_core.cli.output import AsJson, Files, Row, emit
from cptp_core.docket.parallel import map_documents
from cptp_core.files import Document, read_documents
from cptp_core.precedents.languages import TextLanguage

app = typer.Typer()
Top = Annotated[int, typer.Option(min=1, help="How many to give for each document.")]
InLanguage = Annotated[TextLanguage, typer.Option(help="The language of the documents.")]


@app.command()
def phrases(
    files: Files, top: Top = 10, language: InLanguage = TextLanguage.CHINESE, as_json: AsJson = False
) -> None:
    """List each document's catchphrases, best first."""
    outcomes = map_documents(partial(_row, top, language), read_documents(files))
    emit(outcomes, as_json, _describe)


def _row(top: int, language: TextLanguage, document: Document) -> Row:
    from cptp_core.precedents.catchphrases.model import catchphrases

    found = catchphrases(document.text, top, language)
    return {"id": document.id, "phrases": [{"text": p.text, "score": p.score, "span": p.span} for p in found]}


def _describe(row: Row) -> str:
    return "\n".join([row["id"], *(f"  {p['score']:.2f}  {p['text']}" for p in row["phrases"])])
