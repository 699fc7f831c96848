"""A database's failures, in words that name the cause and hold no case text or password."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from cptp_core.errors import CptpError


class StoreError(CptpError):
    pass


class Unreachable(StoreError):
    """The server did not answer. A transaction that was being committed may or may not have been kept."""


_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: "store.disk-full",
    sqlite3.SQLITE_IOERR: "store.disk-error",
    sqlite3.SQLITE_BUSY: "store.busy",
    sqlite3.SQLITE_CORRUPT: "store.damaged",
    sqlite3.SQLITE_NOTADB: "store.damaged",
    sqlite3.SQLITE_READONLY: "store.not-writable",
    sqlite3.SQLITE_CANTOPEN: "store.not-writable",
}
_POSTGRES_CAUSES = {
    "42501": "store.not-allowed",
    "53100": "store.disk-full",
    "55P03": "store.busy",
    "25006": "store.not-writable",
}


@contextmanager
def explained(place: str) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if isinstance(error.orig, sqlite3.Error):
            raise _of_sqlite(error.orig, place) from None
        raise _of_postgres(error, place) from None
    except sqlite3.Error as error:
        raise _of_sqlite(error, place) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StoreError("store.disk-full", place=place) from error
        raise StoreError("store.failed", place=place, cause=error.strerror or type(error).__name__) from error


def _of_sqlite(error: sqlite3.Error, place: str) -> StoreError:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return StoreError(_SQLITE_CAUSES.get(primary_code, "store.failed"), place=place, cause=str(error))


def _of_postgres(error: DBAPIError, place: str) -> StoreError:
    state = getattr(error.orig, "sqlstate", None)
    cause = str(error.orig).partition("\n")[0]  # later lines can quote a row
    if state in _POSTGRES_CAUSES:
        return StoreError(_POSTGRES_CAUSES[state], place=place)
    if error.connection_invalidated or isinstance(error, OperationalError | InterfaceError):
        return Unreachable("store.unreachable", place=place, cause=cause)
    return StoreError("store.failed", place=place, cause=cause)
