"""Going back to a backup, in one step that can itself be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, delete, func, select, text

from cptp_core.errors import CptpError
from cptp_core.log.chain import Kind, take_pen
from cptp_core.log.erasure import erase_from_file, erased_cases
from cptp_core.log.log import Log
from cptp_core.store.backups import Occasion, back_up, backups_root, scratch_file
from cptp_core.store.copies import copy_table, copy_to_file
from cptp_core.store.database import Store, file_store, renew_identity
from cptp_core.store.errors import StoreError, explained
from cptp_core.store.roles import require_owner
from cptp_core.store.tables import entries, shared_tables


def restore(log: Log, backup: Path) -> Path:
    """Replace the log and the library. Returns the file that keeps what was replaced.

    The backup itself is not touched, and a case erased since it was made stays erased.
    """
    store, intact = log.store, _is_intact(log.store)
    with opened_copy(backup) as copy:
        if intact:
            with store.read() as connection:
                gone = erased_cases(connection)
            erase_from_file(Path(copy.place), gone)
        else:
            replaced = _set_aside(store)
        with copy.read() as source, store.write() as target:
            if intact:  # while writers wait, so that nothing falls between the two
                replaced = back_up(store, Occasion.RESTORE).path
            before = target.scalar(select(func.count()).select_from(entries))
            with _unguarded(target):
                for table in shared_tables():
                    target.execute(delete(table))
                    copy_table(source, target, table)
            renew_identity(target)
            take_pen(target, log.reviewer).append(Kind.RESTORE, "", {"entries": before if intact else None})
    return replaced


@contextmanager
def opened_copy(path: Path) -> Iterator[Store]:
    """A log in a file, read to its end and brought to the present schema, in a passing copy."""
    if not path.is_file():
        raise CptpError("log.no-such-backup", path=str(path))
    with scratch_file() as scratch:
        try:
            copy_to_file(file_store(path), scratch)
        except StoreError as error:
            if error.message.code == "store.damaged":
                raise CptpError("log.bad-file", path=str(path)) from None
            raise
        yield file_store(scratch)


def _is_intact(store: Store) -> bool:
    try:
        with store.read() as connection:
            require_owner(connection, store)
            return store.is_server or connection.scalar(text("PRAGMA quick_check(1)")) == "ok"
    except StoreError as error:
        if error.message.code == "store.damaged":
            return False
        raise


def _set_aside(store: Store) -> Path:
    store.close()
    kept = backups_root() / "damaged" / f"{datetime.now(UTC):%Y%m%dT%H%M%S%fZ}.sqlite3"
    with explained(store.place):
        kept.parent.mkdir(mode=0o700, exist_ok=True)
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(store.place + suffix)).exists():
                part.replace(f"{kept}{suffix}")
    store.close()  # another thread may have opened the old file meanwhile
    return kept


@contextmanager
def _unguarded(connection: Connection) -> Iterator[None]:
    """Lifts the triggers that keep entries append-only. Both databases undo this with the transaction."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ALTER TABLE entries DISABLE TRIGGER USER")
        yield
        connection.exec_driver_sql("ALTER TABLE entries ENABLE TRIGGER USER")
        return
    guard = connection.scalar(text("SELECT sql FROM sqlite_master WHERE name = 'entries_no_delete'"))
    connection.exec_driver_sql("DROP TRIGGER IF EXISTS entries_no_delete")
    yield
    if guard:
        connection.exec_driver_sql(guard)
