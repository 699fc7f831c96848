"""The files of resources/law. The head of each explains its fields."""

import tomllib
from typing import Any

from cptp_core.paths import RESOURCES


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "law" / f"{name}.toml").read_text("utf-8"))
