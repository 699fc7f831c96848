"""Adding one log and library to another. Nothing is replaced, and doing it twice adds nothing."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Table, insert, select

from cptp_core.log.cases import refresh
from cptp_core.log.chain import Kind, Pen
from cptp_core.log.erasure import blank_line, erased_cases
from cptp_core.log.log import Log
from cptp_core.log.restore import opened_copy
from cptp_core.messages import Message, message
from cptp_core.store.copies import Rows, every_row, in_chunks
from cptp_core.store.database import Store, local_store
from cptp_core.store.errors import StoreError
from cptp_core.store.tables import cases, contents, entries, library, shared_tables


@dataclass(frozen=True, slots=True)
class Merged:
    entries: int
    cases: int
    precedents: int

    @property
    def summary(self) -> Message:
        return message("log.merged", entries=self.entries, cases=self.cases, precedents=self.precedents)


def copy_local_log(log: Log) -> Merged:
    """This machine's own log and library, onto the shared one."""
    if not log.store.is_server:
        raise StoreError("store.not-shared")
    return _merge(local_store(), log)


def merge_file(log: Log, path: Path) -> Merged:
    """A backup, or another machine's log."""
    log.history()  # opens the log before the backups are locked, as a migration needs them
    with opened_copy(path) as copy:
        return _merge(copy, log)


def _merge(origin: Store, log: Log) -> Merged:
    added = Counter[Table]()
    with origin.read() as source, log.writing() as pen:
        target, gone = pen.connection, erased_cases(pen.connection)
        withheld, touched = defaultdict[str, list[str]](list), set[str]()
        new_entries = set[str]()
        for table in sorted(shared_tables(), key=lambda table: table is not entries):
            for rows in in_chunks(source, every_row(table)):
                rows = _absent(target, table, rows)
                if table is entries:
                    touched.update(row["case_key"] for row in rows)
                    new_entries.update(row["id"] for row in rows)
                elif table is contents:  # an entry that is here without its words was erased here
                    rows = [row for row in rows if row["entry"] in new_entries]
                    for row in rows:
                        if row["case_key"] in gone:
                            withheld[row["case_key"]].append(row["entry"])
                if table is not entries:
                    rows = [row for row in rows if row.get("case_key") not in gone]
                if rows:
                    target.execute(insert(table), rows)
                    added[table] += len(rows)
        _settle(pen, touched, withheld)
    return Merged(added[entries], added[cases], added[library])


def _absent(target: Connection, table: Table, rows: Rows) -> Rows:
    name = entries.c.id if table is entries else next(iter(table.primary_key))
    present = set(target.scalars(select(name).where(name.in_([row[name.name] for row in rows]))))
    return [row for row in rows if row[name.name] not in present]


def _settle(pen: Pen, touched: set[str], withheld: dict[str, list[str]]) -> None:
    """What was erased here stays erased, and each case's line takes in its new entries."""
    for key, ids in withheld.items():
        pen.append(Kind.ERASURE, key, {"entries": ids, "reason": ""})
        blank_line(pen.connection, key)
    for key in sorted(touched & set(pen.connection.scalars(select(cases.c.key)))):
        refresh(pen.connection, key)
