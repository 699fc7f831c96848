"""Notes being typed. They stay on this machine, and outlive a crash."""

from typing import Any

from sqlalchemy import delete, insert, select

from cptp_core.log import snapshot
from cptp_core.review.model import Review
from cptp_core.store.database import local_store
from cptp_core.store.keys import text_key
from cptp_core.store.tables import drafts

# Beside a case's drafts lies its review: pasted text would otherwise be gone with the window.
_REVIEW = "#review"
_last: list[tuple[Review, str, bytes]] = []


def keep_draft(review: Review, slot: str, fields: dict[str, Any] | None) -> None:
    """Replace what is kept for one form of this case with any JSON data; None drops it."""
    key, frozen = _frozen(review)
    of_case = drafts.c.case_key == key
    with local_store().write() as connection:
        connection.execute(delete(drafts).where(of_case, drafts.c.slot == slot))
        if fields:
            connection.execute(
                insert(drafts), {"case_key": key, "slot": slot, "data": snapshot.to_json(fields)}
            )
        others = select(drafts.c.slot).where(of_case, drafts.c.slot != _REVIEW)
        if connection.scalar(others.limit(1)) is None:
            connection.execute(delete(drafts).where(of_case))
        elif connection.scalar(select(drafts.c.data).where(of_case, drafts.c.slot == _REVIEW)) != frozen:
            connection.execute(delete(drafts).where(of_case, drafts.c.slot == _REVIEW))
            connection.execute(insert(drafts), {"case_key": key, "slot": _REVIEW, "data": frozen})


def drafts_of(review: Review) -> dict[str, dict[str, Any]]:
    """By slot."""
    query = select(drafts.c.slot, drafts.c.data).where(
        drafts.c.case_key == text_key(review.judgment.text), drafts.c.slot != _REVIEW
    )
    with local_store().read() as connection:
        return {slot: snapshot.from_json(data) for slot, data in connection.execute(query)}


def unfinished_reviews() -> list[Review]:
    with local_store().read() as connection:
        frozen = connection.scalars(select(drafts.c.data).where(drafts.c.slot == _REVIEW)).all()
    return [snapshot.thaw(data) for data in frozen]


def _frozen(review: Review) -> tuple[str, bytes]:
    """Remembered, since a note is kept again at every pause in the typing."""
    known = next((kept for kept in _last if kept[0] is review), None)
    known = known or (review, text_key(review.judgment.text), snapshot.freeze(review))
    _last[:] = [known]
    return known[1:]
