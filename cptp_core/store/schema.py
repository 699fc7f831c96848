"""Which schema a database has, and the steps from there to the present one."""

import threading
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from cptp_core.store.errors import StoreError

# Every schema that this version opens, oldest first. There are no downgrades.
REVISIONS = ["0001"]
MIGRATIONS = Path(__file__).parent / "migrations"
_REVISION = text("SELECT version_num FROM alembic_version")
_migrating = threading.Lock()  # Alembic keeps its context in module globals


def revision_of(connection: Connection, place: str) -> str | None:
    """None for an empty database. Raises for one that a newer version, or another program, wrote."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if not {"alembic_version", "properties"} <= set(tables):
        raise StoreError("store.foreign", place=place)
    revision = connection.scalar(_REVISION)
    if revision not in REVISIONS:
        raise StoreError("store.newer", place=place)
    return revision


def require_current(connection: Connection, place: str) -> None:
    """A colleague with a newer version can migrate a database while this one has it open."""
    if connection.scalar(_REVISION) != REVISIONS[-1]:
        raise StoreError("store.newer", place=place)


def upgrade(connection: Connection, revision: str | None = None) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _migrating:
        command.upgrade(config, revision or REVISIONS[-1])
