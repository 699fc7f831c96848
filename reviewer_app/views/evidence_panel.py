"""What the estimate of the chosen charge rests on."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cptp_core.judgment.facts import Factor, Profile
from cptp_core.judgment.model import Judgment
from cptp_core.review.model import ChargeReview
from cptp_core.text.span import Span
from reviewer_app.session import Session
from reviewer_app.theme import colors
from reviewer_app.views.dialog import Dialog
from reviewer_app.views.panel import Panel
from reviewer_app.views.text_view import TextView
from reviewer_app.widgets import Clickable, Part, Sheet, column, frame, grid, label, link, row
from reviewer_app.words import amount_name, say_amount, shortened, tr

_PASSAGES = 6


class EvidencePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sheet = Sheet(spacing=4)
        self.setLayout(column(self._sheet))

    def refresh(self) -> None:
        session, review, charge = self.session, self.session.review, self.session.charge
        if not (review and charge):
            self._sheet.fill(label(tr("desk.no-review"), "muted"))
        elif session.hidden:
            self._sheet.fill(label(tr("desk.hidden-short"), "muted"))
        elif not charge.painting:
            self._sheet.fill(label(tr("desk.no-painting"), "muted"))
        else:
            self._sheet.fill(
                label(tr("desk.passages"), "heading"),
                label(tr("desk.passages-note"), "small"),
                *(self._passage(span, strength) for span, strength in charge.painting.passages[:_PASSAGES]),
                row(frame(role="rule"), margin=4),
                label(tr("desk.bypass"), "heading"),
                label(tr("desk.bypass-note"), "small"),
                *self._bypassing(review.judgment, charge.profile),
                row(frame(role="rule"), margin=4),
                link(tr("desk.seen-link"), partial(self._show_seen, charge)),
                label(tr("desk.versions", model=review.model_version, law=review.law_version), "small"),
            )

    def _passage(self, span: Span, strength: float) -> Clickable:
        words = label(shortened(span.of(self.session.text), 70))
        line = Clickable(row(_Gauge(strength), words, margin=3), partial(self.session.point_at, span))
        line.setAccessibleName(tr("desk.passage", words=words.text(), percent=round(100 * strength)))
        return line

    def _bypassing(self, judgment: Judgment, profile: Profile) -> list[Part]:
        amounts = [
            self._pointer(f"{amount_name(each)}\u2003{say_amount(each)}", each.span)
            for each in (*profile.amounts.values(), *profile.other_drugs)
        ]
        factors = grid(4, 0)
        for number, factor in enumerate(each for each in Factor if each in profile.factors):
            factors.addWidget(
                self._pointer(tr(f"facts.{factor}"), *self._spans(judgment, factor)), *divmod(number, 2)
            )
        return [*amounts, factors] if amounts or profile.factors else [label(tr("desk.bypass-none"), "muted")]

    def _pointer(self, words: str, *spans: Span | None) -> Clickable:
        return Clickable(row(label(words), margin=3), partial(self.session.point_at, *spans))

    def _spans(self, judgment: Judgment, factor: Factor) -> list[Span | None]:
        name = judgment.sentences[self.session.sentence_index].defendant
        return [
            each.span
            for each in judgment.circumstances
            if each.factor is factor and each.stance == "found" and name in (each.persons or (name,))
        ]

    def _show_seen(self, charge: ChargeReview) -> None:
        assert self.session.sentence
        view = TextView()
        view.set_text(charge.seen)
        names = {"defendant": self.session.sentence.sentence.defendant, "charge": charge.charge.written}
        page = frame(column(view, margin=4), "card")
        Dialog(
            self.window(), tr("desk.seen-title"), label(tr("desk.seen-note", **names), "muted"), page
        ).present(720, 480)


class _Gauge(QWidget):
    """Strength as a length, for those who can't tell shades apart."""

    def __init__(self, strength: float) -> None:
        super().__init__()
        self._strength = strength
        self.setFixedSize(30, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors().line))
            painter.fillRect(
                QRectF(0, 0, self.width() * self._strength, self.height()), QColor(colors().gate)
            )
