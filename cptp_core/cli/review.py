"""`cptp review`: each sentence beside its estimate and the law."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cptp_core.cli.output import AsJson, Files, Row, emit
from cptp_core.cli.read import judgment_row, sentence_row
from cptp_core.docket.parallel import map_documents
from cptp_core.errors import CptpError
from cptp_core.files import Document, Failure, read_documents
from cptp_core.law.guidelines.wording import describe_bands, describe_guideline
from cptp_core.messages import Message
from cptp_core.review.model import ChargeReview, Comparison, Review, SentenceReview
from cptp_core.review.reviewer import review_text
from cptp_core.settings import Settings, load_settings

if TYPE_CHECKING:  # the log's libraries take longer to import than a review takes to make
    from cptp_core.log.cases import Prepared

app = typer.Typer()


@app.command()
def review(
    files: Files,
    save: Annotated[bool, typer.Option("--save", help="Keep each review in the log.")] = False,
    as_json: AsJson = False,
) -> None:
    """Estimate each charge's term, flag deviations, and check each sentence against the law."""
    emit(_rows(files, save), as_json, _describe)


def _rows(files: list[Path], save: bool) -> Iterator[Row | Failure]:
    settings, log = load_settings(), None
    if save:
        from cptp_core.cli.log.common import after_writing
        from cptp_core.log.log import open_log

        log = open_log(settings)
    for outcome in map_documents(partial(_review, settings, save), read_documents(files)):
        if isinstance(outcome, Failure):
            yield outcome
            continue
        row, prepared = outcome
        if log and prepared:
            log.save_prepared([prepared])
            row["case"] = prepared.key
        yield row
    if log:
        after_writing(log)


def _review(settings: Settings, save: bool, document: Document) -> "tuple[Row, Prepared | None]":
    if save and document.needs_confirmation:
        raise CptpError("review.unconfirmed-scan")
    review = review_text(document.text, document.id, settings)
    row = review_row(review) | {"needs_confirmation": document.needs_confirmation}
    if not save:
        return row, None
    from cptp_core.log.cases import prepare

    return row, prepare(review)


def review_row(review: Review) -> Row:
    row = judgment_row(review.id, review.judgment)
    sentences = [_sentence_row(sentence) for sentence in review.sentences]
    return row | {"sentences": sentences, "model": review.model_version, "law": review.law_version}


def _sentence_row(reviewed: SentenceReview) -> Row:
    row = sentence_row(reviewed.sentence)
    findings = [
        {
            "rule": f.rule,
            "severity": f.severity,
            "message": _say(f.message),
            "citation": f.citation,
            "spans": f.spans,
        }
        for f in reviewed.law.findings
    ]
    return row | {
        "charges": [read | _charge_row(c) for read, c in zip(row["charges"], reviewed.charges, strict=True)],
        "total_estimate": _estimate_row(reviewed.total),
        "total_abstained": _say(reviewed.total_abstained),
        "probation_note": _say(reviewed.probation_note),
        "findings": findings,
        "not_checked": list(map(_say, reviewed.law.not_run)),
    }


def _charge_row(charge: ChargeReview) -> Row:
    row: Row = {"estimate": _estimate_row(charge.comparison), "cautions": list(map(_say, charge.cautions))}
    if charge.abstained:
        row["abstained"] = _say(charge.abstained)
    if guideline := charge.guideline:
        row["band"] = _say(describe_bands(guideline.bands)) if guideline.bands else None
        row["guideline"] = {
            "months": guideline.months,
            "reference_only": guideline.reference_only,
            "message": _say(describe_guideline(guideline)),
        }
    return row


def _estimate_row(comparison: Comparison | None) -> Row | None:
    if comparison is None:
        return None
    return asdict(comparison.estimate) | {
        "s": comparison.s,
        "flagged": comparison.flagged,
        "standing": comparison.standing,
    }


def _say(words: Message | None) -> str | None:
    return words.render("en") if words else None


def _describe(row: Row) -> str:
    lines = [f"{row['id']} ({row['kind']})"]
    if row["needs_confirmation"]:
        lines.append("  Read from a scan: check the verdict below against the page.")
    lines += [f"  {slip}" for slip in row["slips"]]
    lines += [f"  Not understood: {words['text']}" for words in row["unread"]]
    for sentence in row["sentences"]:
        lines.append(f"  {sentence['defendant']}")
        for charge in sentence["charges"]:
            name = charge["name"] or charge["written"]
            lines.append(_beside(name, charge["term"], charge["estimate"], charge.get("abstained")))
            lines += [f"      {caution}" for caution in charge["cautions"]]
            if charge.get("guideline", {}).get("months"):
                lines.append(f"      {charge['guideline']['message']}")
        if len(sentence["charges"]) > 1:
            total = sentence["total_term"], sentence["total_estimate"], sentence["total_abstained"]
            lines.append(_beside("Total", *total))
        if sentence["probation_months"]:
            lines.append(f"    Probation: {sentence['probation_months']} months")
        if sentence["probation_note"]:
            lines.append(f"    {sentence['probation_note']}")
        lines += [
            f"    {f['severity'].upper()} ({f['citation']}): {f['message']}" for f in sentence["findings"]
        ]
    return "\n".join(lines)


def _beside(name: str, term: str | None, estimate: Row | None, abstained: str | None) -> str:
    if estimate is None:
        return f"    {name}: {term or 'not read'}. {abstained}"
    flag = f"FLAGGED as {estimate['standing']}" if estimate["flagged"] else "not flagged"
    interval = f"{estimate['low']} to {estimate['high']}"
    return f"    {name}: {term}; estimate {estimate['months']} months ({interval}), S {estimate['s']}: {flag}"
