"""Dated copies of a database, each a SQLite file in the user's folder, thinned as they age."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import cache
from pathlib import Path
from uuid import uuid4

from filelock import BaseFileLock, FileLock
from sqlalchemy import func, select, text

from cptp_core.messages import Message
from cptp_core.paths import home
from cptp_core.store.copies import copy_to_file
from cptp_core.store.database import Store, identity
from cptp_core.store.errors import StoreError, explained
from cptp_core.store.keys import digest
from cptp_core.store.tables import entries, library

INTERVAL = timedelta(hours=4)
_KEPT = {"%Y%m%d%H%M%S%f": 2, "%Y%m%d": 3, "%G%V": 3, "%Y%m": 6}  # the newest of so many days, weeks, months
_STAMP = "%Y%m%dT%H%M%S%fZ"
_UNFINISHED = ".part"


class Occasion(StrEnum):
    """Only automatic backups are ever deleted."""

    AUTOMATIC = "automatic"
    REQUESTED = "requested"
    MIGRATION = "migration"  # before one
    RESTORE = "restore"  # what one replaced


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    at: datetime
    occasion: Occasion
    size: int  # bytes

    @property
    def label(self) -> Message:
        return Message(f"store.backup-{self.occasion}")


def backups_root() -> Path:
    return home() / "backups"


def backups_of(store: Store) -> list[Backup]:
    """Newest first."""
    found = []
    for occasion in Occasion:
        for path in _folder(store).glob(f"*Z-{occasion}.sqlite3"):
            try:
                at = datetime.strptime(path.name.partition("-")[0], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, at, occasion, path.stat().st_size))
            except (ValueError, FileNotFoundError):  # someone's own file, or thinned just now
                continue
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def back_up(store: Store, occasion: Occasion = Occasion.REQUESTED) -> Backup:
    with scratch_file() as unfinished:
        # A backup must never be what fills the disk that the log is on.
        if shutil.disk_usage(unfinished.parent).free < 2 * _size(store):
            raise StoreError("store.no-room-for-backup", place=str(backups_root()))
        copy_to_file(store, unfinished)
        at = datetime.now(UTC)
        _folder(store).mkdir(mode=0o700, exist_ok=True)
        path = unfinished.replace(_folder(store) / f"{at.strftime(_STAMP)}-{occasion}.sqlite3")
        return Backup(path, at, occasion, path.stat().st_size)


def back_up_if_due(store: Store) -> Backup | None:
    """Once the database has changed, and `INTERVAL` has passed since the last automatic backup."""
    with store.read() as connection:
        counts = [
            connection.scalar(select(func.max(entries.c.number))),
            connection.scalar(select(func.max(library.c.revision))),
            connection.scalar(select(func.count()).select_from(library)),
        ]
        state = f"{identity(connection)} {counts}"
    if not any(counts):
        return None
    with backups_locked():
        note, earlier = _folder(store) / "state", _automatic(store)
        if earlier and note.exists():
            age = datetime.now(UTC) - earlier[0].at
            if note.read_text("ascii", "replace") == state or timedelta() <= age < INTERVAL:
                return None
        made = back_up(store, Occasion.AUTOMATIC)
        note.write_text(state, "ascii")
        for backup in outdated(_automatic(store)):
            if backup != made:  # which a clock that was set back would make the oldest
                backup.path.unlink()
        return made


def outdated(newest_first: list[Backup]) -> list[Backup]:
    kept = set[Backup]()
    for period, count in _KEPT.items():
        newest_of = dict[str, Backup]()
        for backup in newest_first:
            newest_of.setdefault(backup.at.strftime(period), backup)
        kept.update(list(newest_of.values())[:count])
    return [backup for backup in newest_first if backup not in kept]


@contextmanager
def backups_locked() -> Iterator[None]:
    """Keeps a backup, a restore and an erasure apart. Take it before any transaction."""
    root = backups_root()
    with explained(str(root)):
        root.mkdir(mode=0o700, exist_ok=True)
        with _lock(root) as lock:
            if lock.lock_counter == 1:
                _discard(f"*{_UNFINISHED}*")  # what a killed process left
            yield


@contextmanager
def scratch_file() -> Iterator[Path]:
    """A name for a copy in the making, which is gone afterwards."""
    name = uuid4().hex + _UNFINISHED
    with backups_locked():
        try:
            yield backups_root() / name
        finally:
            _discard(f"{name}*")  # with its journal


def _discard(pattern: str) -> None:
    for path in backups_root().glob(pattern):
        path.unlink()


@cache
def _lock(root: Path) -> BaseFileLock:
    return FileLock(root / "lock", mode=0o600)  # one object, so that a thread can take it twice


def _automatic(store: Store) -> list[Backup]:
    return [backup for backup in backups_of(store) if backup.occasion is Occasion.AUTOMATIC]


def _folder(store: Store) -> Path:
    return backups_root() / (f"server-{digest(store.place)[:12]}" if store.is_server else "local")


def _size(store: Store) -> int:
    with store.transaction(writing=False) as connection:
        if store.is_server:
            return connection.execute(text("SELECT pg_database_size(current_database())")).scalar_one()
        return Path(store.place).stat().st_size
