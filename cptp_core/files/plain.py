"""Bytes to text."""

import re

from cptp_core.errors import CptpError

_ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-16-le", "utf-16-be"]
_NOT_TEXT = re.compile("[\x01-\x08\x0e-\x19\ufffd]")
_MISDECODED = re.compile("[锛銆]")  # what becomes of ， and 。 when damaged UTF-8 is taken for GB18030


def encoding_of(data: bytes) -> str:
    import chardet  # only now: the window leaves it to the parsers' process

    found = chardet.detect(
        data or b" ", max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="gb18030"
    )
    return found["encoding"] or "gb18030"


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")


def check_legible(text: str) -> str:
    """A stray byte shows as U+FFFD; many of them mean that this was never text."""
    sample = text[:100_000]
    if len(_MISDECODED.findall(sample)) > len(sample) / 200:
        raise CptpError("files.mixed-encoding")
    if len(_NOT_TEXT.findall(sample)) > len(sample) / 100 or sample.count("\0") > len(sample) * 0.9:
        raise CptpError("files.unsupported")
    return text
