"""The chosen line: what its review found, what its draft changed, and what was decided."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from cptp_core.errors import CptpError
from cptp_core.log.model import Case, LoggedDecision, Status
from cptp_core.log.model import label as name_of
from cptp_core.messages import message
from cptp_core.review.model import Comparison, Review, SentenceReview
from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.decisions import has_own_total
from reviewer_app.office import office_of
from reviewer_app.registry import load
from reviewer_app.session import Session
from reviewer_app.views.history import decision_parts
from reviewer_app.views.office.lines import is_hidden, title_of
from reviewer_app.views.office.route import open_saved
from reviewer_app.widgets import Part, Sheet, badge, button, card, label, link, note, row
from reviewer_app.words import say, say_months, say_term, say_time, tr

if TYPE_CHECKING:
    from cptp_core.docket.changes import Changes
    from cptp_core.docket.queue import Failed
    from cptp_core.log.erasure import Erasure
    from reviewer_app.views.office.lines import Line

_MOST_SHOWN = 12  # defendants, or edits
_LONGEST_EDIT = 300


@dataclass(frozen=True, slots=True)
class _File:
    case: Case
    review: Review | None  # None once erased
    changes: Changes | None
    decisions: list[LoggedDecision]
    erasures: list[Erasure]


class Details(Sheet):
    def __init__(self, session: Session, open_line: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._open = session, open_line
        self._line: Line | None = None
        self.setMinimumWidth(260)

    def show_line(self, line: Line | None) -> None:
        if line == self._line:
            return
        self._line = line
        operations.dispatcher().cancel(self, "file")
        if isinstance(line, Case):
            self.fill(*self._heading(line))  # or the last case's buttons would stand beside this line
            work = partial(_file_of, self._session.settings, line)
            operations.run(self, work, self._show, self._fail, lane=operations.Lane.SEARCH, key="file")
        else:
            self.fill(*(self._failure(line) if line else ()))

    def _fail(self, error: CptpError) -> None:
        self._line = None
        self.fill(note(say(error.message), "error"))

    def _heading(self, case: Case) -> Iterator[Part]:
        yield label(title_of(case), "heading")
        about = (case.court, case.decided, case.name if case.case_number else "")
        if any(about):
            yield label(" · ".join(filter(None, about)), "small")
        if not case.erased:
            erase = button(tr("office.erase"), partial(self._ask, "erase_dialog:erase_case", case), "link")
            sealed = [badge(tr("office.sealed"), "accent")] if case.sealed else []
            yield row(button(tr("office.open"), self._open, "primary"), *sealed, None, erase)

    def _show(self, file: _File) -> None:
        hidden = is_hidden(file.case, self._session.settings.hide_estimate)
        parts = list(self._heading(file.case))
        for erasure in file.erasures:
            words = tr("office.erased-by", author=erasure.author, time=say_time(erasure.at))
            parts.append(note(f"{words} {erasure.reason}".strip()))
        if file.decisions and not hidden:
            parts.append(label(tr("desk.history"), "heading"))
            parts += [card(*self._decision(file, each), spacing=3) for each in reversed(file.decisions)]
        if file.changes:
            parts += _changes(file.changes)
        if review := file.review:
            for reviewed in review.sentences[:_MOST_SHOWN]:
                parts += _sentence(reviewed, hidden)
            parts += _more(len(review.sentences))
            versions = tr("office.versions", model=review.model_version, law=review.law_version)
            parts.append(label(versions, "small"))
        self.fill(*parts)

    def _decision(self, file: _File, logged: LoggedDecision) -> Iterator[Part]:
        yield from decision_parts(logged)
        if logged.superseded:
            yield label(tr("office.superseded"), "small")
        elif logged.status in (Status.OPEN, Status.ANSWERED):
            reply = partial(self._ask, "reply_dialog:ReplyDialog", file.review, logged)
            answer, close = partial(reply, False), partial(reply, True)
            state = badge(say(name_of(logged.status)), "warning")
            yield row(state, None)
            yield row(button(tr("office.answer"), answer), button(tr("office.close"), close), None)
        if file.review and logged.review != file.case.review:
            origin = message("office.as-decided", author=logged.author, time=say_time(logged.at))
            show = partial(open_saved, self._session, logged.review, origin, revealed=True)
            yield link(tr("office.open-as-decided"), show)

    def _failure(self, failed: Failed) -> Iterator[Part]:
        yield label(failed.name, "heading")
        yield label(f"{failed.path} · {say_time(failed.at)}", "small")
        yield note(say(failed.cause), "accent")
        retry = button(tr("office.retry"), partial(office_of(self._session).add, [failed.path]))
        dismiss = button(tr("office.dismiss"), partial(self._dismiss, failed), "link")
        yield row(button(tr("office.open"), self._open, "primary"), retry, None, dismiss)

    def _dismiss(self, failed: Failed) -> None:
        from cptp_core.docket.queue import dismiss

        work, done = partial(dismiss, [failed]), lambda _: self._session.log_changed.emit()
        operations.run(self, work, done, lane=operations.Lane.DATABASE)

    def _ask(self, target: str, *about: object) -> None:
        load(f"office.{target}")(self._session, self.window(), *about)


def _sentence(reviewed: SentenceReview, hidden: bool) -> Iterator[Part]:
    sentence = reviewed.sentence
    yield label(sentence.defendant, "heading")
    terms = [(each.charge.written, each.charge.term, each.comparison) for each in reviewed.charges]
    terms += [(tr("office.total"), sentence.total, reviewed.total)] * has_own_total(sentence)
    for number, (name, term, comparison) in enumerate(terms, 1):
        penalty = [say_term(term)]
        if sentence.probation and number == len(terms):
            penalty.append(tr("desk.probation", length=say_term(sentence.probation)))
        yield from _term(f"{name}  {tr('desk.comma').join(penalty)}", comparison, hidden)
    for finding in reviewed.law.findings:
        words = tr(f"office.finding-{finding.severity}", finding=finding.message)
        yield note(words, "error" if finding.severity == "error" else "neutral")


def _term(words: str, comparison: Comparison | None, hidden: bool) -> Iterator[Part]:
    if hidden or comparison is None:
        yield label(words)
        return
    flag = [badge(tr(f"office.{comparison.standing}"), "warning")] if comparison.flagged else []
    yield row(label(words), *flag)
    estimate = comparison.estimate
    months = {name: say_months(getattr(estimate, name)) for name in ("months", "low", "high")}
    yield label(tr("office.estimate", s=f"{comparison.s:.1f}", **months), "small")


def _changes(changes: Changes) -> Iterator[Part]:
    yield label(tr("office.changes"), "heading")
    yield from (note(say(change), "accent") for change in changes.sentences)
    if not changes.sentences:
        yield label(tr("office.same-sentences"), "muted")
    for edit in changes.edits[:_MOST_SHOWN]:
        sides = (("office.was", edit.before, "muted"), ("office.now", edit.after, ""))
        yield card(
            *(label(tr(code, words=_cut(words)), role) for code, words, role in sides if words), spacing=2
        )
    yield from _more(len(changes.edits))


def _more(count: int) -> list[Part]:
    return [label(tr("office.more", count=count - _MOST_SHOWN), "small")] if count > _MOST_SHOWN else []


def _cut(words: str) -> str:
    return words if len(words) <= _LONGEST_EDIT else f"{words[:_LONGEST_EDIT]}…"


def _file_of(settings: Settings, case: Case) -> _File:
    from cptp_core.docket.changes import changes_in
    from cptp_core.log.erasure import erasures
    from cptp_core.log.log import open_log

    log = open_log(settings)
    review = None if case.erased else log.reopen(case.review)
    return _File(case, review, changes_in(log, case), log.decisions(case.key), erasures(log, case.key))
