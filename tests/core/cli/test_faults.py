"""A fault of the program's own names its kind and place, and never the case."""

import gc
import json
import sys

import pytest

from cptp_core import cli, files
from cptp_core.judgment import reader

SECRET = "被告人甄某"


def fail(*_):
    raise ValueError(SECRET)


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["cptp", *map(str, arguments)])
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer sets its own
    monkeypatch.setattr(gc, "freeze", lambda: None)
    with pytest.raises(SystemExit) as ended:
        cli.main()
    return ended.value.code


def test_in_one_document_it_leaves_the_others(monkeypatch, tmp_path, capsys):
    read = reader.read_judgment
    monkeypatch.setattr(reader, "read_judgment", lambda text: fail() if text == SECRET else read(text))
    (tmp_path / "1").write_text(SECRET, "utf-8")
    (tmp_path / "2").write_text("虚构的通知", "utf-8")
    assert run(monkeypatch, "read", tmp_path / "1", tmp_path / "2", "--json") == 1
    printed = capsys.readouterr()
    first, second = map(json.loads, printed.out.splitlines())
    assert "ValueError" in first["error"] and "kind" in second and SECRET not in printed.out + printed.err


def test_anywhere_else_it_ends_the_command(monkeypatch, tmp_path):
    monkeypatch.setattr(files.documents, "_path", lambda *_: {}[SECRET])
    said = run(monkeypatch, "read", tmp_path)
    assert said.endswith("KeyError") and "documents.py" in said and SECRET not in said


def test_a_data_folder_that_cannot_be_made_is_named(monkeypatch, home):
    home.touch()
    assert run(monkeypatch, "log", "list").startswith(f"cptp: {home}: ")
