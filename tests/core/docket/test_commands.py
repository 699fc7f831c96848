import json

import pytest
from log_support import make_review
from typer.testing import CliRunner

from cptp_core.cli import build
from cptp_core.errors import CptpError
from cptp_core.log.log import open_log
from cptp_core.paths import RESOURCES


def cptp(*arguments, status=0, typed=None):
    result = CliRunner().invoke(
        build(["log", "docket"]), list(map(str, arguments)), typed, catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return list(map(json.loads, result.stdout.splitlines())) if "--json" in arguments else result.stdout


def test_from_the_samples_to_a_closed_disagreement_a_restore_and_an_erasure(settings, tmp_path):
    samples = sorted((RESOURCES / "samples").iterdir())
    added = cptp("docket", "add", RESOURCES / "samples", "--jobs", 1, "--json", status=1)
    assert [row["id"] for row in added] == [path.name for path in samples]
    assert ["error" in row for row in added] == [False, False, False, True]  # an indictment has no sentence
    assert [row["id"] for row in cptp("log", "list", "--json")] == [path.name for path in samples[:3]]
    assert len(cptp("docket", "list").splitlines()) == 4
    assert [row["occasion"] for row in cptp("log", "backups", "--json")] == ["automatic"]

    name = samples[0].name
    point = ("--defendant", 1, "--charge", 2, "--term", "1y6m", "--reason", "偏重")
    decision = cptp("log", "decide", name, "disagree", *point).strip()
    cptp("log", "answer", decision, "已合议")
    assert [row["id"] for row in cptp("log", "list", "--status", "answered", "--json")] == [name]
    cptp("log", "close", decision, "changed")
    [shown] = cptp("log", "show", name, "--json")[0]["decisions"]
    assert (shown["charge"], shown["term"], shown["status"]) == ("故意伤害罪", "有期徒刑一年六个月", "closed")
    assert "已合议" in cptp("log", "show", name) and "1 disagreed" in cptp("log", "overview")
    assert name in cptp("docket", "list", "--undecided")  # its other charge

    [verified], backup = cptp("log", "verify", "--json"), cptp("log", "backup").strip()
    cptp("log", "restore", cptp("log", "backups", "--json")[-1]["path"], "--yes")
    assert "not those that the seal" in cptp("log", "verify", "--seal", verified["seal"], status=1)
    assert "Added: 3 entries" in cptp("log", "merge", backup)

    cptp("log", "erase", name, typed="n\n", status=1)
    cptp("log", "erase", name, "--reason", "期满", typed="y\n")
    assert "期满" in (history := cptp("log", "show", added[0]["key"][:8])) and "已合议" not in history
    assert "intact" in cptp("log", "verify")


def test_what_a_draft_changed():
    for ending in ("三年", "二年"):
        key = open_log().save(make_review(1, text="虚构的事实，如此这般。" * 9 + f"判处{ending}。"))
    assert cptp("docket", "changes", key) == "- 判处三年。\n+ 判处二年。\n"
    assert [row["key"] for row in cptp("docket", "list", "--undecided", "--json")] == [key]


def test_an_office_moves_onto_its_server(server):
    open_log().save(make_review())
    with pytest.raises(CptpError, match="needs a shared log"):
        cptp("log", "copy")
    cptp("log", "connect", server.url())
    cptp("log", "grant", role := server.add_role("reviewer"))
    cptp("log", "connect", server.url(role))
    assert cptp("log", "list") == "" and "1 cases" in cptp("log", "copy")
    cptp("log", "decide", "case-0.txt", "agree")
    assert role in cptp("log", "show", "case-0.txt") and "waiting: 0" in cptp("log", "deliver")
    cptp("log", "disconnect")
    assert cptp("log", "list", "--json")[0]["status"] == "pending"
