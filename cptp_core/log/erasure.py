"""Erasing a case's words when its retention ends. Its figures, its decisions and a record of this stay."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from uuid import uuid4

from sqlalchemy import Connection, delete, insert, select, update

from cptp_core.errors import CptpError
from cptp_core.log.cases import list_cases, next_change
from cptp_core.log.chain import Kind, Pen, author_of
from cptp_core.log.log import Log
from cptp_core.log.model import Case
from cptp_core.messages import Message, message
from cptp_core.precedents.model import is_exact
from cptp_core.store.backups import backups_locked, backups_root
from cptp_core.store.database import file_store, identity, local_store
from cptp_core.store.errors import StoreError
from cptp_core.store.roles import owners, require_owner
from cptp_core.store.tables import cases, contents, entries, library, metadata, properties

LONGEST_REASON = 200
_HOLDERS = [table for table in metadata.sorted_tables if "case_key" in table.c and table is not entries]
_BLANK = dict.fromkeys(("name", "case_number", "court", "defendants", "parties_key"), "") | {"sketch": b""}


@dataclass(frozen=True, slots=True)
class Erasure:
    case: str
    at: datetime
    author: str
    reason: str


def due_for_erasure(log: Log, before: date) -> list[Case]:
    """Those decided before that day or, where the judgment has no date, saved before it."""
    day, line = before.isoformat(), cases.c
    old = ((line.decided != "") & (line.decided < day)) | ((line.decided == "") & (line.saved < day))
    with log.store.read() as connection:
        return list_cases(connection, old & ~line.erased)


def erase(log: Log, keys: Collection[str], reason: str = "") -> list[Message]:
    """From the log, the library, its index and this machine's backups. Returns what could not be reached."""
    if len(reason) > LONGEST_REASON:
        raise CptpError("log.long-note", limit=LONGEST_REASON)
    log.deliver()  # or a decision that waits would bring its text back
    copies = _library_copies(log, keys)
    with log.writing() as pen:
        require_owner(pen.connection, log.store)
        for key in dict.fromkeys([*keys, *copies]):
            erase_case(pen, key, reason)
    return [*_scrubbed(log), *sweep(log)]


def erasures(log: Log, key: str | None = None) -> list[Erasure]:
    query = select(entries).where(entries.c.kind == Kind.ERASURE).order_by(entries.c.number)
    with log.store.read() as connection:
        rows = connection.execute(query if key is None else query.where(entries.c.case_key == key))
        return [
            Erasure(
                row.case_key, datetime.fromisoformat(row.at), author_of(row), json.loads(row.body)["reason"]
            )
            for row in rows
        ]


def sweep(log: Log) -> list[Message]:
    """Carry the log's new erasures, a colleague's included, to all else on this machine that holds the case.

    Whatever can't be reached is returned, and tried again the next time.
    """
    with log.store.read() as connection:
        mark = f"swept {identity(connection)}"
    with local_store().read() as connection:
        swept = int(connection.scalar(select(properties.c.value).where(properties.c.name == mark)) or 0)
    with log.store.read() as connection:
        gone = erased_cases(connection, after=swept)
        if log.store.is_server:  # a reviewer's own erasure, copied across, binds nobody else
            keepers = owners(connection)
            gone = {key: record for key, record in gone.items() if record["role"] in keepers}
    if not gone:
        return []
    from cptp_core.precedents.index import discard_index

    discard_index()
    problems = list[Message]()
    if log.store.is_server:
        local = Log(local_store(), log.reviewer)
        with local.writing() as pen:
            repeat_erasures(pen, gone)
        problems += _scrubbed(local)
    with backups_locked():
        for path in sorted(backups_root().glob("*/*.sqlite3")):
            try:
                erase_from_file(path, gone)
            except StoreError as error:
                damaged = error.message.code == "store.damaged"
                cause = message("log.bad-file", path=str(path)) if damaged else error.message
                problems.append(message("log.not-erased", cause=cause))
    if not problems:
        with local_store().write() as connection:
            connection.execute(delete(properties).where(properties.c.name == mark))
            newest = max(record["number"] for record in gone.values())
            connection.execute(insert(properties), {"name": mark, "value": str(newest)})
    return problems


def erased_cases(connection: Connection, after: int = 0) -> dict[str, dict]:
    """The record of each erasure, by its case, unless that was saved again since."""
    query = select(entries).where(entries.c.kind == Kind.ERASURE, entries.c.number > after)
    for table in (contents, library):
        query = query.where(~select(table.c.case_key).where(table.c.case_key == entries.c.case_key).exists())
    return {
        row["case_key"]: dict(row) for row in connection.execute(query.order_by(entries.c.number)).mappings()
    }


def erase_from_file(path: Path, gone: dict[str, dict]) -> None:
    """A backup gets its own record of each erasure, and so still verifies."""
    copy = file_store(path)
    with copy.write() as connection:
        erased = repeat_erasures(Pen(connection, "", uuid4().hex), gone)
    if erased:
        copy.scrub()


def repeat_erasures(pen: Pen, gone: dict[str, dict]) -> bool:
    """Under the name, time and reason of each original. Returns whether there was anything to erase."""
    erased = False
    for key, record in gone.items():
        as_then = Pen(pen.connection, record["author"], pen.chain, pen.noted)
        erased |= erase_case(as_then, key, json.loads(record["body"])["reason"], record["at"])
    return erased


def erase_case(pen: Pen, key: str, reason: str, at: str = "") -> bool:
    connection = pen.connection
    ids = list(connection.scalars(select(contents.c.entry).where(contents.c.case_key == key)))
    removed = [
        connection.execute(delete(table).where(table.c.case_key == key)).rowcount for table in _HOLDERS
    ]
    if not any(removed):
        return False
    blank_line(connection, key)
    pen.append(Kind.ERASURE, key, {"entries": ids, "reason": reason}, at=at)
    return True


def blank_line(connection: Connection, key: str) -> None:
    blank = _BLANK | {"erased": True, "changed": next_change(connection)}
    connection.execute(update(cases).where(cases.c.key == key), blank)


def _library_copies(log: Log, keys: Collection[str]) -> list[str]:
    """The library can hold the same judgment in other words, as published with its names masked."""
    from cptp_core.precedents.library import Library

    pairs = select(library.c.case_key, cases.c.court, cases.c.case_number).join(
        cases, cases.c.case_number == library.c.case_number
    )
    with log.store.read() as connection:
        found = [
            row
            for key in keys
            for row in connection.execute(pairs.where(cases.c.key == key, cases.c.case_number != ""))
        ]
    numbered = ((Library(log.store).get(key), court) for key, court, number in found if is_exact(number))
    return [held.key for held, court in numbered if held and held.court == court]


def _scrubbed(log: Log) -> Iterator[Message]:
    try:
        log.store.scrub()
    except StoreError as error:
        yield message("log.not-scrubbed", cause=error.message)
