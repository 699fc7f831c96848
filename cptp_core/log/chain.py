"""Entries, each of which holds the hash of the one that its installation wrote before."""

import getpass
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, Row, insert, select, text

from cptp_core.errors import CptpError
from cptp_core.paths import home
from cptp_core.store.database import identity
from cptp_core.store.keys import digest
from cptp_core.store.tables import contents, entries, storable

# The columns that an entry's hash covers, in order. Stored logs depend on this: never change it.
_HASHED = ("id", "chain", "sequence", "previous", "at", "author", "kind", "case_key", "body", "content_hash")
Head = tuple[int, str]  # the sequence and hash of a chain's newest entry


class Kind(StrEnum):
    REVIEW = "review"
    DECISION = "decision"
    ANSWER = "answer"
    CLOSURE = "closure"
    ERASURE = "erasure"
    RESTORE = "restore"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def hash_of(entry: Any) -> str:
    return digest(json.dumps([entry[column] for column in _HASHED], separators=(",", ":"), default=repr))


@dataclass(frozen=True, slots=True)
class Pen:
    """Appends one person's entries inside one write transaction."""

    connection: Connection
    author: str
    chain: str
    noted: Head = (0, "")

    def append(
        self, kind: Kind, case: str, body: dict[str, Any], content: bytes = b"", id: str = "", at: str = ""
    ) -> str:
        sequence, previous = self.head()
        entry = {
            "id": id or uuid4().hex,
            "chain": self.chain,
            "sequence": sequence + 1,
            "previous": previous,
            "at": at or now(),
            "author": self.author,
            "kind": kind.value,
            "case_key": case,
            "body": storable(json.dumps(body, ensure_ascii=False, separators=(",", ":"))),
            "content_hash": digest(content) if content else "",
        }
        self.connection.execute(insert(entries), entry | {"hash": hash_of(entry)})
        if content:
            self.connection.execute(
                insert(contents), {"entry": entry["id"], "case_key": case, "data": content}
            )
        return str(entry["id"])

    def head(self) -> Head:
        """If the database has lost this chain's end, the gap is kept: no later entry papers over it."""
        newest = select(entries.c.sequence, entries.c.hash).where(entries.c.chain == self.chain)
        row = self.connection.execute(newest.order_by(entries.c.sequence.desc()).limit(1)).first()
        return max((row.sequence, row.hash) if row else (0, ""), self.noted)


def take_pen(connection: Connection, reviewer: str) -> Pen:
    chain = own_chain(connection)
    return Pen(connection, author_name(connection, reviewer), chain, noted_head(chain))


def author_name(connection: Connection, reviewer: str) -> str:
    if connection.dialect.name == "postgresql":
        return connection.execute(text("SELECT session_user")).scalar_one()
    return storable(reviewer.strip() or _account())


def own_chain(connection: Connection) -> str:
    """One for each installation and database, so that chains never collide when logs merge."""
    return f"{_installation()}-{identity(connection)[:16]}"


def author_of(entry: Row[Any]) -> str:
    """The server vouches only for the role, so a different name, from a copied log, is shown beside it."""
    return entry.author if entry.role in (None, entry.author) else f"{entry.author} ({entry.role})"


def content_of(connection: Connection, entry: str) -> bytes | None:
    """None once erased."""
    row = connection.execute(
        select(contents.c.data, entries.c.content_hash)
        .join(entries, entries.c.id == contents.c.entry)
        .where(contents.c.entry == entry)
    ).first()
    if row and digest(row.data) != row.content_hash:
        raise CptpError("log.altered-review")
    return row.data if row else None


def note_head(chain: str, head: Head) -> None:
    """Keep the newest hash outside the database: a chain alone can't show that its end was cut off."""
    with suppress(OSError):  # the entry is committed, and an older note is still true
        note = _head_file(chain)
        note.parent.mkdir(mode=0o700, exist_ok=True)
        draft = note.with_name(uuid4().hex)
        try:
            draft.write_text(f"{head[0]} {head[1]}", "ascii")
            draft.replace(note)
        finally:
            draft.unlink(missing_ok=True)


def noted_head(chain: str) -> Head:
    with suppress(OSError):
        if found := re.fullmatch(
            r"(\d{1,9}) ([0-9a-f]{64})", _head_file(chain).read_text("ascii", "replace")
        ):
            return int(found[1]), found[2]
    return 0, ""


def _head_file(chain: str) -> Path:
    return home() / "heads" / chain


def _installation() -> str:
    path = home() / "installation"
    if not (path.exists() and path.stat().st_size):
        path.write_text(uuid4().hex[:16], "ascii")
    return digest(path.read_bytes())[:16]


def _account() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account without a name
        return "?"
