"""Rich Text Format, with tracked deletions left out (the libraries for it keep them)."""

import codecs
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from cptp_core.errors import CptpError
from cptp_core.files import limits

_TOKEN = (
    # A run of \u characters, each with its fallback, is one token: some writers use nothing else.
    rb"(?P<units>(?:\\u-?\d{1,10}+ ?+(?:\\'[0-9a-fA-F]{2}|\?){%d}){1,1000})"
    rb"|\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2})+)|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<text>(?:[\x81-\xfe][\x40-\xfe]|[^\\{}\r\n\x80-\xff]++|[\x80-\xff])++)"
)
_UNIT = re.compile(rb"u(-?\d+)")
_NOT_BODY = re.compile(
    r"\*|(?:font|color)tbl|stylesheet|info|pict|object|fldinst|(?:head|foot)er[lrf]?|footnote|annotation"
)
_CHARACTERS = dict.fromkeys(("par", "line", "row", "sect", "page", "\n", "\r"), "\n")
_CHARACTERS |= {"tab": "\t", "cell": "\t", "~": " ", "_": "-", "emdash": "—", "endash": "–"}
_CHARACTERS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_HIDING = {"deleted", "v", "strike", "striked"}
_CHARSETS = {134: "gb18030", 136: "cp950"}
_DEEPEST = 1000
_LONGEST_FALLBACK = 16


@dataclass(frozen=True, slots=True)
class _Group:
    body: bool = True
    hidden_by: frozenset[str] = frozenset()
    font: int | None = None
    fallback: int = 1  # how many bytes follow a \u character, for readers that lack Unicode


def rtf_text(data: bytes) -> str:
    pieces, size = list[tuple[str, bytes]](), 0
    for piece in _pieces(data):
        if piece[1]:
            pieces.append(piece)
        if (size := size + len(piece[1])) > 2 * limits.TEXT_CHARACTERS:
            raise CptpError("files.text-too-long", limit=limits.TEXT_CHARACTERS)
    runs = groupby(pieces, key=lambda piece: piece[0])
    return "".join(b"".join(raw for _, raw in run).decode(name, "replace") for name, run in runs).strip("\n")


def _pieces(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The bytes that are shown, with their encoding. One character's may come in two pieces."""
    groups = [_Group()]
    fonts: dict[int | None, str] = {}
    code_page = "gb18030"
    skip = at = 0
    while token := _token(groups[-1].fallback).search(data, at):
        at, group = token.end(), groups[-1]
        word = (token["word"] or token["symbol"] or b"").decode("latin-1")
        number = int(token["number"]) if token["number"] else None
        shown = group.body and not group.hidden_by
        if token["brace"] == b"{":
            groups.append(group)
            skip = 0
        elif token["brace"]:
            groups.pop()
            skip = 0
        elif token["text"] or token["hex"] or word in ("\\", "{", "}"):
            raw = (
                token["text"] or token["symbol"] or bytes.fromhex(token["hex"].replace(b"\\'", b"").decode())
            )
            if shown:
                yield fonts.get(group.font, code_page), raw[skip:]
            skip = max(0, skip - len(raw))
        elif token["units"] or word == "u":
            units = [int(unit) % 0x10000 for unit in _UNIT.findall(token[0])]
            if shown:
                yield "utf-16-le", struct.pack(f"<{len(units)}H", *units)
            skip = 0 if token["units"] else group.fallback
        elif word in _CHARACTERS:
            if shown:
                yield "utf-16-le", _CHARACTERS[word].encode("utf-16-le")
            skip = 0
        elif word == "bin":
            at += max(0, number or 0)
        elif word == "ansicpg":
            code_page = _code_page(number)
        elif word == "fcharset" and number in _CHARSETS:
            fonts[group.font] = _CHARSETS[number]
        else:
            groups[-1] = _formatted(group, word, number)
        if not 1 < len(groups) < _DEEPEST:
            break
    if len(groups) != 1:
        raise CptpError("files.damaged")


@cache
def _token(fallback: int) -> re.Pattern[bytes]:
    return re.compile(_TOKEN % fallback, re.DOTALL)


def _formatted(group: _Group, word: str, number: int | None) -> _Group:
    if word in _HIDING:
        return replace(group, hidden_by=group.hidden_by - {word} if number == 0 else group.hidden_by | {word})
    if word == "plain":
        return replace(group, hidden_by=frozenset())
    if word == "f":
        return replace(group, font=number)
    if word == "uc":
        return replace(group, fallback=min(max(0, number or 0), _LONGEST_FALLBACK))
    return replace(group, body=False) if _NOT_BODY.fullmatch(word) else group


def _code_page(number: int | None) -> str:
    """Chinese writers declare the Western page and mean their own."""
    try:
        return "gb18030" if number in (936, 1252) else codecs.lookup(f"cp{number}").name
    except LookupError:
        return "gb18030"
