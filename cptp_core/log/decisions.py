"""Decisions, and a disagreement's way from open to answered to closed."""

import json
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, Row, select

from cptp_core.errors import CptpError
from cptp_core.log import snapshot
from cptp_core.log.chain import Kind, Pen, author_of
from cptp_core.log.figures import Figures, of_duration, of_term
from cptp_core.log.model import Decision, LoggedDecision, Outcome, Reply, Status
from cptp_core.review.model import Review
from cptp_core.store.tables import contents, entries

LONGEST_NOTE = 100_000  # characters


def check(review: Review, decision: Decision) -> None:
    _check_length(decision.reason)
    if decision.sentence is None:
        exists = decision.charge is None
    else:
        exists = 0 <= decision.sentence < len(review.sentences) and (
            decision.charge is None or 0 <= decision.charge < len(review.sentences[decision.sentence].charges)
        )
    if not exists:
        raise CptpError("log.no-such-point")


def append_decision(
    pen: Pen, case: str, entry: str, review: Review, decision: Decision, id: str, at: str
) -> str:
    """`entry` is the saved review. Repeating one's standing decision appends nothing."""
    defendant, charge = _names(review, decision)
    body: dict[str, Any] = {
        "review": entry,
        "opinion": decision.opinion.value,
        "sentence": decision.sentence,
        "charge": decision.charge,
        "charge_name": charge,
        "term": of_term(decision.term),
        "probation": of_duration(decision.probation),
        "blind": decision.blind,
    }
    earlier = [
        logged
        for logged in decisions_in(pen.connection, case)
        if logged.author == pen.author
        and not logged.superseded
        and _same_point(logged, decision, defendant, charge)
    ]
    for logged in earlier:
        if (logged.review, logged.decision) == (entry, decision) and logged.status is not Status.CLOSED:
            return logged.id
    body["supersedes"] = [logged.id for logged in earlier]
    return pen.append(Kind.DECISION, case, body, note(decision.reason, defendant=defendant), id, at)


def append_reply(pen: Pen, decision: str, text: str, outcome: Outcome | None) -> str:
    """An answer or, with an outcome, the closing. Returns the case's key."""
    _check_length(text)
    case = pen.connection.scalar(select(entries.c.case_key).where(entries.c.id == decision))
    logged = next((d for d in decisions_in(pen.connection, case or "") if d.id == decision), None)
    if logged is None:
        raise CptpError("log.no-such-decision", id=decision)
    if [(r.author, r.text, r.outcome) for r in logged.replies[-1:]] == [(pen.author, text, outcome)]:
        return logged.case  # sent again after a lost connection
    if logged.superseded or logged.status not in (Status.OPEN, Status.ANSWERED):
        raise CptpError("log.not-open")
    if not (outcome or text.strip()):
        raise CptpError("log.empty-answer")
    kind = Kind.CLOSURE if outcome else Kind.ANSWER
    pen.append(kind, logged.case, {"decision": decision, "outcome": outcome}, note(text))
    return logged.case


def note(text: str, **more: str) -> bytes:
    """Salted, or a short note could be guessed from its hash after erasure."""
    return snapshot.to_json({"text": text, "salt": uuid4().hex, **more})


def decisions_in(connection: Connection, case: str | None) -> list[LoggedDecision]:
    """Of one case or of all, oldest first."""
    query = (
        select(entries, contents.c.data)
        .outerjoin(contents, contents.c.entry == entries.c.id)
        .where(entries.c.kind.in_([Kind.DECISION, Kind.ANSWER, Kind.CLOSURE]))
        .order_by(entries.c.number)
    )
    decisions, superseded, replies = [], set(), defaultdict(list)
    for row in connection.execute(query if case is None else query.where(entries.c.case_key == case)).all():
        try:
            body, words = json.loads(row.body), json.loads(row.data or "{}")
            if row.kind == Kind.DECISION:
                decisions.append(_decision(row, body, words))
                superseded |= {(author_of(row), id) for id in body["supersedes"]}
            else:
                outcome = body["outcome"] and Outcome(body["outcome"])
                reply = Reply(datetime.fromisoformat(row.at), author_of(row), words.get("text", ""), outcome)
                replies[body["decision"]].append(reply)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise CptpError("log.altered-review") from error
    return [
        replace(d, superseded=(d.author, d.id) in superseded, replies=tuple(replies[d.id])) for d in decisions
    ]


def covers(logged: LoggedDecision, sentence: int, charge: int, name: str | None) -> bool:
    """Whether it speaks to that charge. A correction can put another one at the place that was decided."""
    decision = logged.decision
    return (
        decision.sentence in (None, sentence)
        and decision.charge in (None, charge)
        and logged.charge in ("", name)
    )


def status_of(figures: Figures, decisions: list[LoggedDecision]) -> Status:
    standing = [logged for logged in decisions if not logged.superseded]
    statuses = {logged.status for logged in standing} or {Status.PENDING}
    for s, sentence in enumerate(figures["sentences"]):
        for c, charge in enumerate(sentence["charges"]):
            if not any(covers(logged, s, c, charge["name"]) for logged in standing):
                statuses.add(Status.PARTLY)
    return next(status for status in Status if status in statuses)


def _decision(row: Row[Any], body: dict[str, Any], words: dict[str, str]) -> LoggedDecision:
    return LoggedDecision(
        id=row.id,
        case=row.case_key,
        review=body["review"],
        at=datetime.fromisoformat(row.at),
        author=author_of(row),
        decision=snapshot.from_plain(Decision, body | {"reason": words.get("text", "")}),
        defendant=words.get("defendant", ""),
        charge=body["charge_name"],
    )


def _names(review: Review, decision: Decision) -> tuple[str, str]:
    if decision.sentence is None:
        return "", ""
    reviewed = review.sentences[decision.sentence]
    charge = None if decision.charge is None else reviewed.charges[decision.charge].charge.name
    return reviewed.sentence.defendant, charge or ""


def _same_point(logged: LoggedDecision, decision: Decision, defendant: str, charge: str) -> bool:
    # A correction can put another defendant or charge at an index.
    earlier = (logged.decision.sentence, logged.decision.charge, logged.defendant, logged.charge)
    return earlier == (decision.sentence, decision.charge, defendant, charge)


def _check_length(text: str) -> None:
    if len(text) > LONGEST_NOTE:
        raise CptpError("log.long-note", limit=LONGEST_NOTE)
