"""The rows of the spreadsheets: the docket, the log, and one review's charges."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path

from cptp_core.docket.queue import Failed
from cptp_core.judgment.terms import describe
from cptp_core.log.model import Case, LoggedDecision, is_undecided, label
from cptp_core.messages import Language, Message, message
from cptp_core.report.masking import pseudonyms
from cptp_core.report.privacy import Privacy
from cptp_core.report.sentences import points_of, standing_of, term_words
from cptp_core.report.sheets import Cell, Column, save_sheet
from cptp_core.report.voice import Voice
from cptp_core.review.model import Comparison, Review
from cptp_core.store.keys import text_key

Row = Mapping[str, Cell | Message]

# Each column's entry in the catalogue, and its width.
DOCKET = {"key": 14, "number": 28, "document": 24, "court": 26, "decided": 12, "defendants": 16}
DOCKET |= {"charges": 24, "errors": 8, "warnings": 8, "flags": 8, "unread": 8, "lowest-s": 8}
DOCKET |= {"status": 12, "saved": 17, "remark": 36}
LOG = {"at": 17, "author": 12, "action": 10, "key": 14, "number": 28, "defendants": 12, "charges": 20}
LOG |= {"opinion": 12, "own-term": 20, "own-probation": 12, "blind": 8, "reason": 50}
LOG |= {"status": 12, "entry": 14}
REVIEW = {"key": 14, "number": 28, "defendants": 12, "charges": 22, "term": 20, "months": 8, "probation": 12}
REVIEW |= {"estimate": 8, "low": 8, "high": 8, "s": 6, "standing": 12, "finding": 60, "remark": 40}


def docket_row(case: Case, privacy: Privacy, hide_estimate: bool) -> Row:
    row: Row = {"key": case.key[:12], "status": label(case.status), "saved": case.saved}
    if _is_withheld(case, privacy):
        return {**row, "remark": message("report.mark-sealed")}
    hidden = hide_estimate and is_undecided(case)
    revises = message("report.revises", key=case.revises[:12]) if case.revises else None
    return {
        **row,
        "number": case.case_number,
        "document": None if privacy.masked else case.name,  # files are often named after the defendant
        "court": case.court,
        "decided": date.fromisoformat(case.decided) if case.decided else None,
        "defendants": "、".join(map(_naming(case, privacy), case.defendants.split("、"))),
        "charges": case.charges,
        "errors": case.errors,
        "warnings": case.warnings,
        "unread": case.unread,
        "flags": None if hidden else case.flags,
        "lowest-s": None if hidden else case.lowest_s,
        "remark": message("report.erased") if case.erased else revises,
    }


def failure_row(failed: Failed, privacy: Privacy) -> Row:
    name = None if privacy.masked else failed.name
    return {"document": name, "status": message("report.failed"), "saved": failed.at, "remark": failed.cause}


def log_rows(
    logged: LoggedDecision, case: Case, privacy: Privacy, typed: Callable[[str], str]
) -> Iterator[Row]:
    """The decision, then its answers and its closing. `typed` masks a note."""
    decision, withheld = logged.decision, _is_withheld(case, privacy)
    about: Row = {"key": case.key[:12], "entry": logged.id[:12]}
    if not withheld:
        defendant = _naming(case, privacy)(logged.defendant)
        about = {**about, "number": case.case_number, "defendants": defendant, "charges": logged.charge}

    def note(text: str) -> str | Message:
        return message("report.withheld") if withheld else text and typed(text)

    yield {
        **about,
        "at": logged.at,
        "author": logged.author,
        "action": message("report.column-opinion"),
        "opinion": label(decision.opinion),
        "own-term": describe(decision.term) if decision.term and not withheld else None,
        "own-probation": describe(decision.probation) if decision.probation and not withheld else None,
        "blind": message("report.yes" if decision.blind else "report.no"),
        "reason": note(decision.reason),
        "status": message("report.status-superseded") if logged.superseded else label(logged.status),
    }
    for reply in logged.replies:
        yield {
            **about,
            "at": reply.at,
            "author": reply.author,
            "action": message("report.column-outcome" if reply.outcome else "report.column-answer"),
            "opinion": label(reply.outcome) if reply.outcome else None,
            "reason": note(reply.text),
        }


def review_rows(review: Review, voice: Voice) -> Iterable[Row]:
    """A sentence's probation and findings stand on its last row."""
    for reviewed in review.sentences:
        rows: list[Row] = [
            {
                "key": text_key(review.judgment.text)[:12],
                "number": voice("withheld") if voice.sealed else review.judgment.case_number,
                "defendants": voice.say(reviewed.sentence.defendant),
                "charges": title,
                "term": term_words(term, voice),
                "months": term.length.in_months if term and term.is_fixed else None,
                **_figures(comparison),
                "standing": voice(f"standing-{standing_of(comparison, review.flag_at_s)}"),
                "remark": "\n".join(
                    map(voice.say, [abstained] if abstained else charge.cautions if charge else [])
                ),
            }
            for title, term, comparison, abstained, charge in points_of(reviewed, voice)
        ]
        findings = (
            voice(
                "finding",
                severity=voice(f"severity-{f.severity}"),
                words=voice.say(f.message),
                citation=f.citation,
            )
            for f in reviewed.law.findings
        )
        probation = reviewed.sentence.probation
        yield from rows[:-1]
        yield {
            **rows[-1],
            "probation": describe(probation) if probation else None,
            "finding": "\n".join(findings),
        }


def _figures(comparison: Comparison | None) -> Row:
    if comparison is None:
        return {}
    estimate = comparison.estimate
    return {"estimate": estimate.months, "low": estimate.low, "high": estimate.high, "s": comparison.s}


def _is_withheld(case: Case, privacy: Privacy) -> bool:
    return case.sealed and not privacy.unsealed


def _naming(case: Case, privacy: Privacy) -> Callable[[str], str]:
    if not privacy.masked:
        return str
    shown = pseudonyms(case.defendants.split("、"))
    return lambda name: shown.get(name) or pseudonyms([name]).get(name, "")


def save(path: Path, title: str, widths: dict[str, int], rows: Iterable[Row], language: Language) -> None:
    def said(cell: Cell | Message) -> Cell:
        return cell.render(language) if isinstance(cell, Message) else cell

    columns = [
        Column(Message(f"report.column-{name}").render(language), width) for name, width in widths.items()
    ]
    cells = ([said(row.get(name)) for name in widths] for row in rows)
    save_sheet(path, Message(f"report.{title}").render(language), columns, cells)
