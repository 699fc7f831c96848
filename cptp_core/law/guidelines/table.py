"""The guidelines as data. The head of `guidelines.toml` explains each field."""

from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

from cptp_core.law.tables import read_table


@dataclass(frozen=True, slots=True, kw_only=True)
class Text:
    title: str
    since: date
    until: date = date.max
    general: str  # the text whose method and circumstances it uses
    method: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Start:
    band: tuple[int, int]
    months: tuple[int, int]
    when: str = ""
    unless: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Offence:
    charge: str
    sources: dict[str, str]
    starts: tuple[Start, ...]
    direct: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Adjustment:
    name: str
    when: tuple[str, ...]
    sources: dict[str, str]
    with_any: tuple[str, ...] = ()
    absorbs: tuple[str, ...] = ()
    charges: tuple[str, ...] = ()
    percent: tuple[int, int] | None = None
    first: bool = False
    lighter: bool = False
    at_least: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    texts: dict[str, Text]
    offence: tuple[Offence, ...]
    adjustment: tuple[Adjustment, ...]
    cues: dict[str, str]
    grounds: dict[str, str]


@cache
def table() -> Table:
    """A test checks the fields' types: a validating library would delay the first review."""
    rows = read_table("guidelines")
    for offence in rows["offence"]:
        offence["starts"] = [Start(**_fields(start)) for start in offence["starts"]]
    rows["texts"] = {key: Text(**text) for key, text in rows["texts"].items()}
    rows["offence"] = [Offence(**_fields(offence)) for offence in rows["offence"]]
    rows["adjustment"] = [Adjustment(**_fields(adjustment)) for adjustment in rows["adjustment"]]
    return Table(**_fields(rows))


def offences(charge: str) -> list[tuple[str, Offence]]:
    """The charge's entry in each text that has one, by the text's key, oldest first."""
    return [(key, row) for row in table().offence if row.charge == charge for key in row.sources]


def text_for(charge: str, decided: date | None) -> str | None:
    """The text in force at the trial, or else the first that came after it. An undated case is a draft."""
    keys = [key for key, _ in offences(charge)]
    in_force = (key for key in keys if decided and decided < table().texts[key].until)
    return next(in_force, keys[-1]) if keys else None


def adjustments(charge: str, key: str) -> list[tuple[Adjustment, str]]:
    """Those that the text provides for the charge, with their citations."""
    return [
        (row, cite(source, row.sources[source]))
        for row in table().adjustment
        for source in row.sources
        if source in (key, table().texts[key].general) and (not row.charges or charge in row.charges)
    ]


def cite(key: str, item: str) -> str:
    return table().texts[key].title + item


def newest_guideline() -> date:
    return max(text.since for text in table().texts.values())


def _fields(row: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in row.items()}
