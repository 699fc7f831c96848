"""Finding the earlier draft of a judgment."""

from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from cptp_core.store.tables import cases

_BINS = 64
_GRAM = 5
# The share of five-character runs that two texts must have in common.
_WITH_SAME_NUMBER = 0.3
_WITH_SAME_PARTIES = 0.7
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
    """The newest case with this number or, where either has none, these defendants, and mostly this text."""
    searches = [((cases.c.parties_key == new["parties_key"]), _WITH_SAME_PARTIES)]
    if new["case_number"]:
        searches = [
            (cases.c.case_number == new["case_number"], _WITH_SAME_NUMBER),
            (searches[0][0] & (cases.c.case_number == ""), _WITH_SAME_PARTIES),
        ]
    for condition, enough in searches:
        candidates = select(cases.c.key, cases.c.court, cases.c.sketch).where(condition, ~cases.c.erased)
        for key, court, sketch in connection.execute(
            candidates.order_by(cases.c.saved.desc()).limit(_CANDIDATES)
        ):
            other_court = court and new["court"] and court != new["court"]
            if not other_court and resemblance(sketch, new["sketch"]) >= enough:
                return key
    return None


def drafts_linked_to(connection: Connection, key: str) -> set[str]:
    """Their keys, and this one."""
    found, new = set[str](), {key}
    while new:
        found |= new
        links = select(cases.c.key, cases.c.revises).where(cases.c.key.in_(new) | cases.c.revises.in_(new))
        new = {linked for row in connection.execute(links) for linked in row if linked} - found
    return found
