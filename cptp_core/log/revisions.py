"""Finding the earlier draft of a judgment."""

from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from cptp_core.precedents.model import is_exact
from cptp_core.store.tables import cases

_BINS = 64
_GRAM = 5
# The share of five-character runs that two texts must have in common, by what else they share.
_ENOUGH = {"case_number": 0.3, "parties_key": 0.7}
_CANDIDATES = 200


def sketch_of(text: str) -> bytes:
    """A one-permutation MinHash of the text's runs of characters."""
    points = np.frombuffer("".join(text.split()).encode("utf-32-le", "surrogatepass"), "<u4").astype(
        np.uint64
    )
    hashes = np.zeros(max(len(points) - _GRAM + 1, 0), np.uint64)
    for offset in range(_GRAM):
        hashes = (hashes ^ points[offset : offset + len(hashes)]) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    lowest = np.full(_BINS, 0xFFFFFFFF, "<u4")
    np.minimum.at(lowest, (hashes % _BINS).astype(np.intp), (hashes >> np.uint64(32)).astype("<u4"))
    return lowest.tobytes()


def resemblance(one: bytes, other: bytes) -> float:
    a, b = np.frombuffer(one, "<u4"), np.frombuffer(other, "<u4")
    filled = np.minimum(a, b) != 0xFFFFFFFF
    return float((a == b)[filled].mean()) if filled.any() else 0.0


def earlier_draft(connection: Connection, new: dict[str, Any]) -> str | None:
    """The newest case with this number or, where either has none, these defendants, and mostly this text.

    A number with a blank in it, such as 刑初××号, is none: a court's unrelated drafts all bear it.
    """
    numbered = is_exact(new["case_number"])
    columns = ("case_number", "parties_key") if numbered else ("parties_key",)
    for column in columns:
        query = select(*cases.c["key", "court", "case_number", "sketch"]).where(
            cases.c[column] == new[column], ~cases.c.erased
        )
        for old in connection.execute(query.order_by(cases.c.saved.desc()).limit(_CANDIDATES)):
            other_court = old.court and new["court"] and old.court != new["court"]
            other_number = numbered and is_exact(old.case_number) and old.case_number != new["case_number"]
            if (
                not (other_court or other_number)
                and resemblance(old.sketch, new["sketch"]) >= _ENOUGH[column]
            ):
                return old.key
    return None


def drafts_linked_to(connection: Connection, key: str) -> set[str]:
    """Their keys, and this one."""
    found, new = set[str](), {key}
    while new:
        found |= new
        links = select(cases.c.key, cases.c.revises).where(cases.c.key.in_(new) | cases.c.revises.in_(new))
        new = {linked for row in connection.execute(links) for linked in row if linked} - found
    return found
