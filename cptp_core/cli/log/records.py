"""What was reviewed, and what was decided."""

from dataclasses import fields
from typing import Annotated

import typer

from cptp_core.cli.log.common import after_writing, the_log, warn
from cptp_core.cli.output import AsJson, Row, emit
from cptp_core.log.model import Case, Decision, LoggedDecision, Opinion, Outcome, Status, trouble_of

app = typer.Typer()
CaseName = Annotated[str, typer.Argument(help="A case's id, its case number, or the start of its key.")]
DecisionId = Annotated[str, typer.Argument(help="As `cptp log show` gives it.")]


@app.command("list")
def list_cases(
    status: Annotated[Status | None, typer.Option(help="Only the cases with this status.")] = None,
    as_json: AsJson = False,
) -> None:
    """List each saved review, oldest first."""
    emit(
        (case_row(case) for case in the_log().cases() if status in (None, case.status)),
        as_json,
        describe_case,
    )


@app.command()
def show(case: CaseName, as_json: AsJson = False) -> None:
    """Show a case's figures as they were saved, and every decision, answer and erasure."""
    from cptp_core.log.erasure import erasures

    log = the_log()
    found = log.case(case)
    row = case_row(found) | log.figures(found.review)
    row["decisions"] = [_decision_row(logged) for logged in log.decisions(found.key)]
    row["erasures"] = [
        {"at": erasure.at.isoformat(), "author": erasure.author, "reason": erasure.reason}
        for erasure in erasures(log, found.key)
    ]
    emit([row], as_json, _describe_history)


@app.command()
def decide(
    case: CaseName,
    opinion: Opinion,
    defendant: Annotated[int | None, typer.Option(min=1, help="Which, from 1. By default, all.")] = None,
    charge: Annotated[int | None, typer.Option(min=1, help="Which of that defendant's, from 1.")] = None,
    term: Annotated[str, typer.Option(help="Your own term, such as 三年六个月 or 3y6m.")] = "",
    probation: Annotated[str, typer.Option(help="Your own period of probation.")] = "",
    reason: str = "",
) -> None:
    """Record a decision on a saved review, and print its id."""
    from cptp_core.judgment.terms import parse_duration, parse_term

    decision = Decision(
        opinion,
        sentence=defendant and defendant - 1,
        charge=charge and charge - 1,
        term=parse_term(term) if term else None,
        probation=parse_duration(probation) if probation else None,
        reason=reason,
    )
    log = the_log()
    receipt = log.decide(log.reopen(log.case(case).review), decision)
    print(receipt.id)
    if receipt.delayed:
        warn([receipt.delayed])
    else:
        after_writing(log)


@app.command()
def answer(decision: DecisionId, text: str) -> None:
    """Record the answer to a disagreement or a referral."""
    log = the_log()
    log.answer(decision, text)
    after_writing(log)


@app.command()
def close(decision: DecisionId, outcome: Outcome, note: str = "") -> None:
    """Close a disagreement or a referral, with its outcome."""
    log = the_log()
    log.close(decision, outcome, note)
    after_writing(log)


@app.command()
def overview(
    by_judgment: Annotated[
        bool, typer.Option("--by-judgment", help="Months of judgment, not of review.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Count flags and agreement, by charge and by month."""
    from dataclasses import asdict

    from cptp_core.log import overview as counting

    counts = counting.overview(the_log(), counting.MonthOf("judgment" if by_judgment else "review"))
    groups = {"all": {"all": counts.whole}, "charge": counts.by_charge, "month": counts.by_month}
    rows = [
        {"id": name or "unknown", "by": by} | asdict(tally)
        for by, tallies in groups.items()
        for name, tally in tallies.items()
    ]
    emit(rows, as_json, _TALLY.format_map)


_TALLY = (
    "{id}: {sentences} sentences, {flagged} flagged of {estimated} estimated; {agreed} agreed, "
    "{disagreed} disagreed, {referred} referred; {flags_upheld} flags upheld of {flags_decided} decided"
)


def case_row(case: Case) -> Row:
    row = {
        field.name: getattr(case, field.name)
        for field in fields(case)
        if field.name not in ("name", "changed")
    }
    more = {"saved": case.saved.isoformat(), "trouble": trouble_of(case).name.lower()}
    return {"id": case.name or case.key} | row | more


def describe_case(row: Row) -> str:
    counts = [f"{name} {row[name]}" for name in ("errors", "flags", "unread", "warnings") if row[name]]
    name = "(erased)" if row["erased"] else f"{row['id']}  {row['defendants']}"
    return f"{row['key'][:12]}  {row['status']:8}  {name}  {row['charges']}  {', '.join(counts)}".rstrip()


def _decision_row(logged: LoggedDecision) -> Row:
    from cptp_core.judgment.terms import describe

    decision = logged.decision
    return {
        "id": logged.id,
        "at": logged.at.isoformat(),
        "author": logged.author,
        "review": logged.review,
        "opinion": decision.opinion,
        "defendant": logged.defendant,
        "charge": logged.charge,
        "term": decision.term and describe(decision.term).render("zh"),
        "probation": decision.probation and describe(decision.probation).render("zh"),
        "reason": decision.reason,
        "blind": decision.blind,
        "status": "superseded" if logged.superseded else logged.status,
        "replies": [
            {"at": reply.at.isoformat(), "author": reply.author, "text": reply.text, "outcome": reply.outcome}
            for reply in logged.replies
        ],
    }


def _describe_history(row: Row) -> str:
    def line(indent: int, entry: Row, *said: object) -> str:
        return " " * indent + "  ".join(
            map(str, filter(None, (entry["at"][:19] + "Z", entry["author"], *said)))
        )

    lines = [describe_case(row), f"  model {row['model_version']}, law of {row['law_version']}"]
    for d in row["decisions"]:
        point = (d[name] for name in ("opinion", "defendant", "charge", "term", "probation", "reason"))
        lines.append(line(2, d, *point, f"[{d['status']}]", d["id"]))
        lines += [line(4, reply, reply["outcome"] or "answer", reply["text"]) for reply in d["replies"]]
    return "\n".join(
        [*lines, *(line(2, erasure, "erased", erasure["reason"]) for erasure in row["erasures"])]
    )
