"""The court's cases: kept in the database, and searched through an index that follows it."""

import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, true, update

from cptp_core.errors import CptpError
from cptp_core.precedents.index import Index, discard_index, open_index
from cptp_core.precedents.model import Precedent, Reading, Status
from cptp_core.settings import Settings
from cptp_core.store.database import Store, open_store
from cptp_core.store.tables import cases, library, library_texts

_RECORD = TypeAdapter(Precedent)
_ROWS_A_QUERY = 500
_INDEX_FORMAT = 1  # raise it when the terms that are indexed change


class Outcome(StrEnum):
    ADDED = "added"
    DUPLICATE = "duplicate"


@dataclass(frozen=True, slots=True)
class Receipt:
    id: str
    outcome: Outcome
    precedent: Precedent  # for a duplicate, the case already held


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, readings: Sequence[Reading]) -> list[Receipt]:
        """All or none. A final text replaces its draft, and an appeal marks the judgment that it sets aside."""
        with self._store.write() as connection:
            revision = _next_revision(connection)
            receipts = []
            for reading in readings:
                receipts.append(_add(connection, reading, revision))
                revision += _ROWS_A_QUERY  # leaves room for those that it reverses
            return receipts

    def remove(self, keys: Sequence[str]) -> None:
        with self._store.write() as connection:
            _delete(connection, keys)
        self.index()

    def mark(self, keys: Sequence[str], status: Status) -> None:
        with self._store.write() as connection:
            _mark(connection, keys, status, _next_revision(connection))

    def get(self, key: str) -> Precedent | None:
        with self._store.read() as connection:
            return next(_precedents(connection, library.c.case_key == key), None)

    def find(self, name: str) -> Precedent:
        """By its id, its number, or the start of its key."""
        by_key = library.c.case_key.startswith(name, autoescape=True) if len(name) >= 8 else library.c.name == name
        with self._store.read() as connection:
            found = list(_precedents(connection, (library.c.name == name) | (library.c.case_number == name) | by_key))
        if not found or not name:
            raise CptpError("precedents.unknown-case", name=name)
        if len(found) > 1:
            raise CptpError("precedents.ambiguous", name=name, keys=", ".join(c.key[:12] for c in found[:10]))
        return found[0]

    def by_revision(self, revisions: Iterable[int]) -> dict[int, Precedent]:
        wanted = select(library).where(library.c.revision.in_(list(revisions)))
        with self._store.read() as connection:
            return {row.revision: _precedent(row) for row in connection.execute(wanted)}

    def text(self, key: str) -> str:
        with self._store.read() as connection:
            packed = connection.scalar(select(library_texts.c.text).where(library_texts.c.case_key == key))
        if packed is None:
            raise CptpError("precedents.unknown-case", name=key[:12])
        return _unpack(packed)

    def size(self) -> int:
        with self._store.read() as connection:
            return connection.scalar(select(func.count()).select_from(library)) or 0

    def precedents(self) -> Iterator[Precedent]:
        """Every case, whatever its status, in the order of their last change."""
        with self._store.read() as connection:
            yield from _precedents(connection, true())

    def readings(self) -> Iterator[Reading]:
        """Every case with its text."""
        return (reading for _, reading in self._load(sorted(self._revisions())))

    def index(self) -> Index:
        with self._store.read() as connection:
            stamp = f"{_INDEX_FORMAT} {self.size()} {connection.scalar(select(func.max(library.c.revision)))}"
        return open_index(stamp, self._generation, self._revisions, self._load)

    def rebuild_index(self) -> Index:
        discard_index()
        return self.index()

    def _generation(self) -> str:
        """An erasure by a colleague must reach this machine's index too."""
        with self._store.read() as connection:
            return f"{_INDEX_FORMAT} {connection.scalar(select(func.count()).where(cases.c.erased))}"

    def _revisions(self) -> set[int]:
        with self._store.read() as connection:
            return set(connection.scalars(select(library.c.revision)))

    def _load(self, revisions: list[int]) -> Iterator[tuple[int, Reading]]:
        joined = select(library, library_texts.c.text, library_texts.c.story).join(
            library_texts, library.c.case_key == library_texts.c.case_key
        )
        for start in range(0, len(revisions), _ROWS_A_QUERY):
            chunk = joined.where(library.c.revision.in_(revisions[start : start + _ROWS_A_QUERY]))
            with self._store.read() as connection:
                rows = connection.execute(chunk.order_by(library.c.revision)).all()
            for row in rows:
                yield row.revision, Reading(_precedent(row), _unpack(row.text), _unpack(row.story))


def open_library(settings: Settings | None = None) -> Library:
    return Library(open_store(settings))


def _add(connection: Connection, reading: Reading, revision: int) -> Receipt:
    case = reading.precedent
    same = library.c.case_key == case.key
    for held in list(_precedents(connection, same | (library.c.case_number == case.number) if case.number else same)):
        if held.key != case.key and held.status is Status.DRAFT and case.status is Status.FINAL:
            _delete(connection, [held.key])
        elif held.key == case.key or _decides(held) == _decides(case):
            return Receipt(case.id, Outcome.DUPLICATE, held)

    if case.number and connection.scalar(select(library.c.case_key).where(library.c.reverses == case.number)):
        case = replace(case, status=Status.REVERSED)
    reverses = case.appealed if case.reverses and case.status is not Status.DRAFT else ""
    if reverses:
        earlier = connection.scalars(select(library.c.case_key).where(library.c.case_number == reverses))
        _mark(connection, earlier.all(), Status.REVERSED, revision + 1)
    row = {"case_key": case.key, "revision": revision, "name": case.id, "status": case.status}
    record = _RECORD.dump_json(replace(case, id=""), exclude_defaults=True)
    connection.execute(insert(library), row | {"case_number": case.number, "reverses": reverses, "record": record})
    texts = {"case_key": case.key, "text": _pack(reading.text), "story": _pack(reading.story)}
    connection.execute(insert(library_texts), texts)
    return Receipt(case.id, Outcome.ADDED, case)


def _decides(case: Precedent) -> tuple[Any, ...]:
    """With its number, what makes two copies of a judgment one, even if one has its names masked."""
    return case.court, case.decided, [(entry.charge, entry.term) for entry in case.entries]


def _mark(connection: Connection, keys: Sequence[str], status: Status, revision: int) -> None:
    for offset, key in enumerate(keys):
        changed = update(library).where(library.c.case_key == key)
        connection.execute(changed.values(status=status, revision=revision + offset))


def _delete(connection: Connection, keys: Sequence[str]) -> None:
    for key in keys:
        for table in (library, library_texts):
            connection.execute(delete(table).where(table.c.case_key == key))


def _next_revision(connection: Connection) -> int:
    """From the clock, so that the revision of a removed case is never given again."""
    return max((connection.scalar(select(func.max(library.c.revision))) or 0) + 1, time.time_ns())


def _precedents(connection: Connection, condition: ColumnElement[bool]) -> Iterator[Precedent]:
    return map(_precedent, connection.execute(select(library).where(condition).order_by(library.c.revision)))


def _precedent(row: Row) -> Precedent:
    return replace(_RECORD.validate_json(row.record), id=row.name, status=Status(row.status))


def _pack(text: str) -> bytes:
    return zlib.compress(text.encode("utf-16-le", "surrogatepass"), 1)


def _unpack(packed: bytes) -> str:
    return zlib.decompress(packed).decode("utf-16-le", "surrogatepass")
