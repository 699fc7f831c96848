import gzip
import json
import os
from pathlib import Path

import pydantic.errors  # noqa: F401  (PySide's import hook fails on it if it comes later)
import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CPTP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real cases and statutes (../shared) are not on this machine")
    return SHARED


@pytest.fixture(scope="session")
def real(shared):
    """real("judgments", "valid") gives that split's records."""

    def load(folder, split):
        with gzip.open(shared / "data" / folder / f"{split}.jsonl.gz", "rt", encoding="utf-8") as rows:
            return [json.loads(row) for row in rows]

    return load
