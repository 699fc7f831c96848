"""The head of the guideline panel: the three ranges, and where the sentence lies."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from cptp_core.judgment.terms import Penalty
from cptp_core.law.guidelines.model import Guideline
from cptp_core.law.guidelines.steps import custody
from cptp_core.law.guidelines.wording import describe_range
from cptp_core.review.model import ChargeReview
from reviewer_app.views.guidelines.picture import Bar, RangesPicture
from reviewer_app.widgets import Elided, badge, button, column, frame, label, row
from reviewer_app.words import say, tr


def summary_of(
    charge: ChargeReview, shown: Guideline, hidden: bool, reset: Callable[[], None], problem: QWidget | None
) -> QWidget:
    """While `hidden` it has the statutory band alone. A `problem` with the inputs takes the picture's place."""
    head = row(Elided(charge.charge.written, "heading"), spacing=4)
    if shown.reference_only and not hidden:
        head.addWidget(badge(tr("law-panels.for-reference")))
    if problem or (charge.guideline and shown.inputs != charge.guideline.inputs):
        head.addWidget(badge(tr("desk.hypothetical"), "warning"))
        head.addWidget(button(tr("desk.what-if-reset"), reset, "link"))
    head.addStrut(24)
    inside = column(head, spacing=2)
    inside.setContentsMargins(12, 8, 12, 4)
    term = charge.charge.term
    months = term.length.in_months if term and term.is_fixed else None
    if shown.bands:
        picture = RangesPicture(list(_bars(charge, shown, hidden)), months)
        if problem:
            problem.setFixedHeight(picture.height())  # the fields below must not move under the pointer
        inside.addWidget(problem or picture)
    elif problem:
        inside.addWidget(problem)
    if months and shown.months and not hidden:
        low, high = shown.months
        place = "below" if months < low else "above" if months > high else "inside"
        inside.addWidget(
            label("" if problem else tr(f"law-panels.{place}"), "muted" if place == "inside" else "")
        )
    inside.addWidget(frame(role="rule"))
    return frame(inside)


def _bars(charge: ChargeReview, shown: Guideline, hidden: bool) -> Iterator[Bar]:
    spans = tuple(map(custody, shown.bands))
    whole = describe_range((min(low for low, _ in spans), max(high for _, high in spans)))
    beyond = Penalty.LIFE in shown.bands[-1].penalties
    words = tr("law-panels.or-heavier", range=whole) if beyond else say(whole)
    yield Bar(tr("law-panels.bar-band"), words, spans, "muted", beyond)
    if hidden:
        return
    words = say(describe_range(shown.months)) if shown.months else tr("law-panels.bar-none")
    yield Bar(
        tr("law-panels.bar-guideline"), words, tuple((each.low, each.high) for each in shown.routes), "gate"
    )
    title = tr("law-panels.bar-estimate")
    if charge.comparison:
        estimate = charge.comparison.estimate
        interval = estimate.low, estimate.high
        yield Bar(title, say(describe_range(interval)), (interval,), "band", middle=estimate.months)
    else:
        yield Bar(title, tr("desk.abstained"), (), "band")
