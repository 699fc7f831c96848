"""What the window remembers of itself: its size, theme, zoom and recent files."""

from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QSettings

from cptp_core.paths import home

T = TypeVar("T")
_RECENT = 10


def recall(name: str, default: T) -> T:
    return cast(T, _store().value(name, default, type=type(default)))


def remember(name: str, value: object) -> None:
    _store().setValue(name, value)


def recent_files() -> list[Path]:
    return [Path(path) for path in recall("recent", list[str]())]


def add_recent_files(paths: list[Path]) -> None:
    newest_first = dict.fromkeys([*(path.absolute() for path in paths), *recent_files()])
    remember("recent", [str(path) for path in newest_first][:_RECENT])


def _store() -> QSettings:
    return QSettings(str(home() / "window.ini"), QSettings.Format.IniFormat)
