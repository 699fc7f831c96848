"""Who may do what on an office's server. The database's owner keeps the log; reviewers only add to it."""

from sqlalchemy import Connection, text

from cptp_core.store.database import Store
from cptp_core.store.errors import StoreError
from cptp_core.store.tables import cases, contents, entries, shared_tables

_MAY_ADD = (entries, contents)


def admit(store: Store, role: str) -> None:
    """Let an existing role review. It can neither change nor remove an entry, a text or a note."""
    with store.write() as connection:
        quoted = _other_role(connection, store, role)
        schema = _quote(connection, connection.execute(text("SELECT current_schema()")).scalar_one())
        grants = [f"USAGE ON SCHEMA {schema}", "SELECT ON alembic_version, properties"]
        for table in shared_tables():
            more = "" if table in _MAY_ADD else ", UPDATE" if table is cases else ", UPDATE, DELETE"
            grants.append(f"SELECT, INSERT{more} ON {table.name}")
        for grant in [*grants, "USAGE ON SEQUENCE entries_number_seq"]:
            connection.exec_driver_sql(f"GRANT {grant} TO {quoted}")


def dismiss(store: Store, role: str) -> None:
    """The role's entries stay."""
    names = ", ".join(["alembic_version", "properties", *(table.name for table in shared_tables())])
    with store.write() as connection:
        quoted = _other_role(connection, store, role)
        connection.exec_driver_sql(f"REVOKE ALL ON {names}, entries_number_seq FROM {quoted}")


def require_owner(connection: Connection, store: Store) -> None:
    if store.is_server and connection.scalar(text("SELECT current_user")) not in owners(connection):
        raise StoreError("store.owner-only", place=store.place)


def _other_role(connection: Connection, store: Store, role: str) -> str:
    if not store.is_server:
        raise StoreError("store.not-shared")
    require_owner(connection, store)  # anyone else's GRANT would only warn
    if not connection.scalar(text("SELECT true FROM pg_roles WHERE rolname = :role"), {"role": role}):
        raise StoreError("store.no-such-role", role=role)
    if role in owners(connection):
        raise StoreError("store.role-owns", role=role)
    return _quote(connection, role)


def owners(connection: Connection) -> list[str]:
    """The roles with the rights of the log's owner."""
    query = """
        SELECT rolname FROM pg_roles, pg_class
        WHERE pg_class.oid = 'entries'::regclass AND pg_has_role(pg_roles.oid, relowner, 'USAGE')"""
    return list(connection.scalars(text(query)))


def _quote(connection: Connection, name: str) -> str:
    return connection.dialect.identifier_preparer.quote_identifier(name)
