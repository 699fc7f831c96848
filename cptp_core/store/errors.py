"""A database's failures, in words that name the cause and hold no case text or password."""

import errno
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from cptp_core.errors import CptpError
from cptp_core.messages import message


class StoreError(CptpError):
    pass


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
_CONNECTION_CAUSES = {  # libpq gives no code for these, only words
    "password authentication failed|no password supplied": "store.wrong-password",
    'database ".*" does not exist': "store.no-such-database",
    "Connection refused|time(?:out expired|d out)|No route to host": "store.no-answer",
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
        known = (message(code) for words, code in _CONNECTION_CAUSES.items() if re.search(words, cause))
        return StoreError("store.unreachable", place=place, cause=next(known, None) or cause)
    return StoreError("store.failed", place=place, cause=cause)
