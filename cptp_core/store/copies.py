"""Rows from one database into another, whichever kind each is."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, Select, Table, insert, select

from cptp_core.store import schema
from cptp_core.store.database import Store, file_store
from cptp_core.store.errors import StoreError, explained
from cptp_core.store.tables import private_tables

Rows = list[dict[str, Any]]
_ROWS_AT_ONCE = 200


def in_chunks(connection: Connection, query: Select[Any]) -> Iterator[Rows]:
    """Without ever holding the whole result. A failure names this database, not the one being written."""
    streamed = {"yield_per": _ROWS_AT_ONCE}
    with explained(connection.info["place"]), connection.execute(query, execution_options=streamed) as result:
        for chunk in result.mappings().partitions():
            yield [dict(row) for row in chunk]


def every_row(table: Table) -> Select[Any]:
    """A row's `number` is its order of arrival, which the database that receives it counts anew."""
    if "number" not in table.c:
        return select(table)
    return select(*(column for column in table.c if column.name != "number")).order_by(table.c.number)


def copy_table(source: Connection, target: Connection, table: Table) -> None:
    for rows in in_chunks(source, every_row(table)):
        target.execute(insert(table), rows)


def copy_to_file(store: Store, path: Path) -> None:
    """The database at one moment, in whatever schema it has, as a new SQLite file. Writers carry on."""
    with store.transaction(writing=False) as source:
        revision = schema.revision_of(source, store.place)
        if revision is None:
            raise StoreError("store.empty", place=store.place)
        path.touch(mode=0o600, exist_ok=False)
        with file_store(path).transaction(writing=True) as target:
            schema.upgrade(target, revision)
            then = MetaData()
            then.reflect(target)
            own = [table.name for table in private_tables() if store.is_server]  # unused there
            for table in then.sorted_tables:
                if table.name not in ("alembic_version", "properties", *own):
                    copy_table(source, target, table)
