"""One pass over a verdict's phrases, which gives each to the defendant and the charge that it belongs to."""

import re
from dataclasses import replace

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.terms import Penalty, Term, duration_in, term_in
from cptp_core.judgment.verdict.doubts import Doubts
from cptp_core.judgment.verdict.drafts import Locate
from cptp_core.judgment.verdict.earlier import Quote
from cptp_core.judgment.verdict.ledger import Ledger
from cptp_core.judgment.verdict.pending import LEADS_TO_A_TERM, Pending
from cptp_core.judgment.verdict.phrases import LENGTHS, ORDERS, TERMS, Phrase, Says, phrases
from cptp_core.judgment.verdict.subjects import Roll, Subjects
from cptp_core.text.patterns import lazy

_LEADS_TO_A_SUPPLEMENT = lazy(
    rf"[，。、：；]?(?:{ORDERS}|依法)?(?:单独?(?:判?处|适用)以?)?(?:附加刑?)?(?:人民币)?$"
)
_ADDS = lazy(r"(?:并处?|附加|处以?)(?:人民币)?$")
_PAYMENT = lazy(r"[缴交纳余欠]|其中")


class Scan:
    def __init__(self, text: str, roll: Roll, locate: Locate) -> None:
        self._text, self._roll, self._locate = text, roll, locate
        self.subjects = Subjects(roll, text)
        self.ledger = Ledger(text, roll)
        self._pending = Pending(text, self.subjects, self.ledger)
        self._doubts = Doubts(text, self.ledger)
        self.quotes: list[Quote] = []
        self._quoting = False
        self._restating = False  # after 与新罪, which repeats this verdict's own term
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
        self._doubts.check_figure(self._previous, phrase)
        if not phrase.in_note or self._doubts.counts_in_a_note(phrase):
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
                self._doubts.check_gap(phrase)
                self._restating &= not self._pending.take_charge(phrase)
            case Says.TERM:
                self._term(phrase)
            case Says.LENGTH:
                self._length(phrase)
            case Says.PROBATION:
                self._probation(phrase)
            case Says.ACQUITTED:
                self._acquit(phrase)
            case Says.FORMULA:
                self._doubts.check_gap(phrase)
            case _:
                self._supplement(phrase)

    def _stop(self, phrase: Phrase) -> None:
        self._doubts.check_gap(phrase)
        if self._pending.phrase and phrase.says is Says.STOP and phrase.text and not phrase.lead:
            return  # typed for a comma: 犯盗窃罪。判处……
        self._pending.give_up()
        self._restating = False
        self._pending.same_item &= phrase.says is Says.STOP
        if phrase.lead.endswith("：") and self._roll.mentioned(phrase.lead):
            self._pending.turn_to(self.subjects.of(phrase.lead), phrase)

    def _open_quote(self, phrase: Phrase) -> None:
        self._doubts.check_gap(phrase)
        self._pending.give_up()
        names = self.subjects.of(phrase.words) if self._roll.mentioned(phrase.words[-20:]) else None
        if names and names != self.ledger.names:
            self._pending.turn_to(names, phrase)  # 被告人甲原犯……
        speaker = self.ledger.speaking[-1] if self.ledger.speaking and self._pending.same_item else None
        self.quotes.append(Quote(self._text, phrase, speaker))
        self._quoting, self._restating = True, False

    def _combine(self, phrase: Phrase) -> None:
        self._doubts.check_gap(phrase)
        if self._pending.is_a(Says.CHARGE):
            self._pending.give_up()
        self.ledger.return_to(phrase.words + phrase.text)
        self._pending.phrase, self._restating = phrase, False
        self.ledger.aim([])
        penalties = {c.term and c.term.penalty for draft in self.ledger.speaking for c in draft.counts}
        if (length := duration_in(phrase.detail)) and Penalty.IMPRISONMENT in penalties:  # 决定执行三年
            self.ledger.open_totals(phrase.span)
            self._set_term(Term(Penalty.IMPRISONMENT, length, self._locate(*phrase.span)))

    def _term(self, phrase: Phrase) -> None:
        term = term_in(phrase.text, self._locate(*phrase.span))
        if self._pending.is_a(Says.SUM):
            return
        if self._restating and self._is_restated(term):
            self._pending.phrase = None
            self.ledger.aim([])
        elif self._pending.opens(phrase, phrase.words) or self._is_next_in_a_list(phrase):
            self._set_term(term)
        elif not self._adds_to_the_last(phrase, term):
            self.ledger.doubt(phrase.gap.start, phrase.span.end)

    def _is_next_in_a_list(self, phrase: Phrase) -> bool:
        return bool(LEADS_TO_A_TERM.fullmatch(phrase.words)) and self.ledger.pass_on(phrase.span.end)

    def _length(self, phrase: Phrase) -> None:
        last = self.ledger.targets[0].term if self.ledger.targets else None
        length, previous = duration_in(phrase.text), self._previous
        if last and length and previous and previous.says in TERMS and self.ledger.pass_on(phrase.span.end):
            self._set_term(Term(last.penalty, length, self._locate(*phrase.span)))
        elif previous and previous.says in LENGTHS and not phrase.lead:
            self._doubts.void(previous, phrase.span.end)

    def _is_restated(self, term: Term | None) -> bool:
        name = official_name(self._pending.phrase.detail) if self._pending.phrase else None
        return any(c.term == term and name in (None, c.name) for d in self.ledger.speaking for c in d.counts)

    def _adds_to_the_last(self, phrase: Phrase, term: Term | None) -> bool:
        """A term with no charge of its own: put after its fine, served beside the total, or said again."""
        last = self.ledger.targets[0] if self.ledger.targets else None
        if not (last and last.term and term):
            return False
        if LEADS_TO_A_TERM.fullmatch(phrase.words.replace("并", "")):
            if last.term.penalty is Penalty.SUPPLEMENTARY:
                self._set_term(term)
                return True
            lighter = term.penalty in (Penalty.SURVEILLANCE, Penalty.DETENTION)
            if lighter and not last.written and last.term.is_fixed and term.penalty is not last.term.penalty:
                last.then_served, last.end = term, phrase.span.end
                return True
        return term == last.term and "判处" not in phrase.words

    def _set_term(self, term: Term | None) -> None:
        self._pending.phrase = None
        for target in self.ledger.targets:
            target.term = term

    def _probation(self, phrase: Phrase) -> None:
        self._doubts.check_gap(phrase)
        self._pending.give_up()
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
        if self._pending.is_a(Says.SUM) or (self._restating and not self._pending.phrase):
            return
        words, targets = phrase.words, self.ledger.targets
        if (self._pending.phrase or (self._pending.shared and "判处" in words)) and self._stands_alone(
            phrase
        ):
            self._set_term(Term(Penalty.SUPPLEMENTARY, span=self._locate(*phrase.span)))
            targets = self.ledger.targets
        elif self._pending.phrase:
            self._pending.give_up(phrase.gap.end)
            targets = self.ledger.targets
        else:
            self._doubts.check_gap(phrase)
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
        return "并处" not in words and self._pending.opens(
            phrase, _LEADS_TO_A_SUPPLEMENT.sub("", words[-80:], count=1)
        )

    def _acquit(self, phrase: Phrase) -> None:
        self._pending.give_up()
        names = self.subjects.of(re.sub("，?(?:依法)?宣告$", "", phrase.words))
        self.ledger.acquitted += names or []
        self.ledger.turn_to([], phrase.span.end)
        if not names:
            self.ledger.doubt(phrase.gap.start, phrase.span.end)
