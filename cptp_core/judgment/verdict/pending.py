"""What the next penalty of a verdict is for, and whose it is."""

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.verdict.doubts import speaks_of_a_penalty
from cptp_core.judgment.verdict.drafts import charge_names
from cptp_core.judgment.verdict.ledger import Ledger
from cptp_core.judgment.verdict.phrases import FOR_EACH, ORDERS, Phrase, Says
from cptp_core.judgment.verdict.subjects import Subjects
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

LEADS_TO_A_TERM = lazy(rf"(?:{ORDERS}|依法|主刑|刑罚|执行|[，。、：；有期其限徒刑为的]){{0,12}}+")
_CHARGE_WITHOUT_VERB = lazy(
    rf"，?(?:(?:原审)?(?:被告人|上诉人|被告单位))?([^，。；]{{2,60}}罪)，?(?:{ORDERS})?"
)
_ORDERS_AT_END = lazy(rf"(?:{ORDERS})$")
_CLAUSE = lazy(r"[^。；（]{0,60}")


class Pending:
    def __init__(self, text: str, subjects: Subjects, ledger: Ledger) -> None:
        self._text, self._subjects, self._roll, self._ledger = text, subjects, subjects.roll, ledger
        self.phrase: Phrase | None = None  # the charge, 决定执行 or 总和刑期 whose penalty comes next
        self.shared: Phrase | None = None  # a charge that goes on to others: 以盗窃罪判处甲……，判处乙……
        self.same_item = False  # whether those being sentenced were named in the item being read

    def is_a(self, says: Says) -> bool:
        return self.phrase is not None and self.phrase.says is says

    def take_charge(self, phrase: Phrase) -> bool:
        """Returns whether it names its defendants."""
        self.give_up()
        ledger = self._ledger
        names, name_follows = self._subjects.of(phrase.lead), phrase.text.startswith("以")
        if names:
            self.turn_to(names, phrase)
        elif names is None and not name_follows and not self._goes_on_after(phrase.words):
            ledger.turn_to([], phrase.gap.start)
        elif not (ledger.speaking or name_follows) and len(self._roll.names) == 1:
            self.turn_to(list(self._roll.names), phrase)
        self.phrase, self.same_item = phrase, True
        ledger.aim([])
        self.shared = phrase if name_follows or len(ledger.speaking) > 1 else None
        return bool(names)

    def opens(self, phrase: Phrase, words: str) -> bool:
        """Opens the count or the total that a penalty begins, for each defendant being sentenced."""
        span = Span(self.phrase.span.start if self.phrase else phrase.gap.start, phrase.span.end)
        if self.is_a(Says.COMBINED):
            if len(words) > 12 or speaks_of_a_penalty(words.removeprefix("判处")):
                return False
            self._ledger.open_totals(span)
        elif charges := self._charges_for(phrase, words):
            self._ledger.open_counts(charges, span, each=bool(FOR_EACH.search(words)))
        else:
            return False
        return bool(self._ledger.speaking)

    def give_up(self, end: int | None = None) -> None:
        """A charge or 决定执行 was followed by no penalty that could be read."""
        awaited, self.phrase = self.phrase, None
        if not awaited or not (awaited.says is Says.CHARGE or "决定" in awaited.text):
            return
        clause = _CLAUSE.match(self._text, awaited.span.end)
        span = Span(awaited.span.start, end or (clause.end() if clause else awaited.span.end))
        if awaited.says is Says.CHARGE:
            self._ledger.open_counts(charge_names(awaited.detail), span)
        else:
            self._ledger.open_totals(span)
        self._ledger.doubt(*span)

    def turn_to(self, names: list[str] | None, phrase: Phrase) -> None:
        if names:
            after_note = phrase.lead.rfind("）", 0, max(phrase.lead.find("被告人"), 0)) + 1
            self._ledger.turn_to(names, phrase.gap.start + after_note * ("上诉人" not in phrase.lead))
            self.same_item = True

    def _goes_on_after(self, words: str) -> bool:
        """Whether a further charge is the same defendant's, after words such as ，上缴国库，."""
        return self.same_item and words.endswith("，") and "人" not in words.replace("人民币", "")

    def _charges_for(self, phrase: Phrase, words: str) -> list[str]:
        """Turns to the defendant whose name stands just before the penalty."""
        awaited = self.phrase
        if awaited and LEADS_TO_A_TERM.fullmatch(words):
            return charge_names(awaited.detail)
        if not awaited and (bare := _CHARGE_WITHOUT_VERB.fullmatch(words)):
            name, rest = self._roll.split(bare[1])
            if (name or self.same_item) and official_name(rest := rest.lstrip("因反范饭")):
                self.turn_to([name] if name else None, phrase)
                return [rest]
        names = self._subjects.of(_ORDERS_AT_END.sub("", words)) or []
        charge = awaited or self.shared
        below = self._roll.convicted_of.get(names[0]) if len(names) == 1 else None
        if not (names and (charge or below)):
            return []
        if not awaited or names != self._ledger.names:
            self._ledger.turn_to(names, awaited.span.start if awaited else phrase.gap.start)
        return charge_names(charge.detail if charge else below or "")
