"""One charge, or a combined sentence: what was given, what is estimated, and how they compare."""

from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QWidget

from cptp_core.judgment.model import Judgment, Kind, Sentence, Supplements
from cptp_core.log.model import Opinion
from cptp_core.log.model import label as name_of
from cptp_core.messages import Message
from cptp_core.review.model import Comparison, Review
from reviewer_app.decisions import has_own_total
from reviewer_app.registry import load
from reviewer_app.session import Session
from reviewer_app.theme import colors
from reviewer_app.views.interval import IntervalPicture
from reviewer_app.widgets import Clickable, Part, badge, button, column, label, note, restyle, row, tooltip
from reviewer_app.words import say, say_months, say_term, tr


class SentenceCard(Clickable):
    """`charge` is None for the combined sentence."""

    def __init__(self, session: Session, sentence: int, charge: int | None) -> None:
        assert session.judgment
        given = session.judgment.sentences[sentence]
        self._session, self.place = session, (sentence, charge)
        self._decided = badge("")
        title = label(tr("desk.total") if charge is None else given.charges[charge].written, "heading")
        head = row(title, self._decided, spacing=4)
        body = _as_given(session.judgment, given, charge)
        if session.review and not session.hidden:
            outcome = _outcome(session.review, sentence, charge)
            head.addWidget(_standing(outcome, session.review.flag_at_s))
            body += self._compared(session.review, outcome, given)
        inside = column(head, *body, spacing=2)
        inside.setContentsMargins(11, 7, 10, 6)
        super().__init__(inside, self._choose, "card")
        self.chosen = False
        self.setAccessibleName(title.text())
        session.decisions.logged_changed.connect(self._show_decision)
        self._show_decision()

    def mark(self, chosen: bool) -> None:
        """Redraws the edge alone. A rule in the style sheet would lay out every card again."""
        self.chosen = chosen
        self.update(QRegion(self.rect()) - QRegion(self.rect().adjusted(5, 5, -5, -5)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.chosen:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(colors().accent), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 7, 7)
        if self.hasFocus() or not self.chosen:
            super().paintEvent(event)

    def _compared(self, review: Review, outcome: Comparison | Message, given: Sentence) -> list[Part]:
        if isinstance(outcome, Message):
            return [label(say(outcome), "small")]
        sentence, charge = self.place
        term = given.total if charge is None else given.charges[charge].term
        s = label(tr("desk.s", s=outcome.s), "muted", wrap=False)
        s.setToolTip(tooltip(tr("desk.s-meaning")))
        parts: list[Part] = [
            _line("desk.estimated", label(say_months(outcome.estimate.months), "figure"), s),
            IntervalPicture(outcome.estimate, term.length.in_months if term else None, outcome.flagged),
        ]
        if outcome.flagged:
            meaning = button(tr("desk.flag-link"), self._explain_flag, "link")
            parts.append(row(label(tr(f"desk.flag-{outcome.standing}"), "small"), meaning))
        elif outcome.is_far(review.flag_at_s):
            parts.append(label(tr("desk.within-note"), "small"))
        if charge is not None:
            cautions = review.sentences[sentence].charges[charge].cautions
            parts += [note(say(caution), "warning") for caution in cautions]
        return parts

    def _choose(self) -> None:
        session, (sentence, charge) = self._session, self.place
        assert session.judgment
        given = session.judgment.sentences[sentence]
        if (
            charge is not None
            and session.review
            and self.place != (session.sentence_index, session.charge_index)
        ):
            session.choose(sentence, charge)
        else:  # a second click goes to the verdict's own words
            session.point_at(given.span if charge is None else given.charges[charge].span)

    def _explain_flag(self) -> None:
        load("help:show_flag_meaning")(self._session, self.window())

    def _show_decision(self) -> None:
        decision = self._session.decisions.own(*self.place) if self._session.review else None
        self._decided.setVisible(decision is not None)
        if decision:
            self._decided.setText(tr("desk.decided", opinion=name_of(decision.opinion)))
            restyle(self._decided, tone="neutral" if decision.opinion is Opinion.AGREE else "accent")


def _outcome(review: Review, sentence: int, charge: int | None) -> Comparison | Message:
    reviewed = review.sentences[sentence]
    if charge is None:
        outcome = reviewed.total or reviewed.total_abstained
    else:
        outcome = reviewed.charges[charge].comparison or reviewed.charges[charge].abstained
    return outcome or Message("desk.abstained")


def _standing(outcome: Comparison | Message, flag_at_s: float) -> QWidget:
    if isinstance(outcome, Message):
        return badge(tr("desk.abstained"))
    if outcome.is_far(flag_at_s):
        return badge(tr("desk.standing-within"))
    return badge(tr(f"desk.standing-{outcome.standing}"), "warning" if outcome.flagged else "good")


def _as_given(judgment: Judgment, sentence: Sentence, charge: int | None) -> list[Part]:
    """The penalty, under that of the first instance where there was an appeal."""
    parts: list[Part] = []
    caption = "desk.draft" if judgment.kind in (Kind.INDICTMENT, Kind.FACTS) else "desk.sentenced"
    if judgment.appeal:
        caption = "desk.on-appeal"
        if earlier := _at_first_instance(judgment.appeal.first_instance, sentence, charge):
            parts.append(_line("desk.first-instance", label(earlier, "muted")))
    parts.append(_line(caption, label(_penalty(sentence, charge), "figure")))
    if extras := _extras(sentence, charge):
        parts.append(_line("", label(tr("desk.comma").join(extras), "small")))
    return parts


def _at_first_instance(sentences: tuple[Sentence, ...], standing: Sentence, charge: int | None) -> str:
    earlier = next((each for each in sentences if each.defendant == standing.defendant), None)
    if earlier is None:
        return ""
    if charge is None:
        return _earlier_penalty(earlier, None)
    names, now = [each.name for each in earlier.charges], [each.name for each in standing.charges]
    if now[charge] in names:
        return _earlier_penalty(earlier, names.index(now[charge]))
    replaced = (
        f"{old.written} {_earlier_penalty(earlier, n)}"
        for n, old in enumerate(earlier.charges)
        if old.name not in now
    )
    return tr("desk.comma").join(replaced)


def _earlier_penalty(sentence: Sentence, charge: int | None) -> str:
    """With its fine, which may be all that the appeal changed."""
    return tr("desk.comma").join([_penalty(sentence, charge), *_extras(sentence, charge)])


def _penalty(sentence: Sentence, charge: int | None) -> str:
    words = [say_term(sentence.total if charge is None else sentence.charges[charge].term)]
    if sentence.then_served and charge is None:
        words.append(say_term(sentence.then_served))
    if sentence.probation and _is_final(sentence, charge):
        words.append(tr("desk.probation", length=say_term(sentence.probation)))
    return tr("desk.comma").join(words)


def _extras(sentence: Sentence, charge: int | None) -> list[str]:
    if charge is not None and not _is_final(sentence, charge):
        return _supplements(sentence.charges[charge].supplements)
    carried = [tr("desk.carried", charge=old.written, term=say_term(old.term)) for old in sentence.carried]
    revoked = [tr("desk.probation-revoked")] * sentence.probation_revoked
    revoked += [tr("desk.parole-revoked")] * sentence.parole_revoked
    own = [] if charge is None else _supplements(sentence.charges[charge].supplements)
    return [*(_supplements(sentence.supplements) or own), *revoked, *carried]


def _is_final(sentence: Sentence, charge: int | None) -> bool:
    return charge is None or not has_own_total(sentence)


def _supplements(given: Supplements) -> list[str]:
    words = [tr("desk.fine", yuan=f"{given.fine:,.0f}")] if given.fine else []
    words += [tr("desk.confiscation")] * given.confiscation
    words += [tr("desk.rights-lost", length=say_term(given.rights_lost))] if given.rights_lost else []
    return words + [tr("desk.rights-lost-for-life")] * given.rights_lost_for_life


def _line(caption: str, value: QWidget, *after: QWidget) -> Part:
    name = label(tr(caption) if caption else "", "muted", wrap=False)
    widest = max(("desk.sentenced", "desk.on-appeal", "desk.estimated"), key=lambda code: len(tr(code)))
    name.setFixedWidth(name.fontMetrics().horizontalAdvance(tr(widest)) + 2)
    line = row(name, value, *after)
    line.setStretchFactor(value, 1)
    return line
