"""Saved reviews, and the line that lists keep for each case."""

import json
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from cptp_core.errors import CptpError
from cptp_core.judgment.minors import is_sealed
from cptp_core.log import snapshot
from cptp_core.log.chain import Kind, Pen, content_of, now
from cptp_core.log.decisions import decisions_in, status_of
from cptp_core.log.figures import Figures, counts_of, figures_of
from cptp_core.log.model import Case, Status
from cptp_core.log.revisions import earlier_draft, sketch_of
from cptp_core.review.model import Review
from cptp_core.store.keys import digest, text_key
from cptp_core.store.tables import cases, contents, entries


@dataclass(frozen=True, slots=True)
class Prepared:
    """A review ready to be written. Making one is the slow part, and needs no database."""

    key: str
    name: str
    frozen: bytes
    figures: Figures
    summary: dict[str, Any]


def prepare(review: Review) -> Prepared:
    frozen = snapshot.freeze(review)
    reopened = snapshot.thaw(frozen)  # what would not open later is refused now
    # The same review under another file name, or after it was reopened, is not a new one.
    fingerprint = digest(snapshot.to_json(snapshot.to_plain(reopened) | {"id": ""}))
    figures = figures_of(review) | {"fingerprint": fingerprint}
    return Prepared(text_key(review.judgment.text), review.id, frozen, figures, _summary(review, figures))


def save(pen: Pen, prepared: Prepared, make_current: bool = False) -> tuple[str, bool]:
    """The id of the review's entry, and whether it was appended: this very review may be there already."""
    connection, key = pen.connection, prepared.key
    known = connection.execute(select(cases.c.erased, cases.c.review).where(cases.c.key == key)).first()
    entry = _entry_of(connection, prepared) if known else None
    if entry and not make_current:
        return entry, False
    appended = entry is None
    entry = entry or pen.append(Kind.REVIEW, key, prepared.figures, prepared.frozen)
    if (
        known
        and not (make_current or known.erased)
        and _undoes_correction(connection, known.review, prepared)
    ):
        return entry, appended
    line = prepared.summary | {"review": entry, "erased": False}
    if not known or known.erased:
        line["name"] = prepared.name
    if known:
        connection.execute(update(cases).where(cases.c.key == key), line)
        refresh(connection, key)
    else:
        line |= {"key": key, "saved": now(), "status": Status.PENDING, "changed": next_change(connection)}
        connection.execute(insert(cases), line | {"revises": earlier_draft(connection, line)})
    return entry, appended


def refresh(connection: Connection, key: str) -> None:
    """Bring a case's status into line with its entries."""
    figures = figures_in(
        connection, connection.scalar(select(cases.c.review).where(cases.c.key == key)) or ""
    )
    status = status_of(figures, decisions_in(connection, key))
    connection.execute(
        update(cases).where(cases.c.key == key), {"status": status, "changed": next_change(connection)}
    )


def figures_in(connection: Connection, review: str) -> Figures:
    try:
        return json.loads(connection.scalar(select(entries.c.body).where(entries.c.id == review)) or "")
    except ValueError:
        raise CptpError("log.altered-review") from None


def next_change(connection: Connection) -> int:
    return (connection.scalar(select(func.max(cases.c.changed))) or 0) + 1


def list_cases(connection: Connection, condition: ColumnElement[bool]) -> list[Case]:
    columns = [cases.c[field.name] for field in fields(Case)]
    rows = connection.execute(select(*columns).where(condition).order_by(cases.c.saved, cases.c.key))
    return [
        Case(key, review, datetime.fromisoformat(saved), changed, Status(status), *rest)
        for key, review, saved, changed, status, *rest in rows
    ]


def reopen(connection: Connection, entry: str) -> Review:
    frozen = content_of(connection, entry)
    if frozen is None:
        raise CptpError("log.erased")
    return snapshot.thaw(frozen)


def _undoes_correction(connection: Connection, current: str, prepared: Prepared) -> bool:
    """Reading a file again must not displace what a reviewer corrected in it."""
    return figures_in(connection, current)["corrected"] and not prepared.figures["corrected"]


def _entry_of(connection: Connection, prepared: Prepared) -> str | None:
    unerased = select(entries.c.id, entries.c.body).join(contents, contents.c.entry == entries.c.id)
    rows = connection.execute(
        unerased.where(entries.c.case_key == prepared.key, entries.c.kind == Kind.REVIEW)
    )
    fingerprint = prepared.figures["fingerprint"]
    return next((id for id, body in rows.all() if json.loads(body)["fingerprint"] == fingerprint), None)


def _summary(review: Review, figures: Figures) -> dict[str, Any]:
    judgment = review.judgment
    names = [reviewed.sentence.defendant for reviewed in review.sentences]
    charges = [c.charge.name or c.charge.written for reviewed in review.sentences for c in reviewed.charges]
    return counts_of(figures) | {
        "sealed": is_sealed(judgment),
        "case_number": judgment.case_number or "",
        "court": judgment.court or "",
        "decided": judgment.decided.isoformat() if judgment.decided else "",
        "defendants": "、".join(names),
        "charges": "；".join(dict.fromkeys(charges)),
        "parties_key": digest("、".join(sorted(names))),
        "sketch": sketch_of(judgment.text),
    }
