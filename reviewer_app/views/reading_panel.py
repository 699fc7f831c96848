"""Everything that was read about the case and the chosen defendant, each item pointing at its words."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from cptp_core.judgment.facts import Amount, Factor, Stance
from cptp_core.judgment.model import Defendant, Judgment, Recommendation, Sentence
from cptp_core.text.span import Span
from reviewer_app.registry import load
from reviewer_app.session import Session
from reviewer_app.views.panel import Panel
from reviewer_app.widgets import Clickable, Elided, Part, Sheet, button, column, frame, label, link, row
from reviewer_app.words import amount_name, language, say_amount, say_date, say_term, tr

_AT_FIRST = 12  # items of a section
_AT_MOST = 300


class Item(NamedTuple):
    caption: str
    words: str
    spans: tuple[Span | None, ...] = ()


class ReadingPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sheet = Sheet(spacing=1)
        self._unfolded: set[str] = set()
        self.setLayout(column(self._sheet))
        session.text_changed.connect(self._fold)

    def refresh(self) -> None:
        judgment = self.session.judgment
        if judgment is None:
            self._sheet.fill()
            return
        correct = button(tr("desk.correct"), self._correct, "link")
        parts: list[Part] = [row(Elided(tr("desk.document"), "heading"), correct)]
        parts += [*map(self._line, _about_case(judgment)), self._jumps(judgment)]
        sentence = self.session.sentence.sentence if self.session.sentence else None
        names = [sentence.defendant] if sentence else [defendant.name for defendant in judgment.defendants]
        for defendant in judgment.defendants:
            if defendant.name in names:
                parts += self._section(defendant.name, [*_about_person(defendant), *_about_term(sentence)])
        parts += self._section(tr("desk.circumstances"), list(_circumstances(judgment, names)))
        counted = list(self.session.charge.profile.amounts.values()) if self.session.charge else []
        parts += self._section(tr("desk.amounts"), list(_amounts(judgment, names, counted)))
        self._sheet.fill(*parts)

    def _section(self, title: str, items: list[Item]) -> list[Part]:
        if not items:
            return []
        shown = items[: _AT_MOST if title in self._unfolded else _AT_FIRST]
        parts: list[Part] = [
            row(frame(role="rule"), margin=6),
            label(title, "heading"),
            *map(self._line, shown),
        ]
        if len(shown) < min(len(items), _AT_MOST):
            parts.append(
                link(tr("desk.show-all", count=min(len(items), _AT_MOST)), partial(self._unfold, title))
            )
        return parts

    def _line(self, item: Item) -> Part:
        line = row(_caption(item.caption), label(item.words), margin=2)
        if not any(item.spans):
            line.setContentsMargins(3, 3, 3, 3)  # in place of a row's border
            return line
        return Clickable(line, partial(self.session.point_at, *item.spans))

    def _jumps(self, judgment: Judgment) -> Part:
        parts = {name: getattr(judgment.sections, name) for name in ("facts", "reasoning", "verdict")}
        jumps = [
            button(tr(f"desk.part-{name}"), partial(self.session.point_at, span), "link")
            for name, span in parts.items()
            if span
        ]
        line = row(_caption(tr("desk.go-to")), *jumps, None, spacing=4, margin=3)
        return line if jumps else row()

    def _unfold(self, title: str) -> None:
        position = self._sheet.verticalScrollBar().value()
        self._unfolded.add(title)
        self.refresh()
        self._sheet.verticalScrollBar().setValue(position)

    def _fold(self) -> None:
        self._unfolded.clear()

    def _correct(self) -> None:
        load("correction.dialog:correct")(self.session, self.window())


def _caption(words: str) -> QWidget:
    made = label(words, "muted")
    made.setFixedWidth(80 if language() == "zh" else 112)
    return made


def _about_case(judgment: Judgment) -> Iterator[Item]:
    unknown = tr("desk.unknown")
    yield Item(tr("desk.kind"), tr(f"desk.kind-{judgment.kind}"))
    yield Item(tr("desk.court"), judgment.court or unknown)
    yield Item(tr("desk.case-number"), judgment.case_number or unknown)
    yield Item(tr("desk.decided-on"), _days(judgment.decided, judgment.decided))
    yield Item(tr("desk.offence-dates"), _days(judgment.first_offence, judgment.last_offence))


def _about_person(defendant: Defendant) -> Iterator[Item]:
    age = defendant.age_at_offence
    yield Item(
        tr("desk.age"),
        tr("desk.unknown") if age is None else tr("desk.years-old", age=age),
        (defendant.span,),
    )
    for earlier in defendant.convictions:
        words = [
            say_date(earlier.sentenced) if earlier.sentenced else "",
            earlier.charge,
            say_term(earlier.term) if earlier.term else "",
            tr("desk.probation", length=say_term(earlier.probation)) if earlier.probation else "",
            tr("desk.released", day=say_date(earlier.released)) if earlier.released else "",
        ]
        yield Item(tr("desk.conviction"), tr("desk.comma").join(filter(None, words)), (earlier.span,))
    for period in defendant.restraints:
        yield Item(tr(f"desk.restraint-{period.kind}"), _days(period.start, period.end), (period.span,))
    if recommended := defendant.recommended:
        yield Item(tr("desk.recommended"), _recommendation(recommended), (recommended.span,))


def _about_term(sentence: Sentence | None) -> Iterator[Item]:
    if sentence and sentence.starts:
        yield Item(tr("desk.term-dates"), _days(sentence.starts, sentence.ends), (sentence.span,))
    if sentence and sentence.credited_days:
        yield Item(tr("desk.credited"), tr("desk.days", days=sentence.credited_days), (sentence.span,))


def _circumstances(judgment: Judgment, names: list[str]) -> Iterator[Item]:
    places: dict[tuple[Stance, Factor], list[Span | None]] = defaultdict(list)
    claimants: dict[tuple[Stance, Factor], str] = {}
    for each in judgment.circumstances:
        if _belongs(each.persons, names):
            places[each.stance, each.factor].append(each.span)
            if each.claimant and each.stance is not Stance.FOUND:
                claimants[each.stance, each.factor] = tr(f"desk.claimant-{each.claimant}")
    for factor in {factor for stance, factor in places if stance is not Stance.CLAIMED}:  # answered
        places.pop((Stance.CLAIMED, factor), None)
    for stance, factor in sorted(places, key=lambda key: list(Stance).index(key[0])):
        words = filter(None, (tr(f"facts.{factor}"), claimants.get((stance, factor))))
        yield Item(tr(f"facts.stance-{stance}"), tr("desk.comma").join(words), tuple(places[stance, factor]))


def _amounts(judgment: Judgment, names: list[str], counted: list[Amount]) -> Iterator[Item]:
    """Those that the estimate counts come first: a long judgment has dozens of others."""
    places: dict[tuple[str, str], list[Span | None]] = defaultdict(list)
    for each in sorted(judgment.amounts, key=lambda each: each not in counted):
        if _belongs(each.persons, names):
            places[amount_name(each), say_amount(each)].append(each.span)
    return (Item(*words, tuple(spans)) for words, spans in places.items())


def _belongs(persons: tuple[str, ...], names: list[str]) -> bool:
    return not (persons and names) or any(name in persons for name in names)


def _recommendation(recommended: Recommendation) -> str:
    ends = [say_term(term) for term in dict.fromkeys((recommended.low, recommended.high)) if term]
    words = [tr("desk.from-to", start=ends[0], end=ends[1])] if len(ends) == 2 else ends
    return tr("desk.comma").join(words + [tr("desk.with-probation")] * recommended.probation)


def _days(first: date | None, last: date | None) -> str:
    if first and last and first != last:
        return tr("desk.from-to", start=say_date(first), end=say_date(last))
    if first and not last:
        return tr("desk.since", start=say_date(first))
    return say_date(last) if last else tr("desk.unknown")
