"""A court document, apart from the format that it is saved in. Every string is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cptp_core.messages import Language


class Run(NamedTuple):
    text: str
    weight: float = 0.0  # how strongly it is shaded, from 0 to 1


Words = str | Sequence[Run]


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    minor: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    words: Words
    note: bool = False  # in small print


@dataclass(frozen=True, slots=True)
class Table:
    rows: Sequence[Sequence[Words]]
    widths: Sequence[float]  # in proportion
    headed: bool = True  # the first row names the columns; otherwise the first column names the rows


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes  # shown as wide as the text
    meaning: str  # for those who can't see it


@dataclass(frozen=True, slots=True)
class Signatures:
    roles: Sequence[str]


Block = Heading | Text | Table | Picture | Signatures


@dataclass(frozen=True, slots=True)
class Paper:
    issuer: str
    title: str
    number: str
    language: Language
    blocks: Sequence[Block]
    mark: str = ""  # at the head of every page, such as 封存
