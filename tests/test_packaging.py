import ast
import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LOADED_BY_OTHERS = {"psycopg", "onnx"}  # by SQLAlchemy, and by torch's exporter
OPTIONAL = {name: [name] for name in ("matplotlib", "onnx", "rapidocr", "torch")}


def names(requirements):
    return {re.split(r"[^\w-]", one)[0].lower().replace("_", "-") for one in requirements}


def test_the_dependencies_are_exactly_those_imported():
    imported = set()
    for path in [*ROOT.glob("cptp_core/**/*.py"), *ROOT.glob("reviewer_app/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
                imported |= {module.partition(".")[0] for module in modules}
    imported -= {*sys.stdlib_module_names, "cptp_core", "reviewer_app"}
    providers = packages_distributions() | OPTIONAL | {"shiboken6": ["PySide6-Essentials"]}
    extras = PROJECT["optional-dependencies"]
    declared = names([*PROJECT["dependencies"], *extras["ocr"], *extras["train"]])
    assert [module for module in imported if not names(providers.get(module, [])) & declared] == []
    assert declared - names(one for module in imported for one in providers[module]) <= LOADED_BY_OTHERS


def test_the_wheel_reviews_a_judgment_outside_the_checkout_without_torch(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(site := tmp_path / "site")
    assert {path.name for path in site.iterdir() if not path.suffix} == {"cptp_core", "reviewer_app"}
    script = (
        "import sys; sys.modules['torch'] = None; from cptp_core import cli, paths;"
        "assert paths.RESOURCES.parents[1].name == 'site'; cli.main()"
    )
    sample = next(site.glob("cptp_core/resources/samples/1-*"))
    command = [sys.executable, "-c", script, "review", "--save", "--json", sample]
    output = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)})
    assert json.loads(output)["sentences"][0]["charges"][0]["estimate"]["months"] > 0
