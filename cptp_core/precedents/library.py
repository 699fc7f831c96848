"""The court's cases: kept in the database, and searched through an index that follows it."""

import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, func, insert, select, true, update

from cptp_core.errors import CptpError
from cptp_core.precedents.finality import plain_number
from cptp_core.precedents.index import Index, discard_index, open_index
from cptp_core.precedents.model import Precedent, Reading, Status, is_exact
from cptp_core.settings import Settings
from cptp_core.store.database import Store, identity, open_store
from cptp_core.store.tables import entries, library, library_texts, storable
from cptp_core.text.clean import normalise

_RECORD = TypeAdapter(Precedent)
_ROWS_A_QUERY = 500
_INDEX_FORMAT = 1  # raise it when the terms that are indexed change
_SIZE = select(func.count()).select_from(library)
_NEWEST = select(func.max(library.c.revision))
_RELATED = select(library).where(
    (library.c.case_key == bindparam("key"))
    | library.c.case_number.in_(bindparam("numbers", expanding=True))
    | (library.c.reverses == bindparam("origin"))
)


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
        """All or none. A final text replaces its draft, and an appeal marks what it sets aside."""
        with self._store.write() as connection:
            revisions = _new_revisions(connection)
            return [_add(connection, reading, revisions) for reading in readings]

    def remove(self, keys: Sequence[str]) -> None:
        with self._store.write() as connection:
            _delete(connection, keys)
        self.index()

    def mark(self, keys: Sequence[str], status: Status) -> None:
        with self._store.write() as connection:
            _mark(connection, keys, status, _new_revisions(connection))
            for case in list(_precedents(connection, library.c.case_key.in_(keys))):
                tried = list(_precedents(connection, library.c.case_number.in_(case.earlier)))
                undone = [one.key for one in tried if _sets_aside(case, one) and _same_parties(case, one)]
                _mark(connection, undone, Status.REVERSED, _new_revisions(connection))

    def get(self, key: str) -> Precedent | None:
        return self.held([key]).get(key)

    def held(self, keys: Sequence[str]) -> dict[str, Precedent]:
        with self._store.read() as connection:
            return {case.key: case for case in _precedents(connection, library.c.case_key.in_(keys))}

    def find(self, name: str) -> Precedent:
        """By its id, its number, or the start of its key."""
        number = plain_number(storable(normalise(name)))
        called = (library.c.name == name) | (library.c.case_number == number)
        if len(number) >= 8:
            called |= library.c.case_key.startswith(number, autoescape=True)
        with self._store.read() as connection:
            found = list(_precedents(connection, called))
        if not found or not number:
            raise CptpError("precedents.unknown-case", name=name)
        if len(found) > 1:
            raise CptpError("precedents.ambiguous", name=name, keys=", ".join(c.key[:12] for c in found[:10]))
        return found[0]

    def by_revision(self, revisions: Iterable[int]) -> dict[int, Precedent]:
        with self._store.read() as connection:
            chunks = (connection.execute(select(library).where(chunk)) for chunk in _chunks(list(revisions)))
            return {row.revision: _precedent(row) for rows in chunks for row in rows}

    def text(self, key: str) -> str:
        with self._store.read() as connection:
            packed = connection.scalar(select(library_texts.c.text).where(library_texts.c.case_key == key))
        if packed is None:
            raise CptpError("precedents.unknown-case", name=key[:12])
        return _unpack(packed)

    def size(self) -> int:
        with self._store.read() as connection:
            return connection.scalar(_SIZE) or 0

    def precedents(self) -> Iterator[Precedent]:
        """Every case, whatever its status, in the order of their last change."""
        with self._store.read() as connection:
            yield from _precedents(connection, true())

    def readings(self) -> Iterator[Reading]:
        """Every case with its text."""
        return (reading for _, reading in self._load(sorted(self._revisions())))

    def index(self) -> Index:
        with self._store.read() as connection:
            # An erasure by a colleague, or a restore, must leave no trace in this machine's index.
            erasures = connection.scalar(select(func.count()).where(entries.c.kind == "erasure"))
            generation = f"{_INDEX_FORMAT} {identity(connection)} {erasures}"
            stamp = f"{connection.scalar(_SIZE)} {connection.scalar(_NEWEST)}"
        return open_index(generation, stamp, self._revisions, self._load)

    def rebuild_index(self) -> Index:
        discard_index()
        return self.index()

    def _revisions(self) -> set[int]:
        with self._store.read() as connection:
            return set(connection.scalars(select(library.c.revision)))

    def _load(self, revisions: list[int]) -> Iterator[tuple[int, Reading]]:
        joined = select(library, library_texts.c.text, library_texts.c.story).join(
            library_texts, library.c.case_key == library_texts.c.case_key
        )
        for chunk in _chunks(revisions):
            with self._store.read() as connection:
                rows = connection.execute(joined.where(chunk).order_by(library.c.revision)).all()
            for row in rows:
                text = _unpack(row.text)
                yield row.revision, Reading(_precedent(row), text, _unpack(row.story) or text)


def open_library(settings: Settings | None = None) -> Library:
    return Library(open_store(settings))


def _add(connection: Connection, reading: Reading, revisions: Iterator[int]) -> Receipt:
    case = reading.precedent
    origin = next(filter(is_exact, (*case.earlier, case.number)), "")
    numbers = [number for number in (case.number, *case.earlier) if is_exact(number)]
    rows = connection.execute(_RELATED, {"key": case.key, "numbers": numbers, "origin": origin or None}).all()
    related = [held for held in map(_precedent, rows) if held.key == case.key or _same_parties(held, case)]
    for held in related:
        if held.key == case.key:
            return Receipt(case.id, Outcome.DUPLICATE, held)
    for held in related:
        if held.number != case.number:
            continue
        was_draft, is_draft = held.status is Status.DRAFT, case.status is Status.DRAFT
        if was_draft and not is_draft:
            _delete(connection, [held.key])
        elif (is_draft and not was_draft) or _decides(held) == _decides(case):
            return Receipt(case.id, Outcome.DUPLICATE, held)

    if any(_sets_aside(held, case) for held in related):
        case = replace(case, status=Status.REVERSED)
    _mark(connection, [held.key for held in related if _sets_aside(case, held)], Status.REVERSED, revisions)
    row = {"case_key": case.key, "revision": next(revisions), "name": case.id, "status": case.status}
    row |= {"case_number": case.number, "reverses": origin if case.reverses else ""}
    record = _RECORD.dump_json(replace(case, id=""), exclude_defaults=True)
    connection.execute(insert(library), row | {"record": record})
    story = "" if reading.story is reading.text else reading.story
    connection.execute(
        insert(library_texts), {"case_key": case.key, "text": _pack(reading.text), "story": _pack(story)}
    )
    return Receipt(case.id, Outcome.ADDED, case)


def _same_parties(one: Precedent, other: Precedent) -> bool:
    """Numbers from before 2016 recur between courts, so a number alone does not make one case."""
    if one.province and other.province and one.province != other.province:
        return False
    surnames = [{entry.defendant[0] for entry in case.entries if entry.defendant} for case in (one, other)]
    return not all(surnames) or bool(surnames[0] & surnames[1])


def _sets_aside(later: Precedent, earlier: Precedent) -> bool:
    return later.reverses and later.status is not Status.DRAFT and earlier.number in later.earlier


def _decides(case: Precedent) -> tuple[Any, ...]:
    """With its number, what makes two copies of a judgment one, even if one has its names masked."""
    return case.decided, [(entry.charge, entry.term) for entry in case.entries]


def _mark(connection: Connection, keys: Sequence[str], status: Status, revisions: Iterator[int]) -> None:
    for key in keys:
        changed = update(library).where(library.c.case_key == key)
        connection.execute(changed.values(status=status, revision=next(revisions)))


def _delete(connection: Connection, keys: Sequence[str]) -> None:
    for key in keys:
        for table in (library, library_texts):
            connection.execute(delete(table).where(table.c.case_key == key))


def _new_revisions(connection: Connection) -> Iterator[int]:
    """From the clock, so that the revision of a removed case is never given again."""
    return count(max((connection.scalar(_NEWEST) or 0) + 1, time.time_ns()))


def _chunks(revisions: list[int]) -> Iterator[ColumnElement[bool]]:
    for start in range(0, len(revisions), _ROWS_A_QUERY):
        yield library.c.revision.in_(revisions[start : start + _ROWS_A_QUERY])


def _precedents(connection: Connection, condition: ColumnElement[bool]) -> Iterator[Precedent]:
    return map(_precedent, connection.execute(select(library).where(condition).order_by(library.c.revision)))


def _precedent(row: Row) -> Precedent:
    return replace(_RECORD.validate_json(row.record), id=row.name, status=Status(row.status))


def _pack(text: str) -> bytes:
    return zlib.compress(text.encode("utf-16-le", "surrogatepass"), 1)


def _unpack(packed: bytes) -> str:
    return zlib.decompress(packed).decode("utf-16-le", "surrogatepass")
