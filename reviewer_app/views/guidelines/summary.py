"""The head of the guideline panel: the three ranges, and where the sentence lies."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from cptp_core.law.guidelines.model import Guideline
from cptp_core.law.guidelines.steps import custody, has_fixed_term
from cptp_core.law.guidelines.wording import describe_bands, describe_range
from cptp_core.law.ladders import heaviest
from cptp_core.messages import Message
from cptp_core.review.model import ChargeReview
from reviewer_app.session import Session
from reviewer_app.views.guidelines.picture import Bar, RangesPicture
from reviewer_app.widgets import Elided, badge, button, column, frame, note, row
from reviewer_app.words import say, say_months, tr


def summary_of(
    session: Session, shown: Guideline, reset: Callable[[], None], problem: Message | None
) -> QWidget:
    """While hidden it has the statutory band alone. A `problem` with the inputs replaces the picture."""
    charge, hidden = session.charge, session.hidden
    assert charge
    head = row(Elided(session.subject, "heading"), spacing=4)
    if shown.reference_only and not hidden:
        head.addWidget(badge(tr("law-panels.for-reference")))
    if problem or (charge.guideline and shown.inputs != charge.guideline.inputs):
        head.addWidget(badge(tr("desk.hypothetical"), "warning"))
        head.addWidget(button(tr("desk.what-if-reset"), reset, "link"))
    head.addStrut(24)
    body = frame(column(*_ranges(charge, shown, hidden), spacing=2))
    if problem:
        height = body.sizeHint().height()  # the fields below must not move under the pointer
        body = frame(column(note(say(problem), "error"), None))
        body.setMinimumHeight(height)
    inside = column(head, body, frame(role="rule"), spacing=4)
    inside.setContentsMargins(12, 8, 12, 4)
    return frame(inside)


def _ranges(charge: ChargeReview, shown: Guideline, hidden: bool) -> Iterator[QWidget]:
    term = charge.charge.term
    months = term.length.in_months if term and term.is_fixed else None
    if shown.bands:
        yield RangesPicture([_statutory(shown), *(() if hidden else _calculated(charge, shown))], months)
    if months and shown.months and not hidden:
        low, high = shown.months
        if low <= months <= high:
            whole = all((each.low, each.high) == custody(each.band) for each in shown.routes)
            yield Elided(tr("law-panels.inside-whole" if whole else "law-panels.inside"), "muted")
        else:
            yield Elided(tr("law-panels.below" if months < low else "law-panels.above"), "heading")


def _statutory(shown: Guideline) -> Bar:
    low, high = min(band.min_months for band in shown.bands), max(band.max_months for band in shown.bands)
    words = say(describe_range((low, high))) if low else tr("law-panels.up-to", high=say_months(high))
    beyond = not heaviest(shown.bands[-1]).is_fixed
    words = tr("law-panels.or-heavier", range=words) if beyond else words
    if not has_fixed_term(shown.bands[0]):
        words = say(describe_bands(shown.bands))
    return Bar(tr("law-panels.bar-band"), words, tuple(map(custody, shown.bands)), "muted", beyond)


def _calculated(charge: ChargeReview, shown: Guideline) -> Iterator[Bar]:
    words = say(describe_range(shown.months)) if shown.months else tr("law-panels.bar-none")
    spans = tuple((route.low, route.high) for route in shown.routes)
    yield Bar(tr("law-panels.bar-guideline"), words, spans, "accent")
    title = tr("law-panels.bar-estimate")
    if charge.comparison:
        estimate = charge.comparison.estimate
        interval = estimate.low, estimate.high
        yield Bar(title, say(describe_range(interval)), (interval,), "band", middle=estimate.months)
    else:
        yield Bar(title, tr("desk.abstained"), (), "band")
