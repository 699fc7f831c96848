"""Labelled cases from disk, blinded as a review blinds them. Needs no torch."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from cptp_core.checker.metrics import LONGEST_TERM
from cptp_core.checker.records import BlindCase, blind_record
from cptp_core.errors import CptpError
from cptp_core.files import Failure, read_json_rows
from cptp_core.judgment.reader import read_judgment
from cptp_core.review.flags import LONGEST_SUSPENDED


@dataclass(frozen=True, slots=True)
class LabelledCase:
    case: BlindCase
    terms: tuple[int | None, ...]  # of each charge; None unless it is known and a fixed term
    total: int | None
    source: str = ""
    length: int = 0  # of the facts, in characters
    defendants: int = 1
    decided: date | None = None
    probation: bool | None = None  # None where unknown or not allowed


def labelled_cases(cases: Path, split: str, judgments: Path | None = None) -> Iterator[LabelledCase]:
    """Streams a split. The whole judgments, if given, add each case's date and its probation."""
    outcomes = _judgment_texts(judgments, split) if judgments else {}
    for record in records(cases, split):
        total = _fixed(record.get("total_months"))
        decided = probation = None
        if text := outcomes.get(str(record["id"]).rpartition("-")[0]):
            judgment = read_judgment(text)
            decided = judgment.decided
            own = [sentence for sentence in judgment.sentences if sentence.defendant == record.get("defendant")]
            if len(own) == 1 and total and total <= LONGEST_SUSPENDED:
                probation = own[0].probation is not None
        yield LabelledCase(
            blind_record(record),
            tuple(_fixed(charge.get("months")) for charge in record["charges"]),
            total,
            record.get("source", ""),
            len(record["facts"]),
            record.get("defendants") or 1,
            decided,
            probation,
        )


def records(folder: Path, split: str) -> Iterator[dict[str, Any]]:
    """From the one file with the split in its name: `train.jsonl.gz`, or CAIL2018's `data_train.json`."""
    paths = sorted(folder.glob(f"*{split}*.json*"))
    if len(paths) != 1:
        raise CptpError("training.no-split", folder=str(folder), split=split, found=len(paths))
    for row in read_json_rows(paths[0]):
        if isinstance(row, Failure):
            raise CptpError("training.bad-row", id=row.id, cause=row.error.message)
        yield _from_cail(row) if "meta" in row else row


def _from_cail(row: dict[str, Any]) -> dict[str, Any]:
    """CAIL2018 gives only the total, which is a charge's own term when there is one charge."""
    meta = row["meta"]
    term = meta["term_of_imprisonment"]
    total = None if term["death_penalty"] or term["life_imprisonment"] else term["imprisonment"]
    names = [name.replace("[", "").replace("]", "") + "罪" for name in meta["accusation"]]
    return {
        "id": row["id"],
        "source": "CAIL2018",
        "facts": row["fact"],
        "defendant": next(iter(meta.get("criminals", [])), None),
        "charges": [{"name": name, "months": total if len(names) == 1 else None} for name in names],
        "total_months": total,
    }


def _judgment_texts(folder: Path, split: str) -> dict[str, str]:
    return {str(row["id"]): row["text"] for row in records(folder, split)}


def _fixed(months: object) -> int | None:
    return int(months) if isinstance(months, int | float) and 1 <= months <= LONGEST_TERM else None
