"""The decisions that the log holds on the open case."""

from cptp_core.log.model import LoggedDecision, Opinion
from cptp_core.log.model import label as name_of
from reviewer_app.decisions import name_point
from reviewer_app.session import Session
from reviewer_app.widgets import Part, Slot, badge, card, column, frame, label, row
from reviewer_app.words import say, say_term, say_time, tr


class History(Slot):
    """A colleague's decision could give the estimate away, so it is hidden with it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        session.decisions.logged_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        logged = [] if self._session.hidden else self._session.decisions.logged
        entries = [card(*decision_parts(each), spacing=3) for each in reversed(logged)]
        self.hold(
            frame(column(label(tr("desk.history"), "heading"), *entries, spacing=6)) if entries else None
        )


def decision_parts(logged: LoggedDecision) -> list[Part]:
    decision = logged.decision
    opinion = badge(
        say(name_of(decision.opinion)), "neutral" if decision.opinion is Opinion.AGREE else "accent"
    )
    defendant = logged.defendant or ("" if decision.sentence is None else tr("desk.erased-name"))
    parts: list[Part] = [row(label(say(name_point(defendant, logged.charge))), opinion)]
    if decision.term:
        probation = [tr("desk.probation", length=say_term(decision.probation))] if decision.probation else []
        parts.append(
            label(tr("desk.own-view", term=tr("desk.comma").join([say_term(decision.term), *probation])))
        )
    parts += [label(decision.reason)] if decision.reason else []
    time = say_time(logged.at)
    parts.append(
        label(tr("desk.by-blind" if decision.blind else "desk.by", author=logged.author, time=time), "small")
    )
    for reply in logged.replies:
        words = " ".join(filter(None, (reply.outcome and say(name_of(reply.outcome)), reply.text)))
        parts.append(
            label(tr("desk.reply", author=reply.author, time=say_time(reply.at), words=words), "muted")
        )
    return parts
