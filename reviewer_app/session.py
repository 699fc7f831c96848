"""What is on the reviewer's desk. Views read it, change it through its methods and follow its signals."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from cptp_core.errors import CptpError
from cptp_core.judgment.model import Judgment
from cptp_core.messages import Message
from cptp_core.review.model import ChargeReview, Review, SentenceReview
from cptp_core.settings import Settings
from cptp_core.text.span import Span
from reviewer_app import operations
from reviewer_app.inbox import SAMPLES, Inbox
from reviewer_app.operations import Lane

if TYPE_CHECKING:
    from cptp_core.files import Document, Failure
    from reviewer_app.widgets import Tone


class Session(QObject):
    text_changed = Signal()
    review_changed = Signal()  # or the judgment or the problem; the choice may have moved with it
    choice_changed = Signal()
    hidden_changed = Signal()
    settings_changed = Signal()
    theme_changed = Signal()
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
        self.sentence_index = 0
        self.charge_index = 0
        self._revealed: set[str] = set()  # the texts whose estimate the reviewer has had sight of
        self._corrected: dict[str, Judgment] = {}  # by text, so that stepping away and back loses nothing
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
    def estimate_shown(self) -> bool:
        return self.text in self._revealed

    @property
    def hidden(self) -> bool:
        """While this holds, no view shows an estimate, a flag, or figures that give one away."""
        return self.settings.hide_estimate and not self.estimate_shown

    @property
    def corrected(self) -> bool:
        return self.origin is None and self.text in self._corrected

    def open_paths(self, paths: list[Path]) -> None:
        self.inbox.open(paths)

    def open_text(self, id: str, text: str) -> None:
        """Show the text at once, then what was read from it, then its review."""
        self.inbox.clear()
        self._begin(id, text)
        self.examine()

    def open_judgment(self, id: str, judgment: Judgment) -> None:
        """Review a case that the reviewer typed."""
        self._corrected[judgment.text] = judgment
        self.open_text(id, judgment.text)

    def open_review(self, review: Review, origin: Message | None = None, *, revealed: bool = False) -> None:
        """Show a finished review as it is. `revealed` says that its estimate needs no hiding."""
        self.inbox.clear()
        self._begin(review.id, review.judgment.text)
        self.origin = origin
        if revealed:
            self._revealed.add(self.text)
        self._receive(review)

    def correct(self, judgment: Judgment | None) -> None:
        """Review the open text as the reviewer corrected it; None goes back to what was read."""
        if judgment:
            self._corrected[self.text] = judgment
        else:
            self._corrected.pop(self.text, None)
        self.examine()

    def examine(self) -> None:
        """Read and review the open text afresh. For a scan, this is the reviewer's confirmation."""
        self.judgment = corrected = self._corrected.get(self.text)
        self.review = self.problem = self.origin = None
        self.unconfirmed = False
        self.review_changed.emit()
        steps = partial(_read_and_review, self.id, self.text, corrected, self.settings)
        operations.stream(self, steps, self._receive, None, self._fail, lane=Lane.REVIEW, key="review")

    def warm_up(self) -> None:
        """Load the reader and the model while the reviewer is still choosing a file."""

        def review_a_sample() -> Iterator[Judgment | Review]:
            return _read_and_review("", min(SAMPLES.iterdir()).read_text("utf-8"), None, self.settings)

        operations.stream(self, review_a_sample, lambda _: None, lane=Lane.REVIEW, key="review")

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
        sentences = self.review.sentences if self.review else ()
        places = [(s, c) for s, sentence in enumerate(sentences) for c in range(len(sentence.charges) or 1)]
        if places:
            self.choose(*places[(places.index((self.sentence_index, self.charge_index)) + by) % len(places)])

    def reveal(self) -> None:
        self._revealed.add(self.text)
        self.hidden_changed.emit()

    def point_at(self, *spans: Span | None) -> None:
        """Outline these words in the text, and scroll to the first."""
        self.pointed.emit(tuple(span for span in spans if span))

    def notify(self, message: Message, tone: Tone = "good") -> None:
        self.notified.emit(message, tone)

    def change_settings(self, settings: Settings) -> None:
        earlier, was_hidden, self.settings = self.settings, self.hidden, settings
        self._note_sight()
        if was_hidden != self.hidden:
            self.hidden_changed.emit()
        self.settings_changed.emit()
        if earlier.flag_at_s != settings.flag_at_s and self.judgment and not self.origin:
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
        if item.needs_confirmation:
            self.unconfirmed = True
            self.review_changed.emit()
        else:
            self.examine()

    def _receive(self, result: Judgment | Review) -> None:
        if isinstance(result, Review):
            self.judgment, self.review = result.judgment, result
            self._note_sight()
            self.sentence_index, self.charge_index = (0, 0) if self.hidden else _first_flagged(result)
        else:
            self.judgment = result
        self.review_changed.emit()

    def _note_sight(self) -> None:
        if self.review and not self.settings.hide_estimate:
            self._revealed.add(self.text)

    def _fail(self, error: CptpError) -> None:
        self.problem = error.message
        self.review_changed.emit()


def _read_and_review(
    id: str, text: str, corrected: Judgment | None, settings: Settings
) -> Iterator[Judgment | Review]:
    from cptp_core.judgment.reader import read_judgment

    judgment = corrected or read_judgment(text)
    yield judgment
    from cptp_core.review.reviewer import review_judgment

    yield review_judgment(judgment, id, settings)


def _first_flagged(review: Review) -> tuple[int, int]:
    flagged = (
        (s, c)
        for s, sentence in enumerate(review.sentences)
        for c, charge in enumerate(sentence.charges)
        if charge.comparison and charge.comparison.flagged
    )
    return next(flagged, (0, 0))
