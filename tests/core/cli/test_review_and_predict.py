import json
import subprocess
import sys

import pytest
from fiction import injury, judgment, theft, write_rows
from typer.testing import CliRunner

from cptp_core import api
from cptp_core.checker.metrics import s_score
from cptp_core.cli import build


def cptp(*arguments):
    result = CliRunner().invoke(
        build([arguments[0]]), [*map(str, arguments), "--json"], catch_exceptions=False
    )
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "判决.txt").write_text(judgment("犯盗窃罪，判处有期徒刑十六年，并处罚金二千元。"), "utf-8")
    return tmp_path / "判决.txt"


def test_review_keeps_the_contract_and_a_flag_is_no_failure(file, home):
    status, [row] = cptp("review", file)
    [sentence] = row["sentences"]
    [charge] = sentence["charges"]
    assert (status, row["id"], row["kind"]) == (0, "判决.txt", "first-instance")
    assert (charge["name"], charge["months"], sentence["probation_months"]) == ("盗窃罪", 192, None)
    estimate = charge["estimate"]
    assert estimate["low"] <= estimate["months"] <= estimate["high"]
    assert estimate["s"] == s_score(192, estimate["months"]) and estimate["flagged"] is True
    assert {"rule", "severity", "message"} <= set(sentence["findings"][0])
    assert cptp("log", "list") == (0, [])


def test_a_failure_stops_nothing_and_order_is_kept(tmp_path):
    texts = {"a": judgment(), "b": "今天天气很好。", "c": judgment("犯盗窃罪，判处无期徒刑。")}
    status, (a, b, c) = cptp(
        "review", write_rows(tmp_path / "rows.jsonl", [{"id": i, "text": t} for i, t in texts.items()])
    )
    assert (status, a["id"], b["id"], c["id"]) == (1, "a", "b", "c")
    assert b["error"] and "error" not in a
    assert (
        c["sentences"][0]["charges"][0]["estimate"] is None and c["sentences"][0]["charges"][0]["abstained"]
    )


def test_saving_twice_makes_one_case(file):
    assert cptp("review", file, "--save") == cptp("review", file, "--save")
    assert len(cptp("log", "list")[1]) == 1


def test_people_get_words(file):
    assert "FLAGGED as heavy" in CliRunner().invoke(build(["review"]), ["review", str(file)]).stdout


def test_predict_keeps_the_contract_and_ignores_labels(tmp_path):
    facts = theft() + injury()
    records = [
        {"id": 7, "facts": facts, "charges": [{"name": "盗窃罪"}, {"name": "故意伤害罪"}]},
        {
            "id": 8,
            "facts": facts,
            "charges": [{"name": "盗窃", "months": 99}, {"name": "故意伤害罪"}],
            "total_months": 200,
        },
        {"id": 9, "facts": facts},
    ]
    status, (plain, labelled, bad) = cptp(
        "predict", write_rows(tmp_path / "cases.jsonl.gz", records), "--highlights"
    )
    assert (status, plain["id"], bad["id"]) == (1, 7, 9) and "charges" in bad["error"]
    assert plain | {"id": 8} == labelled
    assert plain["total_months"] == api.predict(facts, ["盗窃罪", "故意伤害罪"]).total_months
    for charge in plain["charges"]:
        assert charge["supported"] and charge["low"] <= charge["months"] <= charge["high"]
        assert all(
            0 <= start < end <= len(facts) and 0 <= weight <= 1 for start, end, weight in charge["highlights"]
        )


@pytest.mark.parametrize("count", [20, 150])  # in this process, and in workers
def test_among_many_records_each_keeps_its_place_and_a_bad_one_fails_alone(tmp_path, count):
    records = [{"id": n, "facts": theft(yuan=900 * n), "charges": [{"name": "盗窃罪"}]} for n in range(count)]
    lines = list(map(json.dumps, records))
    lines[3], lines[9] = "{broken", json.dumps({"id": 9})
    (tmp_path / "cases.jsonl").write_text("\n".join(lines))
    status, rows = cptp("predict", tmp_path / "cases.jsonl")
    assert status == 1 and [n for n, row in enumerate(rows) if "error" in row] == [3, 9]
    assert [row["id"] for row in rows[4:]] == list(range(4, count))
    assert rows[-1]["total_months"] == api.predict(records[-1]["facts"], "盗窃罪").total_months


def test_the_api_takes_text_a_path_or_a_document(file):
    [document] = api.documents(file)
    assert api.read(file) == api.read(document) == api.read(document.text)
    assert api.review(file).id == "判决.txt"
    with pytest.raises(api.CptpError, match="pathlib"):
        api.read(str(file))


def test_a_review_needs_neither_torch_nor_qt_nor_the_network(file, tmp_path, monkeypatch):
    script = f"""
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from pathlib import Path
from cptp_core.api import review
assert review(Path({str(file)!r})).sentences
assert not {{"torch", "PySide6", "sqlalchemy"}} & set(sys.modules)
"""
    user = tmp_path / "user"
    user.mkdir()
    monkeypatch.setenv("HOME", str(user))
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    subprocess.run([sys.executable, "-c", script], check=True)
    assert list(user.iterdir()) == []  # where ONNX Runtime would queue its telemetry
