"""Flags and agreement, counted by charge and by month. Nothing is counted by judge, court or reviewer."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import select

from cptp_core.log.decisions import covers, decisions_in
from cptp_core.log.figures import Figures, is_flagged
from cptp_core.log.log import Log
from cptp_core.log.model import LoggedDecision, Opinion, Outcome
from cptp_core.store.copies import in_chunks
from cptp_core.store.tables import cases, entries


class MonthOf(StrEnum):
    REVIEW = "review"
    JUDGMENT = "judgment"


@dataclass(frozen=True, slots=True)
class Tally:
    """Counts of one defendant's sentence on one charge."""

    sentences: int = 0
    estimated: int = 0
    flagged: int = 0
    agreed: int = 0
    disagreed: int = 0
    referred: int = 0
    flags_decided: int = 0  # agreed or disagreed with; a referral leaves the question open
    flags_upheld: int = 0  # disagreed with

    @property
    def decided(self) -> int:
        return self.agreed + self.disagreed + self.referred


@dataclass(frozen=True, slots=True)
class Overview:
    whole: Tally
    by_charge: dict[str, Tally]  # commonest first; "" holds the charges that were not recognised
    by_month: dict[str, Tally]  # as 2024-03, in order; "" holds the judgments without a date


def overview(log: Log, month_of: MonthOf = MonthOf.REVIEW) -> Overview:
    """A draft that was revised counts only if it was decided on."""
    whole = Counter[str]()
    by_charge, by_month = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
    standing = defaultdict[str, list[LoggedDecision]](list)
    current = select(*cases.c["key", "saved", "decided"], entries.c.body).join(
        entries, entries.c.id == cases.c.review
    )
    with log.store.read() as connection:
        for logged in decisions_in(connection, None):
            if not logged.superseded:
                standing[logged.case].append(logged)
        outdated = set(connection.scalars(select(cases.c.revises).distinct())) - standing.keys()
        for rows in in_chunks(connection, current):
            for row in rows:
                if row["key"] in outdated:
                    continue
                saved = f"{datetime.fromisoformat(row['saved']).astimezone():%Y-%m}"
                month = saved if month_of is MonthOf.REVIEW else row["decided"][:7]
                for charge, marks in _marks(json.loads(row["body"]), standing.get(row["key"], [])):
                    for counter in (whole, by_charge[charge], by_month[month]):
                        counter.update(marks)
    commonest = sorted(by_charge, key=lambda charge: (-by_charge[charge]["sentences"], charge))
    return Overview(
        Tally(**whole),
        {charge: Tally(**by_charge[charge]) for charge in commonest},
        {month: Tally(**by_month[month]) for month in sorted(by_month)},
    )


def _marks(figures: Figures, decisions: list[LoggedDecision]) -> Iterator[tuple[str, list[str]]]:
    for s, sentence in enumerate(figures["sentences"]):
        for c, charge in enumerate(sentence["charges"]):
            name, flagged = charge["name"] or "", is_flagged(charge)
            view = _view([d for d in decisions if covers(d, s, c, name)])
            marks = {
                "sentences": True,
                "estimated": charge["estimate"],
                "flagged": flagged,
                "agreed": view is Opinion.AGREE,
                "disagreed": view is Opinion.DISAGREE,
                "referred": view is Opinion.REFER,
                "flags_decided": flagged and view in (Opinion.AGREE, Opinion.DISAGREE),
                "flags_upheld": flagged and view is Opinion.DISAGREE,
            }
            yield name, [mark for mark, applies in marks.items() if applies]


def _view(decisions: list[LoggedDecision]) -> Opinion | None:
    """Each reviewer's last word counts, and one objection outweighs agreement unless it was withdrawn."""
    last = {
        d.author: Opinion.AGREE if d.outcome is Outcome.WITHDRAWN else d.decision.opinion for d in decisions
    }
    return next((o for o in (Opinion.DISAGREE, Opinion.REFER, Opinion.AGREE) if o in last.values()), None)
