"""Labelled cases from disk, blinded as a review blinds them. Needs no torch."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from cptp_core.checker.blind import blind
from cptp_core.checker.metrics import LONGEST_TERM
from cptp_core.checker.records import BlindCase, blind_record
from cptp_core.errors import CptpError
from cptp_core.files import Failure, read_json_rows
from cptp_core.judgment.model import Judgment, Sentence
from cptp_core.judgment.profile import profile_of
from cptp_core.judgment.reader import read_judgment
from cptp_core.judgment.terms import Term
from cptp_core.review.flags import may_be_suspended

# Judgments gathered for the length of their sentence would teach that length.
SELECTED_BY_OUTCOME = {"traffic-3-to-7-years"}


@dataclass(frozen=True, slots=True)
class LabelledCase:
    case: BlindCase  # without the judgment's date, which a record does not give
    terms: tuple[int | None, ...]  # of each charge; None unless it is known and a fixed term
    total: int | None
    source: str = ""
    length: int = 0  # of the facts, in characters
    defendants: int = 1
    decided: date | None = None
    probation: bool | None = None  # None where unknown or not allowed


def labelled_cases(cases: Path, split: str, judgments: Path | None = None) -> Iterator[LabelledCase]:
    """Streams a split. Whole judgments add each case's date and probation and, in training, further cases."""
    rows = records(judgments, split) if judgments else ()
    whole, used = {str(row["id"]): row for row in rows}, set()
    for record in records(cases, split):
        labelled = _labelled(record)
        if (id := str(record["id"]).rpartition("-")[0]) in whole:
            used.add(id)
            judgment = read_judgment(whole[id]["text"])
            own = [
                sentence for sentence in judgment.sentences if sentence.defendant == record.get("defendant")
            ]
            labelled = replace(
                labelled, decided=judgment.decided, probation=_suspended(own[0]) if own else None
            )
        yield labelled
    for id, row in whole.items() if split == "train" else ():
        if id not in used and row.get("source") not in SELECTED_BY_OUTCOME:
            yield from cases_of(read_judgment(row["text"]), row.get("source", ""))


def cases_of(judgment: Judgment, source: str = "") -> Iterator[LabelledCase]:
    """One for each defendant whose sentence was wholly understood."""
    story = judgment.sections.facts
    for sentence in judgment.sentences if story else ():
        names = [charge.name for charge in sentence.charges if charge.name]
        facts = blind(judgment, sentence.defendant)
        if sentence.unread or not names or len(names) < len(sentence.charges) or not facts.clauses:
            continue
        charges = tuple((name, profile_of(judgment, sentence.defendant, name)) for name in names)
        yield LabelledCase(
            BlindCase(replace(facts, period=replace(facts.period, decided=None)), charges),
            tuple(_months(charge.term) for charge in sentence.charges),
            None if sentence.carried else _months(sentence.total),
            source,
            story.end - story.start if story else 0,
            len(judgment.sentences),
            judgment.decided,
            _suspended(sentence),
        )


def records(folder: Path, split: str) -> Iterator[dict[str, Any]]:
    """From the one file with the split in its name: `train.jsonl.gz`, or CAIL2018's `data_train.json`."""
    paths = sorted(folder.glob(f"*{split}*.json*"))
    if len(paths) != 1:
        raise CptpError("training.no-split", folder=str(folder), split=split, found=len(paths))
    for row in read_json_rows(paths[0]):
        if isinstance(row, Failure):
            raise CptpError("training.bad-row", id=row.id, cause=row.error.message)
        yield row


def _labelled(row: dict[str, Any]) -> LabelledCase:
    try:
        record = _from_cail(row) if "meta" in row else row
        case = blind_record(record)
    except CptpError as error:
        raise CptpError("training.bad-row", id=str(row["id"]), cause=error.message) from error
    return LabelledCase(
        case,
        tuple(_fixed(charge.get("months")) for charge in record["charges"]),
        _fixed(record.get("total_months")),
        record.get("source", ""),
        len(record["facts"]),
        record.get("defendants") or 1,
    )


def _from_cail(row: dict[str, Any]) -> dict[str, Any]:
    """CAIL2018 gives only the total, which is a charge's own term when there is one charge."""
    try:
        meta = row["meta"]
        term = meta["term_of_imprisonment"]
        total = None if term["death_penalty"] or term["life_imprisonment"] else term["imprisonment"]
        names = [name.replace("[", "").replace("]", "") + "罪" for name in meta["accusation"]]
        return {
            "source": "CAIL2018",
            "facts": row["fact"],
            "defendant": next(iter(meta.get("criminals", [])), None),
            "charges": [{"name": name, "months": total if len(names) == 1 else None} for name in names],
            "total_months": total,
        }
    except (KeyError, TypeError, AttributeError) as error:
        raise CptpError("training.bad-cail-row") from error


def _suspended(sentence: Sentence) -> bool | None:
    months = _months(sentence.total)
    return sentence.probation is not None if months and may_be_suspended(months) else None


def _months(term: Term | None) -> int | None:
    return _fixed(term.length.months) if term and term.is_fixed else None


def _fixed(months: object) -> int | None:
    return int(months) if isinstance(months, int | float) and 1 <= months <= LONGEST_TERM else None
