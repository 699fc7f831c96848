"""Values as stored: JSON that every later version can open.

A stored review holds each message's words beside its code, so it reads the same after the
catalogue changes. A field added to a review's types needs a default. Any other change to them
needs a step in `_UPGRADES`; `tests/core/log/test_formats.py` fails until it has one.
"""

import json
import zlib
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import TypeAdapter, ValidationError

from cptp_core.errors import CptpError
from cptp_core.messages import Language, Message
from cptp_core.review.model import Review
from cptp_core.text.span import Span

T = TypeVar("T")

# Step n rewrites the plain data of format n + 1 as that of format n + 2.
_UPGRADES: list[Callable[[dict[str, Any]], dict[str, Any]]] = []
FORMAT = len(_UPGRADES) + 1
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def freeze(review: Review) -> bytes:
    return zlib.compress(to_json({"format": FORMAT, "review": to_plain(review)}))


def thaw(data: bytes) -> Review:
    try:
        stored = from_json(zlib.decompress(data))
        if stored["format"] > FORMAT:
            raise CptpError("log.newer-review")
        plain = stored["review"]
        for upgrade in _UPGRADES[stored["format"] - 1 :]:
            plain = upgrade(plain)
        return from_plain(Review, plain)
    except (zlib.error, ValidationError) as error:
        raise CptpError("log.unreadable-review") from error


def to_plain(value: object) -> Any:
    return _with_words(_adapter(type(value)).dump_python(value, warnings=False))


def from_plain(kind: type[T], plain: Any) -> T:
    return _adapter(kind).validate_python(plain)


def to_json(plain: Any) -> bytes:
    """Equal values give equal bytes."""
    text = json.dumps(plain, ensure_ascii=False, sort_keys=True, separators=(",", ":"), default=_simplify)
    return text.encode("utf-8", "surrogatepass")


def from_json(data: bytes | str) -> Any:
    return json.loads(data, object_hook=_as_shown)


def _simplify(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    return sorted(value) if isinstance(value, set | frozenset) else value.item()  # a numpy scalar


def _with_words(plain: Any) -> Any:
    if isinstance(plain, dict):
        if plain.keys() == {"code", "values"}:
            return plain | {"words": _words(plain)}
        return {key: _with_words(value) for key, value in plain.items()}
    if isinstance(plain, tuple | list) and plain and not isinstance(plain[0], int | float | Span):
        return [_with_words(item) for item in plain]
    return plain


def _as_shown(plain: dict[str, Any]) -> dict[str, Any]:
    """A message keeps its code only while the catalogue still gives it the words that were shown."""
    if plain.keys() != {"code", "values", "words"}:
        return plain
    words = plain.pop("words")
    return plain if words in (None, _words(plain)) else {"code": "log.as-shown", "values": words}


def _words(plain: dict[str, Any]) -> dict[str, str] | None:
    try:
        message = from_plain(Message, plain)
        return {language: message.render(language) for language in get_args(Language)}
    except (KeyError, ValueError, FileNotFoundError):  # the entry, a placeholder or the catalogue is gone
        return None
