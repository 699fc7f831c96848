"""The user's settings, shared by the window and the command line."""

import json
import tempfile
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import get_args

from cptp_core.errors import CptpError
from cptp_core.messages import Language
from cptp_core.paths import home


@dataclass(frozen=True, slots=True)
class Settings:
    language: Language = "zh"
    reviewer: str = ""
    flag_at_s: float = 0.6  # a charge can be flagged when its S is this or lower
    hide_estimate: bool = False  # until the reviewer has entered their own view
    model: str = ""  # the folder of a court's own model; empty for the shipped one
    database: str = ""  # a PostgreSQL URL without its password; empty for the local log


def load_settings() -> Settings:
    path = home() / "settings.json"
    if not path.exists():
        return Settings()
    try:
        stored = json.loads(path.read_bytes())
        return _checked(Settings(**{f.name: stored[f.name] for f in fields(Settings) if f.name in stored}))
    except (ValueError, TypeError) as error:
        raise CptpError("common.bad-settings", path=str(path)) from error


def _checked(settings: Settings) -> Settings:
    """The file may have been edited by hand, where "false" in quotes would count as true."""
    texts = settings.reviewer, settings.model, settings.database
    if not (
        settings.language in get_args(Language)
        and 0 <= settings.flag_at_s <= 1
        and isinstance(settings.hide_estimate, bool)
        and all(isinstance(text, str) for text in texts)
    ):
        raise ValueError
    return settings


def save_settings(settings: Settings) -> None:
    save_json(asdict(settings), home() / "settings.json")


def save_json(value: object, path: Path) -> None:
    """Whole or not at all."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
        json.dump(value, draft, ensure_ascii=False, indent=2)
    Path(draft.name).replace(path)
