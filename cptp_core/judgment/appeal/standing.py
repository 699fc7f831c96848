"""The sentences that stand after an appeal."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cptp_core.judgment.appeal.rulings import Does, Ruling
from cptp_core.judgment.appeal.side_penalties import SIDE_PENALTY, given_alone, with_given, without
from cptp_core.judgment.model import Charge, Outcome, Sentence
from cptp_core.judgment.verdict import Roll, Verdict, read_verdict
from cptp_core.judgment.verdict.drafts import Count
from cptp_core.text.clean import Cleaned
from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_REMANDS = lazy(r"发回|指令[^。；]{0,30}审理|终止审理|撤回(?:起诉|自诉)")
_JUDGMENT_NAMED = lazy(r"^[^即第]{0,80}?(?:判决|裁定)|^.{0,80}?\d号")
_PART_OF_IT = lazy(r"项|部[分份]|即|中|对")
_CIVIL_PART = lazy(r"民事(?:诉讼|赔偿|判决)?的?部[分份]")
_PRINCIPAL = lazy(r"量刑(?!中|部分中)|定罪|处刑|刑罚|主刑|刑事部分")
_TERM_WORDS = lazy(r"徒刑|拘役|管制|死刑")
_OTHER_MATTER = lazy(r"赃|没收|追缴|退[赔缴]|赔偿|民事|所得|财物|发还|扣押")
_UPHOLDS = lazy(r"维持|驳回|准[许予]|撤回|撤[销消]")
_COUNT = r"[一二三四五六七八九十]{1,3}|\d{1,2}"
_ITEMS = lazy(r"第[^，。；项]{1,40}项")
_NOT_ONLY_QUASHED = lazy(r"^变更|赃|追缴|退[赔缴]|所得|扣押|抵|缴纳|考验")
_REPLACES = lazy(r"改|变更|[并判]处|为")


class Standing:
    """Reads what the appeal court upholds, what it quashes and what it decides, each on its own."""

    def __init__(
        self, cleaned: Cleaned, span: Span, rulings: Sequence[Ruling], roll: Roll, below: Verdict
    ) -> None:
        self._cleaned, self._span, self._rulings = cleaned, span, rulings
        self._text = span.of(cleaned.text)
        self._upheld, quashed = self._read(Does.UPHOLDS, roll), self._read(Does.QUASHES, roll)
        self.below = _completed(below, self._upheld, quashed)
        before = (*self.below.sentences, *self.below.units)
        self._roll = replace(
            roll,
            names=[*roll.names, *dict.fromkeys(s.defendant for s in before if s.defendant not in roll.names)],
            convicted_of={s.defendant: s.charges[0].written for s in before if len(s.charges) == 1},
        )
        self._new = self._read(Does.DECIDES, self._roll)
        self._settled = {
            *self._new.acquitted,
            *(s.defendant for s in (*self._new.sentences, *self._new.units)),
        }
        self._decided = "".join(r.span.of(self._text) for r in rulings if r.does is Does.DECIDES)
        self._remands = bool(_REMANDS.search(self._decided)) and not _CIVIL_PART.search(self._decided)
        self._void = {sentence.defendant: span for sentence in quashed.sentences if sentence.total}
        if not (self._settled or _UPHOLDS.search(self._text)):  # nothing says that they stand
            self._void |= {sentence.defendant: span for sentence in before}
        self._trimmed: dict[str, Span] = {}  # only side penalties are quashed
        self._given: dict[str, Count] = {}  # or given anew
        self._read_side_penalties(before)
        for ruling in rulings:
            if ruling.does is Does.QUASHES:
                self._quash(ruling.span, before)

    @property
    def outcome(self) -> Outcome:
        if self._settled or self._trimmed or self._given:
            return Outcome.CHANGED
        return Outcome.REMANDED if self._remands else Outcome.CHANGED if self._void else Outcome.UPHELD

    @property
    def verdict(self) -> Verdict:
        new, below = self._new, self.below
        from_below = not self._remands and len(self._settled) < max(len(self._roll.names), 1)
        still_acquitted = [
            n for n in below.acquitted if n not in self._settled and self.outcome is Outcome.UPHELD
        ]
        return replace(
            new,
            sentences=self._stand(below.sentences, new.sentences),
            units=self._stand(below.units, new.units),
            acquitted=(*new.acquitted, *still_acquitted),
            unread=(*new.unread, *(below.unread if from_below else ())),
        )

    def _read(self, does: Does, roll: Roll) -> Verdict:
        return read_verdict(self._cleaned, self._span, roll, self._words(does))

    def _words(self, does: Does) -> str:
        return "".join(_kept(ruling, self._text, does) for ruling in self._rulings)

    def _locate(self, start: int, end: int) -> Span:
        return self._cleaned.original(self._span.start + start, self._span.start + end)

    def _read_side_penalties(self, before: Sequence[Sentence]) -> None:
        """With several charges, nothing says which of them a new fine is for: it stays unread."""
        simple = {s.defendant for s in before if len(s.charges) == 1 and not s.carried} - self._settled
        for names, count in given_alone(self._words(Does.DECIDES), self._roll, self._locate):
            name, *others = names or [sentence.defendant for sentence in before] or [""]
            if name in simple and name not in self._given and not others:
                self._given[name] = count
                start, end = self._locate(count.start, count.end)
                unread = tuple(span for span in self._new.unread if not start <= span.start < span.end <= end)
                self._new = replace(self._new, unread=unread)

    def _quash(self, ruling: Span, before: Sequence[Sentence]) -> None:
        """A quashing that names nobody is of those sentenced anew, or else of the proceeds or the award."""
        what = _JUDGMENT_NAMED.sub("", ruling.of(self._text), count=1)
        everyone = [sentence.defendant for sentence in before]
        named = [name for name in self._roll.mentioned(what) if name in everyone]
        place = Span(self._span.start + ruling.start, self._span.start + ruling.end)
        if not _PART_OF_IT.search(what):
            self._void |= dict.fromkeys(everyone, place)
        elif _PRINCIPAL.search(what) and (named or not self._settled):
            self._void |= dict.fromkeys(named or everyone, place)
        elif SIDE_PENALTY.search(what) and (named or not self._settled):
            quashed = self._void if _TERM_WORDS.search(what) else self._trimmed
            quashed |= dict.fromkeys(named or everyone, place)
        elif not (self._settled or self._remands or _OTHER_MATTER.search(what)):
            items = {
                parse_number(item) for listed in _ITEMS.findall(what) for item in re.findall(_COUNT, listed)
            }
            self._void |= {s.defendant: place for s in before if self._item_of(s) in items or not items}
        elif self._remands and not (_CIVIL_PART.search(what) or "赔偿" in what):
            upheld = {sentence.defendant for sentence in (*self._upheld.sentences, *self._upheld.units)}
            self._void |= dict.fromkeys(
                self._roll.mentioned(self._decided) or named or set(everyone) - upheld, place
            )

    def _item_of(self, sentence: Sentence) -> float | None:
        """The number of the item in which the court below gave it."""
        start = self._cleaned.locate(sentence.span or Span(0, 0)).start
        item = re.search(rf"({_COUNT})[、.）]+$", self._cleaned.text[max(start - 5, 0) : start])
        return parse_number(item[1]) if item else 1

    def _stand(self, below: Sequence[Sentence], new: Sequence[Sentence]) -> tuple[Sentence, ...]:
        first = {sentence.defendant: sentence for sentence in below}
        upheld = {sentence.defendant: sentence for sentence in self._upheld.sentences}
        sentences = [_with_upheld(s, first.get(s.defendant), upheld.get(s.defendant)) for s in new]
        gone = self._settled | (self._void.keys() if self._remands or not self._text else set())
        sentences += [self._left(sentence) for sentence in below if sentence.defendant not in gone]
        order = {name: place for place, name in enumerate(first)}
        return tuple(sorted(sentences, key=lambda sentence: order.get(sentence.defendant, len(order))))

    def _left(self, sentence: Sentence) -> Sentence:
        """What is known of a sentence that is not given anew. Words not understood may have changed it."""
        name, unread = sentence.defendant, (*sentence.unread, *self._new.unread)
        if void := self._void.get(name):
            charges = tuple(Charge(c.name, c.written, None, span=c.span) for c in sentence.charges)
            unread += (self._cleaned.original(*void),)
            return Sentence(name, charges, None, span=sentence.span, unread=unread)
        if trimmed := self._trimmed.get(name):
            words = trimmed.of(self._cleaned.text)
            sentence = without(sentence, words)
            sure = len(sentence.charges) == 1 and (len(self._roll.names) == 1 or name in words)
            replaced = name not in self._given and _REPLACES.search(self._decided)
            if not sure or replaced or _NOT_ONLY_QUASHED.search(words):
                unread += (self._cleaned.original(*trimmed),)
        if given := self._given.get(name):
            sentence = with_given(sentence, given)
        return replace(sentence, unread=unread)


def _kept(ruling: Ruling, text: str, does: Does) -> str:
    """A ruling's words if it is of this sort, without its verb and quotation marks; otherwise blanks."""
    words = ruling.span.of(text)
    if ruling.does is not does:
        return "。" * len(words)
    if does is Does.DECIDES:
        return words
    opens = re.search("即|[“：]", words)
    lead = opens.end() if opens else min(2, len(words))
    return "。" * lead + re.sub("[“”]", "。", words[lead:])


def _completed(below: Verdict, *quotes: Verdict) -> Verdict:
    """Whole sentences that are quoted stand in for those that the account of the case leaves out."""
    whole = {s.defendant: s for quote in reversed(quotes) for s in quote.sentences if not s.unread}
    told = {sentence.defendant for sentence in below.sentences}

    def better(sentence: Sentence) -> Sentence:
        quoted = whole.get(sentence.defendant)
        return (
            quoted
            if quoted and sentence.unread and len(quoted.charges) >= len(sentence.charges)
            else sentence
        )

    return replace(
        below,
        sentences=(*map(better, below.sentences), *(s for s in whole.values() if s.defendant not in told)),
    )


def _with_upheld(new: Sentence, first: Sentence | None, upheld: Sentence | None) -> Sentence:
    """A court that changes one charge of several combines it with the others, which are this case's too."""
    found_below = [charge for old in (first, upheld) if old for charge in old.charges if charge.term]
    own = [_among(carried, found_below) for carried in new.carried]
    kept = [charge for charge in own if charge]
    carried = tuple(old for old, found in zip(new.carried, own, strict=True) if not found)
    (only, *others), source = new.charges, upheld or first
    combined = new.total and only.term and new.total.span != only.term.span
    if source and combined and not (others or new.carried):  # 决定执行 after one charge
        kept = [charge for charge in source.charges if charge.name != only.name and charge.term]
        carried = first.carried if first else ()
    # The earlier case's charge may be listed again among this one's.
    restated = [c for c in new.charges if others and first and c.name and _among(c, list(first.carried))]
    charges = [charge for charge in (*new.charges, *kept) if charge not in restated] or list(new.charges)
    carried += tuple(charge for charge in restated if charge not in charges)
    revoked = new.probation_revoked or bool(carried and first and first.probation_revoked)
    return replace(new, charges=tuple(charges), carried=carried, probation_revoked=revoked)


def _among(carried: Charge, charges: list[Charge]) -> Charge | None:
    return next((c for c in charges if c.term == carried.term and carried.name in (c.name, None)), None)
