"""Databases for the tests of the store, the log and the docket.

CPTP_TEST_POSTGRES names a PostgreSQL server, as `.ci/postgres` prints it, whose role may create
databases and roles. Without it, the tests that need one skip.
"""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import keyring
import psycopg
import pytest
from keyring.backends import fail
from psycopg import sql
from sqlalchemy import make_url

from cptp_core.log.log import open_log
from cptp_core.log.restore import _unguarded
from cptp_core.settings import Settings, save_settings
from cptp_core.store.database import open_store

PASSWORD = "fictional-Pa55"


class Server:
    """An empty database, owned by an ordinary role. Every role's password is in the password file."""

    def __init__(self, admin):
        self.admin = admin
        self.name = f"cptp_{uuid4().hex[:12]}"
        self.roles = []
        self.owner = self.add_role("owner")
        self.run("CREATE DATABASE {} OWNER {}", self.name, self.owner)

    def run(self, statement, *names):
        with psycopg.connect(self.admin, autocommit=True) as connection:
            connection.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))

    def add_role(self, name):
        self.roles.append(f"{name}_{self.name}")
        self.run(f"CREATE ROLE {{}} LOGIN PASSWORD '{PASSWORD}'", self.roles[-1])
        return self.roles[-1]

    def url(self, role=None, port=None):
        admin = make_url(self.admin)
        url = admin.set(username=role or self.owner, database=self.name, port=port or admin.port)
        return url._replace(password=None).render_as_string()

    def drop(self):
        self.run("DROP DATABASE {} WITH (FORCE)", self.name)
        for role in self.roles:
            self.run("DROP ROLE {}", role)


@pytest.fixture
def server(tmp_path, monkeypatch):
    admin = os.environ.get("CPTP_TEST_POSTGRES")
    if not admin:
        pytest.skip("CPTP_TEST_POSTGRES names no PostgreSQL server (see .ci/postgres)")
    passwords = tmp_path / "pgpass"
    passwords.touch(0o600)
    passwords.write_text(f"*:*:*:*:{PASSWORD}\n")
    monkeypatch.setenv("PGPASSFILE", str(passwords))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")  # never the user's own
    keyring.set_keyring(fail.Keyring())
    made = Server(admin)
    yield made
    for role in made.roles:
        open_store(Settings(database=made.url(role))).close()
    made.drop()


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request):
    """Saved too, so that commands and other processes use the same database."""
    database = request.getfixturevalue("server").url() if request.param == "postgresql" else ""
    chosen = Settings(reviewer="评查人甲", database=database)
    save_settings(chosen)
    return chosen


@pytest.fixture
def log(settings):
    return open_log(settings)


@contextmanager
def tampering(log):
    """As someone with the owner's rights and a SQL prompt could."""
    with log.store.write() as connection:
        if not log.store.is_server:
            connection.exec_driver_sql("DROP TRIGGER IF EXISTS entries_no_update")
        with _unguarded(connection):
            yield connection


def start_python(code, *arguments):
    imports = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"PYTHONPATH": imports}
    )
