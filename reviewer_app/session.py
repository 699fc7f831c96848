"""What is on the reviewer's desk. Views read it, change it through its methods and follow its signals."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from cptp_core.errors import CptpError
from cptp_core.messages import Message
from cptp_core.settings import Settings, save_settings
from cptp_core.text.span import Span
from reviewer_app import operations
from reviewer_app.decisions import Decisions, charges_of
from reviewer_app.inbox import Inbox
from reviewer_app.launch import SAMPLES, ReadAhead

if TYPE_CHECKING:
    from cptp_core.files import Document, Failure
    from cptp_core.judgment.model import Judgment
    from cptp_core.review.model import ChargeReview, Review, SentenceReview
    from reviewer_app.widgets import Tone

T = TypeVar("T")


class Session(QObject):
    text_changed = Signal()
    review_changed = Signal()  # or the judgment or the problem; the choice may have moved with it
    choice_changed = Signal()
    hidden_changed = Signal()
    settings_changed = Signal()
    log_changed = Signal()  # emitted by whoever writes to the log
    pointed = Signal(object)  # a tuple of spans
    page_wanted = Signal(str)
    panel_wanted = Signal(str)
    notified = Signal(object, str)  # a Message and its tone

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.id = ""
        self.text = ""
        self.judgment: Judgment | None = None
        self.review: Review | None = None
        self.problem: Message | None = None  # why there is no review
        self.unconfirmed = False  # the text came from a scan, and waits for the reviewer
        self.origin: Message | None = None  # where a review came from, if it was not made just now
        self.facts_typed = ""  # by hand; kept, so that a stray Esc loses nothing
        self.sentence_index = 0
        self.charge_index = 0
        self._revealed: set[str] = set()  # the texts whose estimate the reviewer has had sight of
        self._corrected: dict[str, Judgment | None] = {}  # by text; None where the reading stands
        self._confirmed: set[str] = set()
        self.decisions = Decisions(self)
        self.inbox = Inbox(self)
        self.inbox.chosen.connect(self._take)
        self.inbox.troubled.connect(self.notified)

    @property
    def sentence(self) -> SentenceReview | None:
        return self.review.sentences[self.sentence_index] if self.review and self.review.sentences else None

    @property
    def charge(self) -> ChargeReview | None:
        return self.sentence.charges[self.charge_index] if self.sentence and self.sentence.charges else None

    @property
    def subject(self) -> str:
        """The chosen charge as a heading, with whose it is where there are several defendants."""
        if not (self.review and self.sentence and self.charge):
            return ""
        charge = self.charge.charge.written
        several = len(self.review.sentences) > 1
        return f"{self.sentence.sentence.defendant} · {charge}" if several else charge

    @property
    def hidden(self) -> bool:
        """While this holds, no view shows an estimate, a flag, or figures that give one away."""
        return self.settings.hide_estimate and self.text not in self._revealed

    def open_paths(self, paths: list[Path] | ReadAhead) -> None:
        self.inbox.open(paths)

    def open_text(self, id: str, text: str) -> None:
        """Show the text at once, then what was read from it, then its review."""
        from cptp_core.files.limits import check_text

        try:
            check_text(text)
        except CptpError as error:
            self.notify(error.message, "error")
            return
        self.inbox.clear()
        self._begin(id, text)
        self.examine()

    def open_document(self, document: Document | Failure) -> None:
        self.inbox.clear()
        self._take(document)

    def open_judgment(self, id: str, judgment: Judgment) -> None:
        """Review a case that the reviewer typed."""
        self._corrected[judgment.text], self.facts_typed = judgment, ""
        self.open_text(id, judgment.text)

    def open_review(self, review: Review, origin: Message | None = None, *, revealed: bool = False) -> None:
        """Show a finished review as it is. `revealed` says that its estimate needs no hiding."""
        self.inbox.clear()
        self._begin(review.id, review.judgment.text)
        self.origin = origin
        if review.judgment.corrected:
            self._corrected.setdefault(self.text, review.judgment)
        if revealed:
            self._revealed.add(self.text)
        self._receive_review(review)

    def correct(self, judgment: Judgment | None) -> None:
        """Review the open text as the reviewer corrected it; None goes back to what was read."""
        self._corrected[self.text] = judgment
        self.examine()

    def replace_text(self, text: str) -> None:
        """Go on with the text as the reviewer edited it. A scan still waits to be confirmed."""
        unconfirmed = self.unconfirmed
        self.inbox.replace_text(text)
        self._begin(self.id, text)
        self.unconfirmed = unconfirmed
        self.examine()

    def confirm(self) -> None:
        """The reviewer vouches for what was recognised in a scan."""
        self._confirmed.add(self.text)
        self.unconfirmed = False
        self.examine()

    def examine(self) -> None:
        """Read and review the open text afresh."""
        self.judgment = self.review = self.problem = self.origin = None
        self.review_changed.emit()
        corrected, text = self._corrected.get(self.text), self.text
        self._work(lambda: corrected or read(text), self._receive_judgment)

    def warm_up(self) -> None:
        """Load the reader and the model while the reviewer is still choosing a file."""

        def review_a_sample() -> Review:
            return _review(read(min(SAMPLES.iterdir()).read_text("utf-8")), "", self.settings)

        operations.run(self, review_a_sample, key="warm-up")

    def close(self) -> None:
        self.inbox.clear()
        self._begin("", "")
        self.review_changed.emit()

    def choose(self, sentence_index: int, charge_index: int) -> None:
        if (sentence_index, charge_index) != (self.sentence_index, self.charge_index):
            self.sentence_index, self.charge_index = sentence_index, charge_index
            self.choice_changed.emit()

    def step(self, by: int) -> None:
        """Choose the next charge or the one before, through all the defendants."""
        places, here = (
            charges_of(self.review) if self.review else [],
            (self.sentence_index, self.charge_index),
        )
        if places:
            self.choose(*places[(bisect_left(places, here) + by) % len(places)])

    def reveal(self) -> None:
        self._revealed.add(self.text)
        self.hidden_changed.emit()

    def point_at(self, *spans: Span | None) -> None:
        """Outline these words in the text, and scroll to the first."""
        self.pointed.emit(tuple(span for span in spans if span))

    def notify(self, message: Message, tone: Tone = "good") -> None:
        self.notified.emit(message, tone)

    def change_settings(self, settings: Settings) -> None:
        save_settings(settings)
        earlier, was_hidden, self.settings = self.settings, self.hidden, settings
        self._note_sight()
        if was_hidden != self.hidden:
            self.hidden_changed.emit()
        self.settings_changed.emit()
        outdated = (earlier.flag_at_s, earlier.model) != (settings.flag_at_s, settings.model)
        if outdated and self.text and not self.origin:
            self.examine()

    def _begin(self, id: str, text: str) -> None:
        operations.dispatcher().cancel(self, "review")
        self.id, self.text, self.unconfirmed = id, text, False
        self.judgment = self.review = self.problem = self.origin = None
        self.text_changed.emit()
        self.page_wanted.emit("review")

    def _take(self, item: Document | Failure) -> None:
        from cptp_core.files import Failure

        if isinstance(item, Failure):
            self._begin(item.id, "")
            self._fail(item.error)
            return
        self._begin(item.id, item.text)
        self.unconfirmed = item.needs_confirmation and item.text not in self._confirmed
        self.examine()

    def _work(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        operations.run(self, work, done, self._fail, key="review")

    def _receive_judgment(self, judgment: Judgment) -> None:
        self.judgment = judgment
        if not self.unconfirmed:
            self._work(partial(_review, judgment, self.id, self.settings), self._receive_review)
        self.review_changed.emit()

    def _receive_review(self, review: Review) -> None:
        self.judgment, self.review = review.judgment, review
        self._note_sight()
        self.sentence_index, self.charge_index = (0, 0) if self.hidden else _most_pressing(review)
        self.review_changed.emit()
        self._recall_correction()

    def _recall_correction(self) -> None:
        """A text that was corrected and decided on another day is reviewed as corrected."""

        def adopt(judgment: Judgment | None) -> None:
            if judgment and judgment.text == self.text and not (self.origin or self.text in self._corrected):
                self.correct(judgment)

        if self.judgment and not (self.origin or self.text in self._corrected):
            work = partial(_logged_correction, self.text, self.settings)
            operations.run(self, work, adopt, lane=operations.Lane.DATABASE, key="correction")

    def _note_sight(self) -> None:
        if self.review and not self.settings.hide_estimate:
            self._revealed.add(self.text)

    def _fail(self, error: CptpError) -> None:
        self.problem = error.message
        self.review_changed.emit()
        self._recall_correction()


def read(text: str) -> Judgment:
    from cptp_core.judgment.reader import read_judgment

    return read_judgment(text)


def _review(judgment: Judgment, id: str, settings: Settings) -> Review:
    from cptp_core.review.reviewer import review_judgment

    return review_judgment(judgment, id, settings)


def _logged_correction(text: str, settings: Settings) -> Judgment | None:
    from cptp_core.log.log import open_log
    from cptp_core.store.keys import text_key

    log = open_log(settings)
    try:
        judgment = log.reopen(log.case(text_key(text)).review).judgment
    except CptpError:  # most texts are new to the log; a fault of the log is reported with the decisions
        return None
    return judgment if judgment.corrected else None


def _most_pressing(review: Review) -> tuple[int, int]:
    """The first charge of a sentence that breaks the law, or else the first that is flagged."""

    def ease(place: tuple[int, int]) -> tuple[bool, bool]:
        sentence = review.sentences[place[0]]
        comparison = sentence.charges[place[1]].comparison
        lawful = all(finding.severity != "error" for finding in sentence.law.findings)
        return lawful, not (comparison and comparison.flagged)

    return min(charges_of(review), key=ease, default=(0, 0))
