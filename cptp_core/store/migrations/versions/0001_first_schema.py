"""The log, the docket and the library."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_log()
    _protect_entries()
    _create_work_in_hand()
    _create_library()


def _required(kind: type[sa.types.TypeEngine], *names: str) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _create_log() -> None:
    properties = op.create_table(
        "properties", sa.Column("name", sa.Text, primary_key=True), *_required(sa.Text, "value")
    )
    op.bulk_insert(properties, [{"name": "identity", "value": uuid4().hex}])
    op.create_table(
        "entries",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "chain"),
        *_required(sa.Integer, "sequence"),
        *_required(sa.Text, "previous", "at", "author", "kind", "case_key", "body", "content_hash", "hash"),
        sa.Column("role", sa.Text),
        sa.UniqueConstraint("chain", "sequence", name="entries_place"),
        sa.Index("entries_of_case", "kind", "case_key"),
    )
    op.create_table(
        "contents",
        sa.Column("entry", sa.Text, primary_key=True),
        sa.Column("case_key", sa.Text, nullable=False, index=True),
        *_required(sa.LargeBinary, "data"),
    )
    op.create_table(
        "cases",
        sa.Column("key", sa.Text, primary_key=True),
        *_required(sa.Text, "review", "saved", "status"),
        sa.Column("changed", sa.Integer, nullable=False, index=True),
        *_required(sa.Integer, "errors", "warnings", "flags", "unread"),
        sa.Column("lowest_s", sa.Float),
        *_required(sa.Boolean, "erased", "sealed"),
        sa.Column("revises", sa.Text, index=True),
        *_required(sa.Text, "name", "court", "decided", "defendants", "charges"),
        sa.Column("case_number", sa.Text, nullable=False, index=True),
        sa.Column("parties_key", sa.Text, nullable=False, index=True),
        *_required(sa.LargeBinary, "sketch"),
    )


def _protect_entries() -> None:
    if op.get_bind().dialect.name == "sqlite":
        for action in ("update", "delete"):
            op.execute(f"""
                CREATE TRIGGER entries_no_{action} BEFORE {action} ON entries
                BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""")
        return
    op.execute("""
        CREATE FUNCTION entries_guard() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF TG_OP <> 'INSERT' THEN
                RAISE insufficient_privilege USING MESSAGE = 'the log is append-only';
            END IF;
            NEW.role := session_user;
            RETURN NEW;
        END $$""")
    op.execute("""
        CREATE TRIGGER entries_sign BEFORE INSERT ON entries
        FOR EACH ROW EXECUTE FUNCTION entries_guard()""")
    op.execute("""
        CREATE TRIGGER entries_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON entries
        FOR EACH STATEMENT EXECUTE FUNCTION entries_guard()""")


def _create_work_in_hand() -> None:
    op.create_table(
        "drafts",
        sa.Column("case_key", sa.Text, primary_key=True),
        sa.Column("slot", sa.Text, primary_key=True),
        *_required(sa.LargeBinary, "data"),
    )
    op.create_table(
        "outbox",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "destination", "case_key", "at"),
        *_required(sa.LargeBinary, "review", "decision"),
    )
    op.create_table(
        "imports",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("path", sa.LargeBinary, nullable=False, unique=True),
    )
    op.create_table(
        "failures",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("path", sa.LargeBinary, nullable=False, index=True),
        *_required(sa.Text, "case_key", "name", "at"),
        *_required(sa.LargeBinary, "cause"),
    )


def _create_library() -> None:
    op.create_table(
        "library",
        sa.Column("case_key", sa.Text, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False, index=True),
        *(
            sa.Column(name, sa.Text, nullable=False, index=True)
            for name in ("name", "case_number", "reverses")
        ),
        *_required(sa.Text, "status"),
        *_required(sa.LargeBinary, "record"),
    )
    op.create_table(
        "library_texts",
        sa.Column("case_key", sa.Text, primary_key=True),
        *_required(sa.LargeBinary, "text", "story"),
    )
