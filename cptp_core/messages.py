"""Words for people: a stable code and its values, put into Chinese or English when shown."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from cptp_core.paths import RESOURCES

Language = Literal["zh", "en"]


@dataclass(frozen=True, slots=True)
class Message:
    """`files.empty` names the entry `empty` of `resources/translations/files.toml`."""

    code: str
    values: dict[str, str | int | float | Message] = field(default_factory=dict, hash=False)

    def render(self, language: Language) -> str:
        catalogue, _, entry = self.code.partition(".")
        values = {k: v.render(language) if isinstance(v, Message) else v for k, v in self.values.items()}
        return _catalogue(catalogue)[entry][language].format_map(values)


def message(code: str, /, **values: str | int | float | Message) -> Message:
    return Message(code, values)


@cache
def _catalogue(name: str) -> dict[str, dict[Language, str]]:
    import tomllib  # only now: the window shows a text before any word of its own

    return tomllib.loads((RESOURCES / "translations" / f"{name}.toml").read_text("utf-8"))
