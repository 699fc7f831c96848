"""The law's findings on the chosen defendant's sentence, and the checks that could not run."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from cptp_core.law.findings import Finding, Severity
from cptp_core.review.model import Review, SentenceReview
from reviewer_app.session import Session
from reviewer_app.views.panel import Panel
from reviewer_app.widgets import (
    Clickable,
    Part,
    Sheet,
    Tone,
    badge,
    column,
    frame,
    label,
    link,
    note,
    row,
)
from reviewer_app.words import say, say_date, shortened, tr

_QUOTED = 60  # characters of the judgment shown for each place


class LawPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sheet = Sheet()
        self.setLayout(column(self.sheet))

    def refresh(self) -> None:
        review, sentence = self.session.review, self.session.sentence
        if review and sentence:
            self.sheet.fill(*self._parts(review, sentence))
        else:
            self.sheet.fill(label(tr("desk.no-review"), "muted"))

    def _parts(self, review: Review, sentence: SentenceReview) -> Iterator[Part]:
        yield label(tr("law-panels.checks-of", defendant=sentence.sentence.defendant), "heading")
        yield from map(self._finding, sentence.law.findings)
        if not sentence.law.findings:
            yield note(tr("law-panels.no-findings"), "neutral" if sentence.law.not_run else "good")
        for index, other in enumerate(review.sentences):
            if other is not sentence and other.law.findings:
                words = tr(
                    "law-panels.others", defendant=other.sentence.defendant, count=len(other.law.findings)
                )
                yield link(words, partial(self.session.choose, index, 0))
        if sentence.law.not_run:
            yield label(tr("law-panels.not-run", count=len(sentence.law.not_run)), "heading")
            yield from (label(say(reason), "muted") for reason in sentence.law.not_run)
        yield frame(role="rule")
        yield label(
            tr("law-panels.newest-law", date=say_date(date.fromisoformat(review.law_version))), "small"
        )

    def _finding(self, finding: Finding) -> QWidget:
        """The card points at all of its words, and each quotation at its own."""
        tone: Tone = "error" if finding.severity is Severity.ERROR else "warning"
        quotations = [
            Clickable(
                column(
                    label(
                        tr("law-panels.quoted", words=shortened(span.of(self.session.text), _QUOTED)), "small"
                    )
                ),
                partial(self.session.point_at, span),
            )
            for span in finding.spans
        ]
        contents = column(
            row(badge(tr(f"law-panels.{finding.severity}"), tone), None),
            label(say(finding.message)),
            label(tr("law-panels.authority", citation=finding.citation), "muted"),
            *quotations,
            spacing=5,
            margin=10,
        )
        return Clickable(contents, partial(self.session.point_at, *finding.spans), "card")
