"""A log and library that an earlier version wrote open whole in this one.

`frozen/` holds a database of the fictional samples for each schema, beside what the commands then
printed. They are never rewritten: after a migration, `python tests/core/store/test_frozen.py` adds its own.
"""

import json
import os
import shutil
import tempfile
import zlib
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from sqlalchemy import select
from typer.testing import CliRunner

from cptp_core import cli
from cptp_core.docket import queue
from cptp_core.log import drafts, snapshot
from cptp_core.log.log import open_log
from cptp_core.log.restore import restore
from cptp_core.messages import message
from cptp_core.paths import RESOURCES
from cptp_core.precedents.library import open_library
from cptp_core.precedents.model import Precedent
from cptp_core.settings import Settings, save_settings
from cptp_core.store import schema, tables
from cptp_core.store.database import LOG_FILE

FROZEN = Path(__file__).parent / "frozen"
THEFT, FRAUD, DRUGS = sorted((RESOURCES / "samples").iterdir())[:3]
NOTE = {"reason": "尚未写完的意见"}


def cptp(*arguments):
    result = CliRunner().invoke(cli.build([arguments[0]]), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows(*arguments):
    return list(map(json.loads, cptp(*arguments, "--json").splitlines()))


def printed():
    return {
        "cases": [rows("log", "show", case["key"]) for case in rows("log", "list")],
        "library": rows("library", "list", "--include-sealed"),
    }


def holds(now, then):
    """Whether all that was there still is. Fields may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture(params=schema.REVISIONS)
def frozen(request):
    return FROZEN / f"{request.param}.sqlite3"


@pytest.fixture
def then(frozen):
    return json.loads(frozen.with_suffix(".json").read_bytes())


@pytest.fixture
def in_place(frozen, home):
    home.mkdir()
    shutil.copyfile(frozen, home / LOG_FILE)
    return open_log()


def test_it_verifies_against_its_seal_and_lists_what_it_did(in_place, then):
    [verified] = rows("log", "verify", "--seal", then.pop("seal"))
    assert verified["intact"] and holds(printed(), then)


def test_its_reviews_and_precedents_open_with_every_field(in_place):
    with in_place.store.read() as connection:
        saved = dict(connection.execute(select(tables.contents.c.entry, tables.contents.c.data)).all())
        records = dict(connection.execute(select(tables.library.c.case_key, tables.library.c.record)).all())
    for case in (case for case in in_place.cases() if not case.erased):
        stored = snapshot.from_json(zlib.decompress(saved[case.review]))
        reopened = snapshot.from_json(zlib.decompress(snapshot.freeze(in_place.reopen(case.review))))
        assert stored["format"] < snapshot.FORMAT or holds(reopened, stored)
    for reading in open_library().readings():
        reopened = TypeAdapter(Precedent).dump_python(reading.precedent, mode="json") | {"id": ""}
        assert holds(_sorted(reopened), _sorted(json.loads(records.pop(reading.precedent.key))))
        assert "虚构" in reading.text
    assert not records


def _sorted(plain):
    """A set of circumstances is stored in any order."""
    if isinstance(plain, dict):
        return {key: _sorted(value) for key, value in plain.items()}
    if isinstance(plain, list):
        return sorted(plain) if all(isinstance(one, str) for one in plain) else list(map(_sorted, plain))
    return plain


def test_its_library_is_searched(in_place):
    assert [case["id"] for case in rows("library", "search", "靳某")] == ["10-靳某贩卖毒品案（虚构）.txt"]
    [found] = rows("similar", FRAUD, "--top", 1)
    assert [case["id"] for case in found["similar"]] == ["09-詹某诈骗案（虚构）.txt"]


def test_its_work_in_hand_is_kept(in_place):
    [review] = drafts.unfinished_reviews()
    assert drafts.drafts_of(review) == {"note": NOTE}
    assert [(failed.name, failed.cause) for failed in queue.failures(in_place)] == [
        ("空.txt", message("files.empty"))
    ]


def test_it_takes_new_decisions_and_knows_its_texts(in_place, then):
    case = next(case for case in in_place.cases() if not case.erased)
    in_place.save(in_place.reopen(case.review))
    cptp("log", "decide", case.key, "refer")
    assert len(in_place.cases()) == len(then["cases"])
    assert rows("log", "verify", "--seal", then["seal"])[0]["intact"]


def test_it_restores_into_either_database(log, frozen, then, tmp_path):
    restore(log, shutil.copyfile(frozen, tmp_path / "backup"))
    assert rows("log", "verify", "--seal", then.pop("seal"))[0]["intact"]
    assert [case.key for case in log.cases()] == [case["key"] for [case] in then["cases"]]
    assert holds(printed()["library"], then["library"])


def freeze(home):
    """Every kind of entry but a restore, a revised draft, and work in hand."""
    save_settings(Settings(reviewer="评查人甲"))
    (revised := home / "修改稿（虚构）.txt").write_text(THEFT.read_text("utf-8") + "\n（修改稿）", "utf-8")
    cptp("review", "--save", THEFT, FRAUD, DRUGS, revised)
    cptp("library", "add", RESOURCES / "library-samples")
    own = (
        "--defendant",
        1,
        "--charge",
        1,
        "--term",
        "二年",
        "--probation",
        "三年",
        "--reason",
        "自首未予体现",
    )
    cptp("log", "decide", THEFT.name, "agree")
    decision = cptp("log", "decide", THEFT.name, "disagree", *own).strip()
    cptp("log", "answer", decision, "已提交合议庭复议")
    cptp("log", "close", decision, "changed", "--note", "已改判")
    for opinion in ("refer", "agree"):
        cptp("log", "decide", FRAUD.name, opinion)
    cptp("log", "erase", DRUGS.name, "--reason", "保存期满", "--yes")
    log = open_log()
    drafts.keep_draft(log.reopen(log.case(FRAUD.name).review), "note", NOTE)
    queue.note(queue.Steps(failed=[(Path("空.txt"), "空.txt", "", message("files.empty"))]))
    with (FROZEN / f"{schema.REVISIONS[-1]}.json").open("x", encoding="utf-8") as file:
        json.dump(printed() | {"seal": rows("log", "verify")[0]["seal"]}, file, ensure_ascii=False)
    log.store.scrub()
    shutil.copyfile(home / LOG_FILE, FROZEN / f"{schema.REVISIONS[-1]}.sqlite3")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CPTP_HOME"]:
        freeze(Path(os.environ["CPTP_HOME"]))
