"""`cptp similar`: the library's cases that are most like each document."""

from typing import TYPE_CHECKING, Annotated

import typer

from cptp_core.cli import narrowing
from cptp_core.cli.output import AsJson, Files, Row, emit, failure
from cptp_core.cli.phrases import InLanguage, Top
from cptp_core.errors import CptpError
from cptp_core.precedents.languages import TextLanguage

if TYPE_CHECKING:
    from cptp_core.precedents.similar import Similar

app = typer.Typer()


@app.command()
def similar(
    files: Files,
    top: Top = 10,
    language: InLanguage = TextLanguage.CHINESE,
    words: narrowing.Words = "",
    charge: narrowing.Charge = "",
    since: narrowing.Since = None,
    until: narrowing.Until = None,
    court: narrowing.Court = "",
    region: narrowing.Region = "",
    circumstances: narrowing.Circumstances = None,
    any_period: Annotated[
        bool, typer.Option("--any-period", help="Also under earlier or later law.")
    ] = False,
    sealed: narrowing.Sealed = False,
    as_json: AsJson = False,
) -> None:
    """List the library's cases that are most like each document, best first."""
    from cptp_core.files import Document, Failure, read_documents
    from cptp_core.precedents.citing import cited_cases
    from cptp_core.precedents.filters import Filters
    from cptp_core.precedents.library import open_library
    from cptp_core.precedents.question import questions_of
    from cptp_core.precedents.reading import check_language, read_query
    from cptp_core.precedents.search import Search
    from cptp_core.precedents.similar import explain

    wanted = (words, charge, since, until, court, region, frozenset(circumstances or ()))
    filters = Filters(*wanted, any_period=any_period, sealed=sealed, language=language)
    library = open_library()
    search = Search(library)
    if not search.size:
        typer.echo(f"cptp: {CptpError('precedents.empty-library')}", err=True)

    def found(document: Document) -> list[Row]:
        if language is TextLanguage.ENGLISH:
            check_language(document.text, language)
            return [
                {"id": m.case.id, "score": m.score} for m in cited_cases(library, document.text, filters, top)
            ]
        matches = search.nearest(questions_of(*read_query(document.id, document.text)), filters, top)
        return [_similar_row(explain(library, match.question, match)) for match in matches if match.question]

    def row(document: Document | Failure) -> Row:
        if isinstance(document, Failure):
            return failure(document.id, document.error)
        try:
            return {"id": document.id, "similar": found(document)}
        except CptpError as error:
            return failure(document.id, error)

    emit(map(row, read_documents(files)), as_json, _describe)


def _similar_row(found: "Similar") -> Row:
    from cptp_core.cli.read import months
    from cptp_core.judgment.terms import describe

    match, entry = found.match, found.match.entry
    assert entry and match.question
    case = narrowing.case_row(match.case)
    return {
        "id": match.case.id,
        "score": match.score,
        **{name: case[name] for name in ("key", "number", "court", "decided")},
        "tier": match.tier,
        "recent": match.recent,
        "like": match.question.defendant,
        "defendant": entry.defendant,
        "charge": entry.charge,
        "term": entry.term and describe(entry.term).render("en"),
        "months": entry.term and months(entry.term),
        "probation_months": entry.probation and entry.probation.in_months,
        "alike": [reason.render("en") for reason in found.alike],
        "differs": [reason.render("en") for reason in found.differs],
    }


def _describe(row: Row) -> str:
    lines = [row["id"] + ("" if row["similar"] else ": no similar case")]
    for case in row["similar"]:
        parts = (case.get(name) for name in ("id", "number", "decided", "charge", "term"))
        tier = f"  [{case['tier']}]" if case.get("tier", "other") != "other" else ""
        lines.append(f"  {case['score']:.2f}  {'  '.join(filter(None, parts))}{tier}")
        lines += [f"        {sign} {'; '.join(case[name])}" for sign, name in _SIGNS if case.get(name)]
    return "\n".join(lines)


_SIGNS = (("=", "alike"), ("≠", "differs"))
