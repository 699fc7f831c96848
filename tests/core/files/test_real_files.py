import json

from typer.testing import CliRunner

from cptp_core.cli import build

KINDS = {"not-criminal": "not-criminal-judgment", "other-criminal": "not-criminal-judgment"}


def labelled(row):
    """In the form of the labels, which give sentences at first instance only."""
    sentences = [
        {
            "charges": [{"name": one["written"], "months": one["months"]} for one in sentence["charges"]],
            "total_months": sentence["total_months"],
            "probation_months": sentence["probation_months"],
        }
        for sentence in row["sentences"]
    ]
    kind = KINDS.get(row["kind"], row["kind"])
    return {"kind": kind} | ({"sentences": sentences} if kind == "first-instance" else {})


def test_every_real_file_is_read_as_labelled(shared):
    folder = shared / "data" / "files"
    expected = json.loads((folder / "expected.json").read_bytes())
    result = CliRunner().invoke(
        build(["read"]), ["read", "--json", *(str(folder / name) for name in expected)]
    )
    assert {row["id"]: labelled(row) for row in map(json.loads, result.stdout.splitlines())} == expected
