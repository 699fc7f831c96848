"""What is on the reviewer's desk. Views read it, change it through its methods and follow its signals."""

from __future__ import annotations

from collections.abc import Iterator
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

if TYPE_CHECKING:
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
    files_wanted = Signal(object)  # a list of paths to open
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
        self.estimate_shown = False  # whether the reviewer has had sight of this text's estimate

    @property
    def sentence(self) -> SentenceReview | None:
        return self.review.sentences[self.sentence_index] if self.review and self.review.sentences else None

    @property
    def charge(self) -> ChargeReview | None:
        return self.sentence.charges[self.charge_index] if self.sentence and self.sentence.charges else None

    @property
    def hidden(self) -> bool:
        """While this holds, no view shows an estimate, a flag, or figures that give one away."""
        return self.settings.hide_estimate and not self.estimate_shown

    def open_text(self, id: str, text: str, *, unconfirmed: bool = False) -> None:
        """Show the text at once, then what was read from it, then its review."""
        self._begin(id, text, unconfirmed=unconfirmed)
        self.review_changed.emit()
        if not unconfirmed:
            self._examine(None)

    def open_judgment(self, id: str, judgment: Judgment) -> None:
        """Review a judgment that the reviewer has corrected or typed."""
        if (id, judgment.text) != (self.id, self.text):
            self._begin(id, judgment.text)
        self.judgment, self.review, self.problem, self.origin = judgment, None, None, None
        self.review_changed.emit()
        self._examine(judgment)

    def open_review(self, review: Review, origin: Message | None = None, *, revealed: bool = False) -> None:
        """Show a finished review as it is. `revealed` says that its estimate needs no hiding."""
        self._begin(review.id, review.judgment.text)
        self.origin = origin
        self.estimate_shown |= revealed
        self._receive(review)

    def open_paths(self, paths: list[Path]) -> None:
        self.files_wanted.emit(paths)

    def close(self) -> None:
        self._begin("", "")
        self.review_changed.emit()

    def choose(self, sentence_index: int, charge_index: int) -> None:
        if (sentence_index, charge_index) != (self.sentence_index, self.charge_index):
            self.sentence_index, self.charge_index = sentence_index, charge_index
            self.choice_changed.emit()

    def reveal(self) -> None:
        self.estimate_shown = True
        self.hidden_changed.emit()

    def point_at(self, *spans: Span | None) -> None:
        """Outline these words in the text, and scroll to the first."""
        self.pointed.emit(tuple(span for span in spans if span))

    def notify(self, message: Message, tone: Tone = "good") -> None:
        self.notified.emit(message, tone)

    def change_settings(self, settings: Settings) -> None:
        earlier, was_hidden, self.settings = self.settings, self.hidden, settings
        self.estimate_shown |= self.review is not None and not self.hidden
        if was_hidden != self.hidden:
            self.hidden_changed.emit()
        self.settings_changed.emit()
        if earlier.flag_at_s != settings.flag_at_s and self.judgment and not self.origin:
            self.open_judgment(self.id, self.judgment)

    def _begin(self, id: str, text: str, *, unconfirmed: bool = False) -> None:
        operations.dispatcher().cancel(self, "review")
        self.estimate_shown &= text == self.text
        self.id, self.text, self.unconfirmed = id, text, unconfirmed
        self.judgment = self.review = self.problem = self.origin = None
        self.sentence_index = self.charge_index = 0
        self.text_changed.emit()
        self.page_wanted.emit("review")

    def _examine(self, corrected: Judgment | None) -> None:
        id, text, settings = self.id, self.text, self.settings

        def steps() -> Iterator[Judgment | Review]:
            from cptp_core.judgment.reader import read_judgment

            judgment = corrected or read_judgment(text)
            yield judgment
            from cptp_core.review.reviewer import review_judgment

            yield review_judgment(judgment, id, settings)

        operations.stream(
            self, steps, self._receive, None, self._fail, lane=operations.Lane.REVIEW, key="review"
        )

    def _receive(self, result: Judgment | Review) -> None:
        if isinstance(result, Review):
            self.judgment, self.review = result.judgment, result
            self.estimate_shown |= not self.settings.hide_estimate
            self.sentence_index, self.charge_index = (0, 0) if self.hidden else _first_flagged(result)
        else:
            self.judgment = result
        self.review_changed.emit()

    def _fail(self, error: CptpError) -> None:
        self.problem = error.message
        self.review_changed.emit()


def _first_flagged(review: Review) -> tuple[int, int]:
    flagged = (
        (s, c)
        for s, sentence in enumerate(review.sentences)
        for c, charge in enumerate(sentence.charges)
        if charge.comparison and charge.comparison.flagged
    )
    return next(flagged, (0, 0))
