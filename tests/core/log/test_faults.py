"""Whatever goes wrong, what was reported as saved is there, once."""

import os
import select
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import psycopg
import pytest
from log_support import make_review
from sqlalchemy import make_url
from store_support import start_python

from cptp_core.errors import CptpError
from cptp_core.log.drafts import drafts_of
from cptp_core.log.log import open_log
from cptp_core.log.model import Decision, Opinion
from cptp_core.log.verify import verify
from cptp_core.settings import Settings

posix_only = pytest.mark.skipif(os.name != "posix", reason="limits the size of files, or signals")

WRITER = """
import os, sys
from log_support import make_review
from cptp_core.log.log import open_log
from cptp_core.log.model import Decision, Opinion

def decide(n, size=0):
    receipt = open_log().decide(make_review(n), Decision(Opinion.DISAGREE, reason=os.urandom(size).hex()))
    print(receipt.id, flush=True)
"""


def decide(log, n, size=0):
    return log.decide(make_review(n), Decision(Opinion.DISAGREE, reason=os.urandom(size).hex()))


def assert_kept(log, reported, unreported=0):
    """`unreported` is how many more may have been saved just before their writer could say so."""
    logged = log.decisions()
    assert set(reported) <= {decision.id for decision in logged}
    assert len(reported) <= len(logged) <= len(reported) + unreported
    assert len({decision.case for decision in logged}) == len(logged) == len(log.cases())
    assert verify(log.store).problems == () and log.waiting() == 0


def test_a_writer_killed_before_or_after_its_commit(log):
    dying = """
from sqlalchemy import event
from cptp_core.log import log as module
decide(int(sys.argv[1]))
if sys.argv[2] == "before":
    event.listen(open_log().store.engine, "commit", lambda connection: os._exit(9))
else:
    module.note_head = lambda *arguments: os._exit(9)
decide(int(sys.argv[1]) + 1)
"""
    reported = []
    for n, moment in ((0, "before"), (2, "after")):
        writer = start_python(WRITER + dying, n, moment)
        reported += writer.communicate()[0].split()
        assert writer.returncode == 9
    assert_kept(log, reported, unreported=2)
    assert len(log.cases()) == (4 if log.store.is_server else 3)  # the outbox also kept the uncommitted one


def test_writers_killed_at_any_moment(log):
    reported = []
    for turn in range(3):
        writer = start_python(
            WRITER + "for n in range(900): decide(int(sys.argv[1]) + n, 20_000)", turn * 1000
        )
        reported += [writer.stdout.readline().strip() for _ in range(3)]
        time.sleep(0.007 * turn)
        writer.kill()
        reported += writer.stdout.read().split()
        writer.communicate()
    assert_kept(log, reported, unreported=3)


def test_a_note_being_typed_survives_a_crash():
    typing = (
        "from cptp_core.log.drafts import *\nkeep_draft(make_review(), '0', {'reason': 'x'}); os._exit(9)"
    )
    start_python(WRITER + typing).communicate()
    assert drafts_of(make_review()) == {"0": {"reason": "x"}}


def test_eight_writers_at_once_on_a_new_log(log):
    work = "open_log().save(make_review(0))\nfor n in range(8): decide(int(sys.argv[1]) * 8 + n)"
    writers = [start_python(WRITER + work, number) for number in range(8)]
    reported = [id for writer in writers for id in writer.communicate()[0].split()]
    assert [writer.returncode for writer in writers] == [0] * 8 and len(reported) == 64
    assert_kept(log, reported)
    assert verify(log.store).entries == 128


@posix_only
def test_a_full_disk():
    filling = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (900_000, 900_000))
try:
    for n in range(100): decide(n, 20_000)
except Exception as error:
    print(error.message.code)
"""
    *reported, refusal = start_python(WRITER + filling).communicate()[0].split()
    assert reported and refusal in ("store.disk-full", "store.disk-error")
    log = open_log(Settings())
    assert_kept(log, [*reported, decide(log, 999).id])


class Cable:
    """A relay on loopback that breaks once, at the first COMMIT after an entry was sent."""

    def __init__(self, server):
        url = make_url(server.admin)
        self._target, self.breaks = (url.host, url.port), None
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = server.url(port=self.listener.getsockname()[1]) + "?sslmode=disable"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                threading.Thread(target=self._relay, args=[near], daemon=True).start()

    def _relay(self, near):
        with suppress(OSError), near, socket.create_connection(self._target) as far:
            wrote = False
            while data := (source := select.select([near, far], [], [])[0][0]).recv(1 << 16):
                wrote |= b"INSERT INTO entries" in data and bool(self.breaks)
                if wrote and source is near and b"COMMIT" in data:
                    if self.breaks == "after":
                        far.sendall(data)
                        far.recv(1 << 16)
                    self.breaks = None
                    return
                (far if source is near else near).sendall(data)


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_connection_lost_around_the_commit(server, moment):
    cable = Cable(server)
    log = open_log(Settings(database=cable.url))
    with closing(cable.listener), closing(log.store):
        log.cases()
        cable.breaks = moment
        receipt = decide(log, 0)
        assert "safe on this computer" in receipt.delayed.render("en") and log.waiting() == 1
        assert_kept(log, [receipt.id])


class Cluster:
    """A PostgreSQL server of the test's own, reached by a socket in a private folder."""

    def __init__(self, programs):
        self.programs, self.folder = programs, Path(tempfile.mkdtemp())
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb", "-U", "keeper", "-A", "trust", "-E", "UTF8", "--no-locale", "-N", "--wal-segsize=1"
        )
        self.url = f"postgresql://keeper@/postgres?host={self.folder}"

    def start(self, blocks="unlimited"):
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-h '' -k {self.folder}", blocks=blocks)

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def _run(self, program, *arguments, blocks="unlimited"):
        limited = ["sh", "-c", f'ulimit -f {blocks}; exec "$@"', "sh", self.programs / program, "-D", "data"]
        subprocess.run(
            [*limited, *arguments], cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


@pytest.fixture
def cluster(server):
    with psycopg.connect(server.admin) as connection:
        [programs] = connection.execute("SELECT setting FROM pg_config WHERE name = 'BINDIR'").fetchone()
    if not Path(programs, "initdb").exists():
        pytest.skip("PostgreSQL's programs are not on this machine")
    made = Cluster(Path(programs))
    yield made
    made.stop()
    shutil.rmtree(made.folder)


@posix_only
def test_the_server_stopped_and_then_its_disk_full(cluster):
    cluster.start()
    log = open_log(Settings(database=cluster.url))
    receipts = [decide(log, 0)]
    cluster.stop()
    receipts += [decide(log, 1), decide(log, 2)]
    assert [bool(receipt.delayed) for receipt in receipts] == [False, True, True]
    with pytest.raises(CptpError, match="No connection to the shared log"):
        log.cases()

    cluster.start(blocks=2100)  # no file may pass about 1 MB
    while len(receipts) < 100 and (len(receipts) == 3 or not receipts[-1].delayed):
        receipts.append(decide(log, len(receipts), 40_000))
    assert not receipts[3].delayed and receipts[-1].delayed
    cluster.stop()
    cluster.start()
    assert_kept(log, [receipt.id for receipt in receipts])
