"""The architecture, held by reading every module's imports."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BASE = ["errors", "messages", "paths", "settings"]
ORDER = ["text", "files", "judgment", "law", "checker", "store", "precedents", "review", "log", "docket"]
ORDER += ["report", "training", "api", "cli"]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def importers(folder, library):
    modules = (ROOT / folder).rglob("*.py")
    return [path for path in modules if any(name.split(".")[0] == library for name in imports_of(path))]


def test_the_core_knows_nothing_of_the_window():
    assert importers("reviewer_app", "PySide6")
    assert importers("cptp_core", "PySide6") + importers("cptp_core", "reviewer_app") == []


def test_only_training_imports_torch():
    users = importers("cptp_core", "torch") + importers("reviewer_app", "torch")
    assert {path.relative_to(ROOT).parts[:2] for path in users} == {("cptp_core", "training")}


def test_every_package_has_a_place_in_the_order():
    assert {path.parent.name for path in ROOT.glob("cptp_core/*/__init__.py")} <= set(ORDER)


@pytest.mark.parametrize("package", ORDER)
def test_a_package_imports_only_those_before_it(package):
    allowed = {*BASE, *ORDER[: ORDER.index(package) + 1]}
    for path in (ROOT / "cptp_core" / package).rglob("*.py"):
        used = {name.split(".")[1] for name in imports_of(path) if name.startswith("cptp_core.")}
        assert used <= allowed, path
