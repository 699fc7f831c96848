"""The tables as they are now. `migrations/` builds them, and a test holds the two equal."""

import re

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and neither database takes the lone surrogates of a mis-encoded file name."""
    return _UNSTORABLE.sub("\ufffd", text)


class UserText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


metadata = MetaData()

properties = Table(
    "properties",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Append-only, and free of the parties' names and of anyone's words.
entries = Table(
    "entries",
    metadata,
    Column("number", Integer, primary_key=True),  # the order of arrival in this database
    Column("id", Text, nullable=False, unique=True),
    Column("chain", Text, nullable=False),
    Column("sequence", Integer, nullable=False),
    Column("previous", Text, nullable=False),
    Column("at", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("case_key", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("content_hash", Text, nullable=False),
    Column("hash", Text, nullable=False),
    Column("role", Text),  # who inserted the row; PostgreSQL sets it
    UniqueConstraint("chain", "sequence", name="entries_place"),
    Index("entries_of_case", "kind", "case_key"),
)

# An entry's erasable part: a review with its text, or a note.
contents = Table(
    "contents",
    metadata,
    Column("entry", Text, primary_key=True),
    Column("case_key", Text, nullable=False, index=True),
    Column("data", LargeBinary, nullable=False),
)

# What lists show of each case. It follows from the two tables above.
cases = Table(
    "cases",
    metadata,
    Column("key", Text, primary_key=True),
    Column("review", Text, nullable=False),
    Column("saved", Text, nullable=False),
    Column("changed", Integer, nullable=False, index=True),
    Column("status", Text, nullable=False),
    Column("errors", Integer, nullable=False),
    Column("warnings", Integer, nullable=False),
    Column("flags", Integer, nullable=False),
    Column("unread", Integer, nullable=False),
    Column("lowest_s", Float),
    Column("erased", Boolean, nullable=False),
    Column("sealed", Boolean, nullable=False),
    Column("revises", Text, index=True),
    Column("name", UserText, nullable=False),
    Column("case_number", UserText, nullable=False, index=True),
    Column("court", UserText, nullable=False),
    Column("decided", Text, nullable=False),
    Column("defendants", UserText, nullable=False),
    Column("charges", UserText, nullable=False),
    Column("parties_key", Text, nullable=False, index=True),
    Column("sketch", LargeBinary, nullable=False),
)

# The rest of the log's tables are one person's work in hand, and stay on their machine.
_PRIVATE = {"private": True}

drafts = Table(
    "drafts",
    metadata,
    Column("case_key", Text, primary_key=True),
    Column("slot", UserText, primary_key=True),
    Column("data", LargeBinary, nullable=False),
    info=_PRIVATE,
)

outbox = Table(
    "outbox",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("destination", Text, nullable=False),
    Column("case_key", Text, nullable=False),
    Column("at", Text, nullable=False),
    Column("review", LargeBinary, nullable=False),
    Column("decision", LargeBinary, nullable=False),
    info=_PRIVATE,
)

imports = Table(
    "imports",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("path", LargeBinary, nullable=False, unique=True),
    info=_PRIVATE,
)

failures = Table(
    "failures",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("case_key", Text, nullable=False),  # of its text, if that could be had
    Column("path", LargeBinary, nullable=False, index=True),
    Column("name", UserText, nullable=False),
    Column("at", Text, nullable=False),
    Column("cause", LargeBinary, nullable=False),
    info=_PRIVATE,
)


# The case library. A row gets a new, higher revision whenever it changes; the search index follows those.
library = Table(
    "library",
    metadata,
    Column("case_key", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False, index=True),
    Column("name", UserText, nullable=False, index=True),
    Column("status", Text, nullable=False),
    Column("case_number", Text, nullable=False, index=True),
    Column("reverses", Text, nullable=False, index=True),
    Column("record", LargeBinary, nullable=False),
)

library_texts = Table(
    "library_texts",
    metadata,
    Column("case_key", Text, primary_key=True),
    Column("text", LargeBinary, nullable=False),
    Column("story", LargeBinary, nullable=False),
)


def private_tables() -> list[Table]:
    return [table for table in metadata.sorted_tables if "private" in table.info]


def shared_tables() -> list[Table]:
    """What an office has in common, and what is copied to its server."""
    return [table for table in metadata.sorted_tables if table not in (properties, *private_tables())]
