import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from log_support import make_review
from sqlalchemy import delete, inspect, text, update

from cptp_core.log.log import Log, open_log
from cptp_core.log.restore import restore
from cptp_core.settings import Settings
from cptp_core.store import schema
from cptp_core.store.backups import Occasion, back_up, backups_of
from cptp_core.store.database import LOG_FILE, file_store
from cptp_core.store.errors import StoreError
from cptp_core.store.tables import entries, metadata


def test_the_migrations_build_the_tables_as_declared(log):
    with log.store.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("statement", [update(entries).values(author="x"), delete(entries)])
def test_entries_can_be_neither_changed_nor_removed(log, statement):
    log.save(make_review())
    with pytest.raises(StoreError), log.store.write() as connection:
        connection.execute(statement)
    assert log.reopen(log.cases()[0].review) == make_review()


@pytest.mark.skipif(os.name != "posix", reason="permission bits")
def test_only_the_owner_can_read_any_file(home):
    log = open_log(Settings())
    log.save(make_review())
    back_up(log.store)
    private = [home, *home.rglob("*.sqlite3*")]
    assert len(private) >= 5
    assert [path.name for path in private if path.stat().st_mode & 0o077] == []


def test_a_newer_log_is_refused_even_while_open(log):
    log.save(make_review())
    with log.store.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    for _ in ("open", "opened afresh"):
        with pytest.raises(StoreError, match="newer version"):
            log.save(make_review(1))
        log.store.close()


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("CREATE TABLE accounts (id)", "not a CPTP Reviewer log"),
        (
            "CREATE TABLE properties (name); CREATE TABLE alembic_version AS SELECT '9999' version_num",
            "newer version",
        ),
    ],
)
def test_a_file_that_is_not_ours_is_left_byte_for_byte(home, tmp_path, script, words):
    home.mkdir()
    with closing(sqlite3.connect(home / LOG_FILE)) as connection:
        connection.executescript(script)
    before = (home / LOG_FILE).read_bytes()
    log, other = open_log(Settings()), Log(file_store(tmp_path / "other"))
    other.save(make_review())
    for attempt in (log.cases, lambda: restore(log, tmp_path / "other")):
        with pytest.raises(StoreError, match=words):
            attempt()
    assert (home / LOG_FILE).read_bytes() == before


@pytest.fixture
def next_version(tmp_path, monkeypatch):
    def release(body):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        head = f"from alembic import op\nrevision, down_revision = 'next', {schema.REVISIONS[-1]!r}\n"
        (folder / "versions" / "next.py").write_text(f"{head}def upgrade():\n    {body}\n")
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        monkeypatch.setattr(schema, "REVISIONS", [*schema.REVISIONS, "next"])

    return release


def test_a_migration_is_backed_up_first_and_that_backup_restores(log, next_version):
    log.save(make_review())
    log.store.close()
    next_version("op.execute('CREATE TABLE added (id integer)')")
    log.save(make_review(1))
    [backup] = backups_of(log.store)
    assert backup.occasion is Occasion.MIGRATION
    with file_store(backup.path).transaction(writing=False) as connection:
        assert "added" not in inspect(connection).get_table_names()
    restore(log, backup.path)
    assert [case.name for case in log.cases()] == ["case-0.txt"]


def test_a_failed_migration_changes_nothing(log, next_version):
    log.save(make_review())
    log.store.close()
    next_version("op.execute('CREATE TABLE added (id integer)'); op.execute('no such statement')")
    with pytest.raises(StoreError):
        log.cases()
    with log.store.transaction(writing=False) as connection:
        assert "added" not in inspect(connection).get_table_names()
        assert schema.revision_of(connection, "") == schema.REVISIONS[-2]
