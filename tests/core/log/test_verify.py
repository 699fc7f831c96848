import pytest
from log_support import make_review
from sqlalchemy import select, text, update
from store_support import tampering

from cptp_core.errors import CptpError
from cptp_core.log.chain import hash_of
from cptp_core.log.model import Decision, Opinion
from cptp_core.log.verify import verify
from cptp_core.store.tables import entries


@pytest.fixture
def log(log):
    """Three reviews, each followed by a decision."""
    for n in range(3):
        log.decide(make_review(n, flagged=True), Decision(Opinion.DISAGREE, reason="偏重"))
    return log


def problems(log, seal=""):
    found = verify(log.store, seal).problems
    assert all(problem.render("zh") for problem in found)
    return {problem.code.removeprefix("log.verify-") for problem in found}


def without(*sequences):
    chosen = f"FROM entries WHERE sequence IN ({', '.join(map(str, sequences))})"
    return [f"DELETE FROM contents WHERE entry IN (SELECT id {chosen})", f"DELETE {chosen}"]


SECOND = "(SELECT id FROM entries WHERE sequence = 2)"


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        (["UPDATE entries SET author = '他人' WHERE sequence = 2"], "altered"),
        (["UPDATE entries SET body = replace(body, 'disagree', 'agree')"], "altered"),
        (["UPDATE entries SET body = '[]'"], "altered"),
        ([f"UPDATE contents SET data = '{{}}' WHERE entry = {SECOND}"], "content-altered"),
        ([f"DELETE FROM contents WHERE entry = {SECOND}"], "content-missing"),
        (["DELETE FROM entries WHERE sequence = 2"], "missing"),
        (without(1), "gap"),
        (without(3, 4), "gap"),
        (without(6), "cut"),
        (["UPDATE cases SET status = 'agreed'"], "line"),
        (["UPDATE cases SET flags = 0"], "line"),
        (["DELETE FROM cases"], "line"),
    ],
)
def test_a_change_is_found(log, statements, expected):
    assert problems(log) == set()
    with tampering(log) as connection:
        for statement in statements:
            connection.execute(text(statement))
    assert expected in problems(log)


def test_later_entries_do_not_hide_a_cut_end(log):
    with tampering(log) as connection:
        for statement in without(6):
            connection.execute(text(statement))
    log.save(make_review(9))
    assert "gap" in problems(log)


def test_a_chain_rewritten_whole_shows_only_against_what_was_kept_outside(log, home):
    seal = verify(log.store).seal
    log.save(make_review(9))
    assert problems(log, seal.upper()) == set()
    with tampering(log) as connection:
        previous = ""
        for row in connection.execute(select(entries).order_by(entries.c.sequence)).mappings().all():
            forged = {"author": "他人", "previous": previous}
            previous = hash_of({**row, **forged})
            connection.execute(update(entries).where(entries.c.id == row.id), forged | {"hash": previous})
    assert problems(log) == {"rewritten"}
    for note in (home / "heads").iterdir():
        note.unlink()
    assert (problems(log), problems(log, seal)) == (set(), {"seal"})
    with pytest.raises(CptpError, match="not a seal"):
        problems(log, seal[:-1])


def test_an_altered_review_does_not_reopen(log):
    with tampering(log) as connection:
        connection.execute(text("UPDATE contents SET data = 'x'"))
    with pytest.raises(CptpError, match="differs from what was saved"):
        log.reopen(log.cases()[0].review)
