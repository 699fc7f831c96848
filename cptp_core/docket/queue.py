"""What this machine has still to import, and what it could not. Both outlive a restart."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from sqlalchemy import delete, insert, select

from cptp_core.log import snapshot
from cptp_core.log.chain import now
from cptp_core.log.log import Log
from cptp_core.messages import Message
from cptp_core.store import tables
from cptp_core.store.database import local_store
from cptp_core.store.tables import cases, imports

_KEYS_A_QUERY = 500


@dataclass(frozen=True, slots=True)
class Failed:
    number: int
    path: Path  # what was dropped in: the file itself, or the folder, ZIP or sheet that holds it
    name: str
    at: datetime
    cause: Message


@dataclass(frozen=True, slots=True)
class Steps:
    begun: list[Path] = field(default_factory=list)
    failed: list[tuple[Path, str, str, Message]] = field(default_factory=list)  # with its name, key and cause
    finished: list[Path] = field(default_factory=list)


def enqueue(paths: Iterable[Path]) -> None:
    with local_store().write() as connection:
        queued = set(connection.scalars(select(imports.c.path)))
        for path in dict.fromkeys(os.fsencode(path.absolute()) for path in paths):
            if path not in queued:
                connection.execute(insert(imports), {"path": path})


def queued() -> list[Path]:
    with local_store().read() as connection:
        paths = connection.scalars(select(imports.c.path).order_by(imports.c.number))
        return [Path(os.fsdecode(path)) for path in paths]


def cancel() -> None:
    """The cases that were reviewed stay, and are skipped if the same files are added again."""
    with local_store().write() as connection:
        connection.execute(delete(imports))


def note(steps: Steps) -> None:
    """A path that is begun again forgets its earlier failures."""
    if steps == Steps():
        return
    with local_store().write() as connection:
        for path in steps.begun:
            connection.execute(delete(tables.failures).where(tables.failures.c.path == os.fsencode(path)))
        for path, name, key, cause in steps.failed:
            row = {"path": os.fsencode(path), "name": name, "case_key": key, "at": now()}
            connection.execute(
                insert(tables.failures), row | {"cause": snapshot.to_json(snapshot.to_plain(cause))}
            )
        for path in steps.finished:
            connection.execute(delete(imports).where(imports.c.path == os.fsencode(path)))


def failures(log: Log) -> list[Failed]:
    """Less those that have reached the log since, as a scan does once it is confirmed."""
    with local_store().read() as connection:
        rows = connection.execute(select(tables.failures).order_by(tables.failures.c.number)).all()
    keys, logged = [row.case_key for row in rows if row.case_key], set[str]()
    with log.store.read() as connection:
        for start in range(0, len(keys), _KEYS_A_QUERY):
            among = cases.c.key.in_(keys[start : start + _KEYS_A_QUERY])
            logged.update(connection.scalars(select(cases.c.key).where(among, ~cases.c.erased)))
    causes = {
        data: snapshot.from_plain(Message, snapshot.from_json(data)) for data in {row.cause for row in rows}
    }
    return [
        Failed(
            row.number,
            Path(os.fsdecode(row.path)),
            row.name,
            datetime.fromisoformat(row.at),
            causes[row.cause],
        )
        for row in rows
        if row.case_key not in logged
    ]


def dismiss(failed: Iterable[Failed]) -> None:
    with local_store().write() as connection:
        for each in failed:
            connection.execute(delete(tables.failures).where(tables.failures.c.number == each.number))
