"""Transactions that mean the same on SQLite and on PostgreSQL."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, select, text, update

from cptp_core.paths import home
from cptp_core.settings import Settings, load_settings
from cptp_core.store import schema
from cptp_core.store.errors import StoreError, explained
from cptp_core.store.server import server_engine, split_password
from cptp_core.store.tables import entries, properties, shared_tables

LOG_FILE = "log.sqlite3"
WAIT_SECONDS = 60  # for another writer
_WRITERS_LOCK = 0x43505450


class Store:
    """One database. It connects, and migrates if it must, on first use. Safe to share between threads."""

    def __init__(
        self, engine: Engine, place: str, before_migration: Callable[["Store"], object] | None
    ) -> None:
        self.engine = engine
        self.place = place  # a path, or an address without its password
        self.is_server = engine.dialect.name == "postgresql"
        self._before_migration = before_migration
        self._prepared = False

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view, which waits for no writer."""
        self._prepare()
        with self.transaction(writing=False) as connection:
            schema.require_current(connection, self.place)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing, one writer at a time, and on disk when the block ends."""
        self._prepare()
        with self.transaction(writing=True) as connection:
            schema.require_current(connection, self.place)
            yield connection

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[Connection]:
        """As `read` and `write`, whatever the schema."""
        with explained(self.place), self.engine.connect() as connection:
            connection.info["place"] = self.place
            if not self.is_server:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            elif writing:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'")
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _WRITERS_LOCK})
            else:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection
            connection.commit()

    def scrub(self) -> None:
        """Rewrite the database's files, so that nothing of a deleted row lingers in their free space."""
        with explained(self.place), self.engine.connect() as connection:
            if self.is_server:
                names = ", ".join(table.name for table in shared_tables() if table is not entries)
                connection.execution_options(isolation_level="AUTOCOMMIT")
                connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {names}")
                return
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise StoreError("store.busy", place=self.place)

    def close(self) -> None:
        self.engine.dispose()
        self._prepared = False

    def _prepare(self) -> None:
        if self._prepared:
            return
        if not self.is_server:
            with explained(self.place):
                _create_privately(Path(self.place))
        with self.transaction(writing=False) as connection:
            revision = schema.revision_of(connection, self.place)
        if revision != schema.REVISIONS[-1]:
            if revision and self._before_migration:
                self._before_migration(self)
                self._before_migration = None  # a migration that keeps failing must not fill the disk
            with self.transaction(writing=True) as connection:
                schema.revision_of(connection, self.place)  # another process may have come first
                schema.upgrade(connection)
        self._prepared = True


def _create_privately(path: Path) -> None:
    # Never open a file that exists: closing it would drop SQLite's locks on it in this process.
    if not path.exists():
        path.touch(mode=0o600)
    elif path.name == LOG_FILE and path.stat().st_mode & 0o077:
        path.chmod(0o600)


def identity(connection: Connection) -> str:
    """A name for this database's history. A restore begins a new one."""
    return connection.execute(select(properties.c.value).where(properties.c.name == "identity")).scalar_one()


def renew_identity(connection: Connection) -> None:
    connection.execute(update(properties).where(properties.c.name == "identity"), {"value": uuid4().hex})


def file_store(path: Path) -> Store:
    """A SQLite file other than the user's own log, such as a backup. It is held open only while in use."""
    return Store(_file_engine(path, poolclass=NullPool), str(path), None)


def _file_engine(path: Path, **options: Any) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        # The driver must not begin transactions: it would leave reads and DDL outside them.
        connect_args={"timeout": WAIT_SECONDS, "isolation_level": None},
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, record: Any) -> None:
        connection.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
        )

    return engine


def open_store(settings: Settings | None = None) -> Store:
    """The database that holds the log and the library."""
    url = (settings or load_settings()).database
    if not url:
        return local_store()
    address, password = split_password(url)
    if password:
        raise StoreError("store.password-in-settings")
    return _server_store(address)


def local_store() -> Store:
    """The user's own file. With a shared log it still holds their work in hand."""
    return _local_store(home().resolve() / LOG_FILE)


@lru_cache(maxsize=4)
def _local_store(path: Path) -> Store:
    return _OwnStore(_file_engine(path, max_overflow=-1), str(path), _back_up)


@lru_cache(maxsize=4)
def _server_store(address: str) -> Store:
    return Store(server_engine(address), address, _back_up)


def _back_up(store: Store) -> None:
    from cptp_core.store.backups import Occasion, back_up

    back_up(store, Occasion.MIGRATION)


class _OwnStore(Store):
    """Adds write-ahead logging, so that a long read or a backup holds up no decision."""

    def _prepare(self) -> None:
        if self._prepared:
            return
        # SQLite does not wait for other connections when it changes the journal mode.
        with explained(self.place), FileLock(f"{self.place}.lock", mode=0o600):
            super()._prepare()
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
