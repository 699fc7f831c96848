"""What the estimate of the chosen charge rests on."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from cptp_core.judgment.facts import Factor
from cptp_core.judgment.model import Judgment
from cptp_core.text.span import Span
from reviewer_app.session import Session
from reviewer_app.theme import LIGHT, colors
from reviewer_app.views.dialog import show_text
from reviewer_app.views.panel import Panel
from reviewer_app.widgets import Clickable, Sheet, column, frame, label, link, row
from reviewer_app.words import amount_name, say_amount, shortened, tr

_PASSAGES = 6


class EvidencePanel(Panel):
    """Keeps its widgets from charge to charge: making and styling them anew takes five times as long."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._passages, self._amounts, self._factors = (_Pointers(session, across) for across in (1, 1, 2))
        self._excuse, self._versions = label(role="muted"), label(role="small")
        self._none = label(tr("desk.bypass-none"), "muted")
        parts = (
            label(tr("desk.passages"), "heading"),
            label(tr("desk.passages-note"), "small"),
            self._passages,
            row(frame(role="rule"), margin=4),
            label(tr("desk.bypass"), "heading"),
            label(tr("desk.bypass-note"), "small"),
            column(self._amounts, self._factors, self._none, spacing=0),
            row(frame(role="rule"), margin=4),
            link(tr("desk.seen-link"), self._show_seen),
            self._versions,
        )
        self._evidence = frame(column(*parts, spacing=4))
        sheet = Sheet()
        sheet.fill(self._excuse, self._evidence)
        self.setLayout(column(sheet))

    def refresh(self) -> None:
        session, review, charge = self.session, self.session.review, self.session.charge
        painting = charge.painting if charge and not session.hidden else None
        self._excuse.setVisible(painting is None)
        self._evidence.setVisible(painting is not None)
        if not (review and charge and painting):
            excuse = "no-review" if not charge else "hidden-short" if session.hidden else "no-painting"
            self._excuse.setText(tr(f"desk.{excuse}"))
            return
        profile, passages = charge.profile, painting.passages[:_PASSAGES]
        amounts = (*profile.amounts.values(), *profile.other_drugs)
        factors = [each for each in Factor if each in profile.factors]
        self._passages.hold(
            _Entry(shortened(span.of(session.text), 70), [span], strength) for span, strength in passages
        )
        self._amounts.hold(
            _Entry(f"{amount_name(each)}\u2003{say_amount(each)}", [each.span]) for each in amounts
        )
        self._factors.hold(
            _Entry(tr(f"facts.{each}"), self._spans(review.judgment, each)) for each in factors
        )
        self._none.setVisible(not (amounts or factors))
        self._versions.setText(tr("desk.versions", model=review.model_version, law=review.law_version))

    def _spans(self, judgment: Judgment, factor: Factor) -> list[Span | None]:
        name = judgment.sentences[self.session.sentence_index].defendant
        return [
            each.span
            for each in judgment.circumstances
            if each.factor is factor and each.stance == "found" and name in (each.persons or (name,))
        ]

    def _show_seen(self) -> None:
        charge = self.session.charge
        assert self.session.sentence and charge
        names = {"defendant": self.session.sentence.sentence.defendant, "charge": charge.charge.written}
        about = label(tr("desk.seen-note", **names), "muted")
        show_text(self.window(), tr("desk.seen-title"), charge.seen, about)


class _Entry(NamedTuple):
    words: str
    spans: list[Span | None]
    strength: float | None = None


class _Pointers(QGridLayout):
    """Lines that point at the text. Those left over are hidden, and used again."""

    def __init__(self, session: Session, across: int) -> None:
        super().__init__()
        self._session, self._across = session, across
        self._lines: list[_Pointer] = []
        self.setSpacing(0)

    def hold(self, entries: Iterable[_Entry]) -> None:
        for number, (line, entry) in enumerate(zip_longest(self._lines.copy(), entries)):
            if line is None:
                self._lines.append(line := _Pointer(self._session))
                self.addWidget(line, *divmod(number, self._across))
            if entry:
                line.hold(entry)
            line.setVisible(entry is not None)


class _Pointer(Clickable):
    def __init__(self, session: Session) -> None:
        self._gauge, self._words, self._entry = _Gauge(), label(), _Entry("", [])
        super().__init__(
            row(self._gauge, self._words, margin=4), lambda: session.point_at(*self._entry.spans)
        )

    def hold(self, entry: _Entry) -> None:
        self._entry = entry
        self._words.setText(entry.words)
        self._gauge.setVisible(entry.strength is not None)
        if entry.strength is not None:
            self._gauge.strength = entry.strength
            self._gauge.update()
            self.setAccessibleName(tr("desk.passage", words=entry.words, percent=round(100 * entry.strength)))


class _Gauge(QWidget):
    """Strength as a length, for those who can't tell shades apart."""

    def __init__(self) -> None:
        super().__init__()
        self.strength = 0.0
        self.setFixedSize(30, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors().line))
            # The dark theme's paint is dim, for the sake of the words on it.
            painter.fillRect(QRectF(0, 0, self.width() * self.strength, self.height()), QColor(LIGHT.gate))
