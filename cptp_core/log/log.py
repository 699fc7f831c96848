"""The log as the window and the command line use it. Every call can block, and can raise CptpError."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from sqlalchemy import delete, func, insert, select

from cptp_core.errors import CptpError
from cptp_core.log import snapshot
from cptp_core.log.cases import Prepared, figures_in, list_cases, prepare, refresh, reopen, save
from cptp_core.log.chain import Pen, author_name, note_head, now, take_pen
from cptp_core.log.decisions import append_decision, append_reply, check, decisions_in
from cptp_core.log.figures import Figures
from cptp_core.log.model import Case, Decision, LoggedDecision, Outcome, Receipt
from cptp_core.log.revisions import drafts_linked_to
from cptp_core.messages import message
from cptp_core.review.model import Review
from cptp_core.settings import Settings, load_settings
from cptp_core.store import tables
from cptp_core.store.database import Store, identity, local_store, open_store
from cptp_core.store.keys import text_key
from cptp_core.store.tables import outbox


def open_log(settings: Settings | None = None) -> "Log":
    """Cheap: nothing is opened until it is used."""
    settings = settings or load_settings()
    return Log(open_store(settings), settings.reviewer)


def case_key(review: Review) -> str:
    return text_key(review.judgment.text)


@dataclass(frozen=True, slots=True)
class Log:
    store: Store
    reviewer: str = ""  # on a server the role takes its place

    def save(self, review: Review) -> str:
        """Returns the case's key. The same text makes no second case, and the same review no second entry."""
        self.save_prepared([prepare(review)])
        return case_key(review)

    def save_prepared(self, batch: Iterable[Prepared]) -> list[bool]:
        """All or none. Returns, for each, whether the log had that very review already."""
        with self.writing() as pen:
            return [not save(pen, prepared)[1] for prepared in batch]

    def decide(self, review: Review, decision: Decision) -> Receipt:
        """Save the review as shown, and the decision on it."""
        check(review, decision)
        prepared, id, at = prepare(review), uuid4().hex, now()
        if not self.store.is_server:
            return Receipt(self._record(prepared, review, decision, id, at))
        # Onto this machine first: whatever then happens to the connection, it is sent exactly once.
        letter = {"id": id, "at": at, "destination": self.store.place, "case_key": prepared.key}
        letter_contents = {
            "review": prepared.frozen,
            "decision": snapshot.to_json(snapshot.to_plain(decision)),
        }
        with local_store().write() as connection:
            connection.execute(insert(outbox), letter | letter_contents)
        try:
            return Receipt(self.deliver().get(id, id))
        except CptpError as error:
            return Receipt(id, message("log.delayed", cause=error.message))

    def answer(self, decision: str, text: str) -> None:
        self._reply(decision, text, None)

    def close(self, decision: str, outcome: Outcome, text: str = "") -> None:
        self._reply(decision, text, outcome)

    def author(self) -> str:
        """The name that this user's entries carry."""
        with self.store.read() as connection:
            return author_name(connection, self.reviewer)

    def history(self) -> str:
        """Changes with a restore, after which `Case.changed` counts anew."""
        with self.store.read() as connection:
            return identity(connection)

    def cases(self, changed_after: int = 0) -> list[Case]:
        """Oldest first."""
        self._catch_up()
        with self.store.read() as connection:
            return list_cases(connection, tables.cases.c.changed > changed_after)

    def drafts(self, key: str) -> list[Case]:
        """The case with all its earlier and later drafts, oldest first."""
        with self.store.read() as connection:
            return list_cases(connection, tables.cases.c.key.in_(drafts_linked_to(connection, key)))

    def case(self, wanted: str) -> Case:
        """By its key, the first eight or more characters of that, its name or its case number."""
        line = tables.cases.c
        condition = (line.name == wanted) | (line.case_number == wanted)
        if len(wanted) >= 8:
            condition |= line.key.startswith(tables.storable(wanted), autoescape=True)
        with self.store.read() as connection:
            found = list_cases(connection, line.key == tables.storable(wanted))
            found = found or (list_cases(connection, condition) if wanted else [])
        if len(found) > 1:
            raise CptpError(
                "log.several-cases", wanted=wanted, keys=", ".join(c.key[:12] for c in found[:10])
            )
        if not found:
            raise CptpError("log.no-such-case", wanted=wanted)
        return found[0]

    def decisions(self, case: str | None = None) -> list[LoggedDecision]:
        """Of the case with this key, or of all; oldest first, superseded ones included."""
        self._catch_up()
        with self.store.read() as connection:
            return decisions_in(connection, case)

    def reopen(self, review: str) -> Review:
        """Exactly as it was shown. Takes `Case.review` or `LoggedDecision.review`."""
        with self.store.read() as connection:
            return reopen(connection, review)

    def figures(self, review: str) -> Figures:
        """What a saved review showed, without its words. Erasure leaves these."""
        with self.store.read() as connection:
            return figures_in(connection, review)

    def waiting(self) -> int:
        """How many decisions have yet to reach a server."""
        with local_store().read() as connection:
            return connection.execute(select(func.count()).select_from(outbox)).scalar_one()

    def deliver(self, every_destination: bool = False) -> dict[str, str]:
        """Record the decisions that wait, in order. Returns the entry that each became."""
        waiting = select(outbox).order_by(outbox.c.number)
        if not every_destination:
            waiting = waiting.where(outbox.c.destination == self.store.place)
        with local_store().read() as connection:
            letters = connection.execute(waiting).all()
        return {letter.id: self._deliver(letter) for letter in letters}

    @contextmanager
    def writing(self) -> Iterator[Pen]:
        with self.store.write() as connection:
            pen = take_pen(connection, self.reviewer)
            yield pen
            head = pen.head()
        if head != pen.noted:
            note_head(pen.chain, head)

    def _deliver(self, letter: Any) -> str:
        review = snapshot.thaw(letter.review)
        decision = snapshot.from_plain(Decision, snapshot.from_json(letter.decision))
        entry = self._record(prepare(review), review, decision, letter.id, letter.at)
        with local_store().write() as connection:
            connection.execute(delete(outbox).where(outbox.c.id == letter.id))
        return entry

    def _record(self, prepared: Prepared, review: Review, decision: Decision, id: str, at: str) -> str:
        with self.writing() as pen:
            if not pen.connection.scalar(select(tables.entries.c.id).where(tables.entries.c.id == id)):
                entry, _ = save(pen, prepared, make_current=True)
                id = append_decision(pen, prepared.key, entry, review, decision, id, at)
                refresh(pen.connection, prepared.key)
        return id

    def _reply(self, decision: str, text: str, outcome: Outcome | None) -> None:
        with self.writing() as pen:
            refresh(pen.connection, append_reply(pen, decision, text, outcome))

    def _catch_up(self) -> None:
        if self.store.is_server:
            with suppress(CptpError):  # they go on waiting, and the read that follows names the cause
                self.deliver()
