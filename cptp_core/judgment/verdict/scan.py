"""One pass over a verdict's phrases, which gives each to the defendant and the charge that it belongs to."""

import re
from dataclasses import replace

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.terms import Penalty, Term, duration_in, term_in
from cptp_core.judgment.verdict import doubts
from cptp_core.judgment.verdict.drafts import Locate, charge_names
from cptp_core.judgment.verdict.earlier import Quote
from cptp_core.judgment.verdict.ledger import Ledger
from cptp_core.judgment.verdict.phrases import ORDERS, SUPPLEMENTS, Phrase, Says, phrases
from cptp_core.judgment.verdict.subjects import Roll, Subjects
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_LEADS_TO_A_TERM = lazy(rf"(?:{ORDERS}|依法|主刑|刑罚|执行|[，。、：；有期其限徒刑为的]){{0,12}}+")
_LEADS_TO_A_SUPPLEMENT = lazy(
    rf"[，。、：；]?(?:{ORDERS}|依法)?(?:单独?(?:判?处|适用)以?)?(?:附加刑?)?(?:人民币)?$"
)
_ADDS = lazy(r"(?:并处?|附加|处以?)(?:人民币)?$")
_PAYMENT = lazy(r"[缴交纳余欠]|其中")
_CHARGE_WITHOUT_VERB = lazy(
    rf"，?(?:(?:原审)?(?:被告人|上诉人|被告单位))?([^，。；]{{2,60}}罪)，?(?:{ORDERS})?"
)
_ORDERS_AT_END = lazy(rf"(?:{ORDERS})$")
_TERMS = (Says.TERM, Says.LENGTH)
_LENGTHS = (*_TERMS, Says.PROBATION, Says.RIGHTS)
_FOR_EACH = lazy("分别|各|均")
_CLAUSE = lazy(r"[^。；（]{0,60}")


class Scan:
    def __init__(self, text: str, roll: Roll, locate: Locate) -> None:
        self._text, self._roll, self._locate = text, roll, locate
        self.subjects = Subjects(roll, text)
        self.ledger = Ledger(text, roll)
        self.quotes: list[Quote] = []
        self._quoting = False
        self._same_item = False  # whether those being sentenced were named in the item being read
        self._restating = False  # after 与新罪, which repeats this verdict's own term
        self._awaited: Phrase | None = None  # the charge, 决定执行 or 总和刑期 whose penalty comes next
        self._shared: Phrase | None = None  # a charge that goes on to others: 以盗窃罪判处甲……，判处乙……
        self._previous: Phrase | None = None  # if it was this verdict's own
        for phrase in phrases(text, roll.blanked(text)):
            self._take(phrase)
        self.ledger.aim([])

    def _take(self, phrase: Phrase) -> None:
        if self._quoting:
            quote = self.quotes[-1]
            if phrase.in_note:
                return
            if phrase.text and not quote.ends_before(phrase, self.ledger.awaits_total):
                quote.read(phrase, self._locate)
                return
            quote.close(phrase.gap.start if phrase.says is Says.CHARGE else phrase.gap.end, self._locate)
            self._quoting = False
            self.ledger.resume()
            phrase = phrase._replace(words="")  # they were the quote's
        self._check_figure(phrase)
        if not phrase.in_note or self._counts_in_a_note(phrase):
            self._read(phrase)
        self._previous = None if phrase.in_note or self._quoting else phrase

    def _read(self, phrase: Phrase) -> None:
        match phrase.says:
            case Says.STOP | Says.ITEM:
                self._stop(phrase)
            case Says.REVOKED | Says.EARLIER:
                self._open_quote(phrase)
            case Says.PRESENT:
                self._restating = self.ledger.awaits_total
            case Says.SUM | Says.COMBINED:
                self._combine(phrase)
            case Says.CHARGE:
                self._charge(phrase)
            case Says.TERM:
                self._term(phrase)
            case Says.LENGTH:
                self._length(phrase)
            case Says.PROBATION:
                self._probation(phrase)
            case Says.ACQUITTED:
                self._acquit(phrase)
            case Says.FORMULA:
                self._check_gap(phrase)
            case _:
                self._supplement(phrase)

    def _stop(self, phrase: Phrase) -> None:
        self._check_gap(phrase)
        if self._awaited and phrase.says is Says.STOP and phrase.text and not phrase.lead:
            return  # typed for a comma: 犯盗窃罪。判处……
        self._give_up()
        self._restating = False
        self._same_item &= phrase.says is Says.STOP
        if phrase.lead.endswith("：") and self._roll.mentioned(phrase.lead):
            self._turn_to(self.subjects.of(phrase.lead), phrase)

    def _open_quote(self, phrase: Phrase) -> None:
        self._check_gap(phrase)
        self._give_up()
        names = self.subjects.of(phrase.words) if self._roll.mentioned(phrase.words[-20:]) else None
        if names and names != [draft.name for draft in self.ledger.speaking]:
            self._turn_to(names, phrase)  # 被告人甲原犯……
        speaker = self.ledger.speaking[-1] if self.ledger.speaking and self._same_item else None
        self.quotes.append(Quote(self._text, phrase, speaker))
        self._quoting, self._restating = True, False

    def _combine(self, phrase: Phrase) -> None:
        self._check_gap(phrase)
        if self._awaits(Says.CHARGE):
            self._give_up()
        self.ledger.return_to(phrase.words + phrase.text)
        self._awaited, self._restating = phrase, False
        self.ledger.aim([])
        penalties = {c.term and c.term.penalty for draft in self.ledger.speaking for c in draft.counts}
        if (length := duration_in(phrase.detail)) and Penalty.IMPRISONMENT in penalties:  # 决定执行三年
            self.ledger.open_totals(phrase.span)
            self._set_term(Term(Penalty.IMPRISONMENT, length, self._locate(*phrase.span)))

    def _charge(self, phrase: Phrase) -> None:
        self._check_gap(phrase)
        self._give_up()
        names, name_follows = self.subjects.of(phrase.lead), phrase.text.startswith("以")
        if names:
            self._turn_to(names, phrase)
            self._restating = False
        elif names is None and not name_follows and not self._goes_on_after(phrase.words):
            self.ledger.turn_to([], phrase.gap.start)
        elif not (self.ledger.speaking or name_follows) and len(self._roll.names) == 1:
            self._turn_to(list(self._roll.names), phrase)
        self._awaited, self._same_item = phrase, True
        self.ledger.aim([])
        self._shared = phrase if name_follows or len(self.ledger.speaking) > 1 else None

    def _goes_on_after(self, words: str) -> bool:
        """Whether a further charge is the same defendant's, after words such as ，上缴国库，."""
        return self._same_item and words.endswith("，") and "人" not in words.replace("人民币", "")

    def _term(self, phrase: Phrase) -> None:
        term = term_in(phrase.text, self._locate(*phrase.span))
        if self._awaits(Says.SUM):
            return
        if self._restating and self._is_restated(term):
            self._awaited = None
            self.ledger.aim([])
        elif self._opens(phrase, phrase.words) or self._is_next_in_a_list(phrase):
            self._set_term(term)
        elif not self._adds_to_the_last(phrase, term):
            self.ledger.doubt(phrase.gap.start, phrase.span.end)

    def _is_next_in_a_list(self, phrase: Phrase) -> bool:
        return bool(_LEADS_TO_A_TERM.fullmatch(phrase.words)) and self.ledger.pass_on(phrase.span.end)

    def _length(self, phrase: Phrase) -> None:
        last = self.ledger.targets[0].term if self.ledger.targets else None
        length, previous = duration_in(phrase.text), self._previous
        if last and length and previous and previous.says in _TERMS and self.ledger.pass_on(phrase.span.end):
            self._set_term(Term(last.penalty, length, self._locate(*phrase.span)))
        elif previous and previous.says in _LENGTHS and not phrase.lead:
            self._void(previous, phrase.span.end)

    def _is_restated(self, term: Term | None) -> bool:
        name = official_name(self._awaited.detail) if self._awaited else None
        return any(c.term == term and name in (None, c.name) for d in self.ledger.speaking for c in d.counts)

    def _adds_to_the_last(self, phrase: Phrase, term: Term | None) -> bool:
        """A term with no charge of its own: put after its fine, served beside the total, or said again."""
        last = self.ledger.targets[0] if self.ledger.targets else None
        if not (last and last.term and term):
            return False
        if _LEADS_TO_A_TERM.fullmatch(phrase.words.replace("并", "")):
            if last.term.penalty is Penalty.SUPPLEMENTARY:
                self._set_term(term)
                return True
            lighter = term.penalty in (Penalty.SURVEILLANCE, Penalty.DETENTION)
            if lighter and not last.written and last.term.is_fixed and term.penalty is not last.term.penalty:
                last.then_served, last.end = term, phrase.span.end
                return True
        return term == last.term and "判处" not in phrase.words

    def _opens(self, phrase: Phrase, words: str) -> bool:
        """Opens the count or the total that a penalty begins, for each defendant being sentenced."""
        start = self._awaited.span.start if self._awaited else phrase.gap.start
        if self._awaits(Says.COMBINED):
            if len(words) > 12 or doubts.speaks_of_a_penalty(words.removeprefix("判处")):
                return False
            self.ledger.open_totals(Span(start, phrase.span.end))
        elif charges := self._charges_for(phrase, words):
            self.ledger.open_counts(charges, Span(start, phrase.span.end), each=bool(_FOR_EACH.search(words)))
        else:
            return False
        return bool(self.ledger.speaking)

    def _charges_for(self, phrase: Phrase, words: str) -> list[str]:
        """What a penalty is for. Turns to the defendant whose name stands just before the penalty."""
        awaited = self._awaited
        if awaited and _LEADS_TO_A_TERM.fullmatch(words):
            return charge_names(awaited.detail)
        if not awaited and (bare := _CHARGE_WITHOUT_VERB.fullmatch(words)):
            name, rest = self._roll.split(bare[1])
            if (name or self._same_item) and official_name(rest := rest.lstrip("因反范饭")):
                self._turn_to([name] if name else None, phrase)
                return [rest]
        names = self.subjects.of(_ORDERS_AT_END.sub("", words)) or []
        charge = awaited or self._shared
        below = self._roll.convicted_of.get(names[0]) if len(names) == 1 else None
        if not (names and (charge or below)):
            return []
        if not awaited or names != [draft.name for draft in self.ledger.speaking]:
            self.ledger.turn_to(names, awaited.span.start if awaited else phrase.gap.start)
        return charge_names(charge.detail if charge else below or "")

    def _set_term(self, term: Term | None) -> None:
        self._awaited = None
        for target in self.ledger.targets:
            target.term = term

    def _probation(self, phrase: Phrase) -> None:
        self._check_gap(phrase)
        self._give_up()
        length = duration_in(phrase.detail, self._locate(*phrase.span))
        targets = self.ledger.targets_of(phrase.words)
        if not (targets and length) or any(target.probation not in (None, length) for target in targets):
            self.ledger.doubt(phrase.gap.start, phrase.span.end)
            return
        for target in targets:
            if target.term and target.term.penalty is Penalty.DEATH:  # 死刑，剥夺政治权利终身，缓期二年执行
                target.term = replace(target.term, penalty=Penalty.DEATH_REPRIEVED)
            else:
                target.probation = target.probation or length
        self.ledger.extend(phrase.span.end)

    def _supplement(self, phrase: Phrase) -> None:
        if self._awaits(Says.SUM) or (self._restating and not self._awaited):
            return
        words, targets = phrase.words, self.ledger.targets
        if (self._awaited or (self._shared and "判处" in words)) and self._stands_alone(phrase):
            self._set_term(Term(Penalty.SUPPLEMENTARY, span=self._locate(*phrase.span)))
            targets = self.ledger.targets
        elif self._awaited:
            self._give_up(phrase.gap.end)
            targets = self.ledger.targets
        else:
            self._check_gap(phrase)
            targets = [] if _PAYMENT.search(words[-10:]) else self.ledger.targets_of(words)
        understood = [target.add(phrase, self._locate) for target in targets]
        if _ADDS.search(words) and not (understood and all(understood)):
            self.ledger.doubt(phrase.gap.start, phrase.span.end)
        elif targets and targets[0].end == phrase.span.end:
            self.ledger.extend(phrase.span.end)

    def _stands_alone(self, phrase: Phrase) -> bool:
        """Whether a fine, or the like, is the whole penalty. 并处 needs one before it, except for a unit."""
        words = phrase.words
        if all(draft.name in self.subjects.units for draft in self.ledger.speaking):
            words = words.replace("并处", "判处")
        return "并处" not in words and self._opens(
            phrase, _LEADS_TO_A_SUPPLEMENT.sub("", words[-80:], count=1)
        )

    def _acquit(self, phrase: Phrase) -> None:
        self._give_up()
        names = self.subjects.of(re.sub("，?(?:依法)?宣告$", "", phrase.words))
        self.ledger.acquitted += names or []
        self.ledger.turn_to([], phrase.span.end)
        if not names:
            self.ledger.doubt(phrase.gap.start, phrase.span.end)

    def _turn_to(self, names: list[str] | None, phrase: Phrase) -> None:
        if names:
            after_note = phrase.lead.rfind("）", 0, max(phrase.lead.find("被告人"), 0)) + 1
            self.ledger.turn_to(names, phrase.gap.start + after_note * ("上诉人" not in phrase.lead))
            self._same_item = True

    def _awaits(self, says: Says) -> bool:
        return self._awaited is not None and self._awaited.says is says

    def _give_up(self, end: int | None = None) -> None:
        """A charge or 决定执行 was followed by no penalty that could be read."""
        awaited, self._awaited = self._awaited, None
        if not awaited or not (awaited.says is Says.CHARGE or "决定" in awaited.text):
            return
        clause = _CLAUSE.match(self._text, awaited.span.end)
        span = Span(awaited.span.start, end or (clause.end() if clause else awaited.span.end))
        if awaited.says is Says.CHARGE:
            self.ledger.open_counts(charge_names(awaited.detail), span)
        else:
            self.ledger.open_totals(span)
        self.ledger.doubt(*span)

    def _counts_in_a_note(self, phrase: Phrase) -> bool:
        """Brackets hold dates and payments. A penalty in them counts only where they open with it."""
        if doubts.opens_a_note(phrase):
            return True
        self._check_gap(phrase)
        if doubts.is_odd_in_a_note(self._text, phrase, [target.term for target in self.ledger.targets]):
            self.ledger.doubt(*phrase.span)
        return False

    def _check_figure(self, phrase: Phrase) -> None:
        """A figure is only as good as the words that follow it."""
        previous = self._previous
        if previous and previous.says in _LENGTHS and doubts.goes_on(previous.text, phrase.lead):
            self._void(previous, phrase.gap.end)
        elif previous and previous.says in _LENGTHS and doubts.has_stray_length(phrase.words):
            self.ledger.doubt(*phrase.gap)
        elif previous and previous.says is Says.FINE and doubts.has_more_sums(phrase.lead):
            self.ledger.doubt(previous.span.start, phrase.gap.end)

    def _void(self, length: Phrase, end: int) -> None:
        for target in self.ledger.targets:
            target.term = None if length.says in _TERMS else target.term
            target.probation = None if length.says is Says.PROBATION else target.probation
        self.ledger.doubt(length.span.start, end)

    def _check_gap(self, phrase: Phrase) -> None:
        leads_in = phrase.says is Says.PROBATION or phrase.says in SUPPLEMENTS
        for_the_list = leads_in and self.ledger.in_a_list and _FOR_EACH.search(phrase.words)
        if for_the_list or doubts.speaks_of_a_penalty(phrase.words, leads_in):
            self.ledger.doubt(*phrase.gap)
