import tomllib
from pathlib import Path

import pytest
from guideline_support import calculate, limits_of

from cptp_core.judgment.facts import Measure
from cptp_core.law.guidelines.wording import describe_bands, describe_guideline

CASES = [
    case
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]
GIVEN = {
    *[
        "name",
        "charge",
        "offence",
        "decided",
        "drugs",
        "circumstances",
        "age",
        "says",
        "appeal",
        "provincial",
        "fixed",
    ],
    *Measure,
}


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    guideline = calculate(case)
    steps = [step for route in guideline.routes for step in route.steps]
    notes = [note.code.removeprefix("guidelines.") for note in guideline.notes]
    found = {
        "bands": limits_of(guideline),
        "steps": {step.name: [round(months, 2) for months in step.months] for step in steps},
        "range": list(guideline.months or ()),
        "text": case.get("text") if case.get("text", "") in guideline.title else guideline.title,
        "reference-only": guideline.reference_only,
        "notes": [note for note in notes if note in case.get("notes", ())],
    }
    expected = {field: value for field, value in case.items() if field not in {*GIVEN, *Measure}}
    assert expected
    assert {field: found[field] for field in expected} == expected
    assert list(found["steps"]) == list(case.get("steps", found["steps"]))

    assert all(step.citation.startswith("《关于常见犯罪的量刑指导意见") for step in steps)
    messages = [describe_guideline(guideline), describe_bands(guideline.bands), *guideline.notes]
    messages += [basis.message for basis in guideline.bases]
    for words in (*messages, *(step.title for step in steps), *(step.rule for step in steps)):
        assert words.render("zh") != words.render("en")
