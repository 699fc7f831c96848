"""Finding entries that were altered or removed."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, func, select

from cptp_core.errors import CptpError
from cptp_core.log.chain import Head, Kind, author_of, hash_of, noted_head, own_chain
from cptp_core.log.decisions import decisions_in, status_of
from cptp_core.log.figures import counts_of
from cptp_core.log.model import LoggedDecision
from cptp_core.messages import Message, message
from cptp_core.store.backups import Occasion, backups_of
from cptp_core.store.copies import in_chunks
from cptp_core.store.database import Store
from cptp_core.store.keys import digest
from cptp_core.store.tables import cases, contents, entries, library


@dataclass(frozen=True, slots=True)
class Verification:
    entries: int
    seal: str  # stands for all of them, in order; kept elsewhere, it shows any later rewriting
    problems: tuple[Message, ...]
    restores: tuple[Message, ...]  # no fault, but each dropped whatever was newer than its backup

    @property
    def report(self) -> tuple[Message, ...]:
        verdict = self.problems or (message("log.verified", count=self.entries, seal=self.seal),)
        return *verdict, *self.restores


def verify(store: Store, earlier_seal: str = "") -> Verification:
    with store.read() as connection:
        chain = own_chain(connection)
    noted = noted_head(chain)  # before the view is taken, which then holds at least this much
    with store.read() as connection:
        hashes = list(connection.scalars(select(entries.c.hash).order_by(entries.c.number)))
        problems = [
            *_of_entries(connection),
            *_of_chains(connection, chain, noted),
            *_of_cases(connection),
            *_of_seal(hashes, earlier_seal.strip().lower()),
        ]
        empty = not hashes and connection.scalar(select(library.c.case_key).limit(1)) is None
        restores = tuple(_restores(connection))
    if empty and any(backup.occasion is Occasion.AUTOMATIC for backup in backups_of(store)):
        problems.append(message("log.verify-emptied"))
    return Verification(len(hashes), _seal(hashes), tuple(problems), restores)


def _restores(connection: Connection) -> Iterator[Message]:
    for entry in connection.execute(select(entries).where(entries.c.kind == Kind.RESTORE).order_by("number")):
        if hash_of(entry._mapping) == entry.hash:
            count = json.loads(entry.body)["entries"]
            count = "?" if count is None else count  # the log that it replaced was damaged
            yield message("log.was-restored", author=author_of(entry), day=entry.at[:10], count=count)


def _of_entries(connection: Connection) -> Iterator[Message]:
    erased, without_content = set[str](), []
    joined = select(entries, contents.c.data).outerjoin(contents, contents.c.entry == entries.c.id)
    for rows in in_chunks(connection, joined.order_by(entries.c.number)):
        for entry in rows:
            if hash_of(entry) != entry["hash"]:
                yield _problem("altered", entry)
                continue
            if entry["data"] is None and entry["content_hash"]:
                without_content.append((entry["id"], _problem("content-missing", entry)))
            elif entry["data"] is not None and digest(entry["data"]) != entry["content_hash"]:
                yield _problem("content-altered", entry)
            if entry["kind"] == Kind.ERASURE:
                erased.update(json.loads(entry["body"])["entries"])
    yield from (problem for id, problem in without_content if id not in erased)
    strays = select(contents.c.entry.label("id"), contents.c.case_key)
    entered = select(entries.c.id).where(entries.c.id == contents.c.entry).exists()
    for stray in connection.execute(strays.where(~entered)).mappings():
        yield _problem("missing", stray)


def _of_chains(connection: Connection, own: str, noted: Head) -> Iterator[Message]:
    columns = entries.c["id", "case_key", "chain", "sequence", "previous", "hash"]
    heads = dict[str, Head]()
    for entry in connection.execute(
        select(*columns).order_by(entries.c.chain, entries.c.sequence)
    ).mappings():
        sequence, previous = heads.get(entry.chain, (0, ""))
        if not isinstance(entry.sequence, int):  # SQLite takes any type; its hash has shown the change
            continue
        if entry.sequence > sequence + 1:
            yield _problem("gap", entry, count=entry.sequence - sequence - 1)
        elif entry.previous != previous:
            yield _problem("broken", entry)
        heads[entry.chain] = (entry.sequence, entry.hash)
    if noted[0] and not connection.scalar(select(entries.c.id).where(entries.c.hash == noted[1])):
        yield message("log.verify-cut" if heads.get(own, (0, ""))[0] < noted[0] else "log.verify-rewritten")


def _of_cases(connection: Connection) -> Iterator[Message]:
    """A case's line is not chained, but it must say what its entries say."""
    decisions = defaultdict[str, list[LoggedDecision]](list)
    try:
        for logged in decisions_in(connection, None):
            decisions[logged.case].append(logged)
    except CptpError as error:
        yield error.message
        return
    held = select(func.count()).where(contents.c.entry == cases.c.review).scalar_subquery()
    lines = select(cases, entries.c.body, held.label("held")).outerjoin(
        entries, (entries.c.id == cases.c.review) & (entries.c.case_key == cases.c.key)
    )
    for rows in in_chunks(connection, lines):
        for line in rows:
            if not _agrees(line, decisions[line["key"]]):
                yield message("log.verify-line", case=line["key"][:12])
    unlisted = select(entries.c.case_key).where(
        entries.c.kind == Kind.REVIEW, ~select(cases.c.key).where(cases.c.key == entries.c.case_key).exists()
    )
    for key in connection.scalars(unlisted.distinct()):
        yield message("log.verify-line", case=key[:12])


def _agrees(line: dict[str, Any], decisions: list[LoggedDecision]) -> bool:
    try:
        figures = json.loads(line["body"])
        expected = counts_of(figures) | {"status": status_of(figures, decisions)}
    except (ValueError, TypeError, KeyError):
        return False
    return expected.items() <= line.items() and not (line["erased"] and line["held"])


def _of_seal(hashes: list[str], seal: str) -> Iterator[Message]:
    if not seal:
        return
    count = seal.partition("-")[0]
    if not (count.isdecimal() and len(seal) == len(count) + len(_seal([])) - 1):
        raise CptpError("log.bad-seal")
    if _seal(hashes[: int(count)]) != seal:
        yield message("log.verify-seal", count=int(count))


def _seal(hashes: list[str]) -> str:
    return f"{len(hashes)}-{digest(' '.join(map(str, hashes)))[:32]}"


def _problem(name: str, entry: Any, **values: int) -> Message:
    return message(f"log.verify-{name}", id=str(entry["id"]), case=str(entry["case_key"])[:12], **values)
