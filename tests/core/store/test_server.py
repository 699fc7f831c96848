import socket

import keyring
import pytest
from log_support import make_review
from sqlalchemy import text
from store_support import PASSWORD

from cptp_core.errors import CptpError
from cptp_core.log.erasure import erase
from cptp_core.log.log import open_log
from cptp_core.log.model import Decision, Opinion, Outcome, Status
from cptp_core.log.restore import restore
from cptp_core.log.verify import verify
from cptp_core.settings import Settings, save_settings
from cptp_core.store.backups import back_up
from cptp_core.store.database import open_store
from cptp_core.store.errors import StoreError
from cptp_core.store.roles import admit, dismiss
from cptp_core.store.server import split_password
from cptp_core.store.sharing import connect


class MemoryKeyring(keyring.backend.KeyringBackend):
    priority = -1
    held = None

    def get_password(self, service, name):
        return self.held

    def set_password(self, service, name, password):
        self.held = password


@pytest.fixture
def office(server):
    """The logs as the owner and two reviewers open them."""
    roles = [server.add_role('甲 "%s'), server.add_role("b")]
    owner, *reviewers = (open_log(Settings(reviewer="typed", database=server.url(r))) for r in [None, *roles])
    for role in roles:
        admit(owner.store, role)
    return owner, *reviewers


@pytest.mark.parametrize(
    ("typed", "password"),
    [
        (" postgres://li@db.invalid/log ", None),
        ("postgresql://li:s%40c@db.invalid/log", "s@c"),
        ("postgresql+psycopg://li@db.invalid/log?password=sec", "sec"),
    ],
)
def test_an_address_is_parted_from_its_password(typed, password):
    assert split_password(typed) == ("postgresql://li@db.invalid/log", password)


@pytest.mark.parametrize(
    "typed",
    ["secret", "mysql://li:secret@h/log", "postgresql://li:secret@h", "postgresql://li:secret/x@h:y/log"]
    + ["postgresql://li@h/log?sslpassword=secret", "postgresql://li:secret@h/log"],
)
def test_a_bad_setting_is_refused_without_being_quoted(typed):
    with pytest.raises(StoreError) as refusal:
        open_store(Settings(database=typed))
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("ending", "password", "cause"),
    [
        ("", "mistyped", "store.wrong-password"),
        ("_absent", PASSWORD, "store.no-such-database"),
    ],
)
def test_a_refused_connection_is_explained_in_our_words(server, ending, password, cause):
    with pytest.raises(StoreError) as refusal:
        connect(Settings(), server.url() + ending, password)
    assert refusal.value.message.values["cause"].code == cause


def test_a_server_that_does_not_listen_is_explained(server):
    with socket.socket() as ours, pytest.raises(StoreError, match="does not answer"):
        ours.bind(("127.0.0.1", 0))
        connect(Settings(), server.url(port=ours.getsockname()[1]))


def test_the_password_goes_to_the_keyring_and_nowhere_else(server, home, monkeypatch):
    monkeypatch.setenv("PGPASSFILE", str(home / "none"))
    with pytest.raises(StoreError, match="no keyring"):
        connect(Settings(), server.url(), PASSWORD)
    keyring.set_keyring(ring := MemoryKeyring())
    with pytest.raises(StoreError, match="password is wrong") as refusal:
        connect(Settings(), server.url(), "mistyped")
    assert ring.held is None and "mistyped" not in str(refusal.value)

    settings = connect(Settings(), server.url().replace("@", f":{PASSWORD}@"))
    save_settings(settings)
    open_log().save(make_review())
    assert ring.held == PASSWORD
    assert not any(PASSWORD.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_two_reviewers_both_keep_their_entry_under_their_roles(server, office):
    owner, first, second = office
    review = make_review()
    objection = first.decide(review, Decision(Opinion.DISAGREE, reason="偏重"))
    assert second.decide(review, Decision(Opinion.AGREE)).delayed is None
    assert [(d.author, d.superseded) for d in owner.decisions()] == [(r, False) for r in server.roles[1:]]
    assert first.author() == server.roles[1]
    second.close(objection.id, Outcome.KEPT)
    assert owner.cases()[0].status is Status.CLOSED
    assert verify(first.store).problems == ()


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET author = 'x'",
        "DELETE FROM entries",
        "TRUNCATE entries",
        "UPDATE contents SET data = ''",
        "DELETE FROM contents",
        "DELETE FROM cases",
        "ALTER TABLE entries DISABLE TRIGGER USER",
        "UPDATE properties SET value = ''",
    ],
)
def test_an_ordinary_role_can_only_add(office, statement):
    _, reviewer, _ = office
    reviewer.save(make_review())
    with pytest.raises(StoreError, match="may not"), reviewer.store.write() as connection:
        connection.execute(text(statement))


def test_keeping_the_log_is_for_its_owner(server, office):
    owner, reviewer, _ = office
    key = reviewer.save(make_review())
    backup = back_up(reviewer.store).path
    for attempt in (
        lambda: erase(reviewer, [key]),
        lambda: restore(reviewer, backup),
        lambda: admit(reviewer.store, server.roles[2]),
    ):
        with pytest.raises(CptpError, match="Only the role that owns"):
            attempt()
    with pytest.raises(StoreError, match="has no role"):
        admit(owner.store, "public")
    with pytest.raises(StoreError, match="owner's rights"):
        dismiss(owner.store, server.owner)
    dismiss(owner.store, server.roles[1])
    with pytest.raises(StoreError, match="may not"):
        reviewer.cases()
    assert len(owner.cases()) == 1
