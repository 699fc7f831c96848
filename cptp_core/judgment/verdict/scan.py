"""One pass over a verdict's phrases, which gives each to the defendant and the charge that it belongs to."""

import re
from dataclasses import replace

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.terms import Penalty, Term, duration_in, term_in
from cptp_core.judgment.verdict import doubts
from cptp_core.judgment.verdict.drafts import Count, Draft, Locate, charge_names
from cptp_core.judgment.verdict.earlier import Quote
from cptp_core.judgment.verdict.phrases import ORDERS, Phrase, Says, phrases
from cptp_core.judgment.verdict.subjects import Roll, Subjects
from cptp_core.text.numerals import parse_number
from cptp_core.text.span import Span

_ORDERS = re.compile(rf"(?:[，。、：；]|{ORDERS}|依法|主刑|刑罚|[有期其限徒刑为的])*")
_ALONE = re.compile(rf"[，。、：；]*(?:{ORDERS})?(?:单独?(?:判?处|适用)以?)?(?:附加刑?)?(?:人民币)?")
_ADDED = re.compile(r"(?:并处?|附加|处以?|判处)(?:人民币)?$")
_PAYMENT = re.compile(r"[缴交纳余欠]|其中")
_CHARGE_WITHOUT_VERB = re.compile(
    rf"(?P<who>.*?(?:被告人|上诉人|被告单位)）?)(?P<rest>[^，。；]{{4,60}})，?(?:{ORDERS})?"
)
_CHARGE_ALONE = re.compile(r"，?([^，。；]{2,40}罪)，?判处")
_STILL_QUOTING = re.compile(r"[^。；]{0,60}(?:部[分份]|的缓刑)")


class Scan:
    def __init__(self, text: str, roll: Roll, locate: Locate) -> None:
        self.text, self.roll, self.locate = text, roll, locate
        self.subjects = Subjects(roll, text)
        self.drafts: list[Draft] = []
        self.quotes: list[Quote] = []
        self.acquitted: list[str] = []
        self.unread: list[Span] = []
        self._speaking: list[Draft] = []  # the defendants being sentenced
        self._same_item = False  # whether they were named in the item being read
        self._targets: list[Count] = []  # what a probation or a fine now belongs to
        self._quote: Quote | None = None
        self._awaited: Phrase | None = None  # the charge, 决定执行 or 总和刑期 whose penalty comes next
        self._shared: Phrase | None = (
            None  # a charge that further defendants may share: 以盗窃罪判处甲……，判处乙……
        )
        self._restating = False  # 与新罪判处的……
        self._previous: Phrase | None = None
        for phrase in phrases(roll.blanked(text), text):
            self._read(phrase)
            self._previous = phrase
        self._give_up()
        self._close_quote(len(text))

    def _read(self, phrase: Phrase) -> None:
        self._check_previous(phrase)
        if phrase.in_note and not self._counts_in_a_note(phrase):
            return
        match phrase.says:
            case Says.STOP | Says.ITEM:
                self._stop(phrase)
            case Says.REVOKED | Says.EARLIER:
                self._open_quote(phrase)
            case Says.PRESENT:
                self._close_quote(phrase.span.start)
                self._restating = any(draft.counts for draft in self._speaking)
            case Says.SUM | Says.COMBINED:
                self._combine(phrase)
            case Says.CHARGE:
                self._charge(phrase)
            case Says.TERM:
                self._term(phrase)
            case Says.PROBATION:
                self._probation(phrase)
            case Says.FINE | Says.CONFISCATION | Says.RIGHTS | Says.EXPULSION:
                self._supplement(phrase)
            case Says.ACQUITTED if not self._quote:
                self._acquit(phrase)

    def _check_previous(self, phrase: Phrase) -> None:
        """A length is only as good as the words that follow it."""
        previous, gap = self._previous, phrase.gap.of(self.text)
        if (
            not previous
            or previous.in_note
            or self._quote
            or previous.says not in (Says.TERM, Says.PROBATION, Says.RIGHTS)
        ):
            return
        if doubts.goes_on(gap.removeprefix(self.text[previous.span.end - 1])):
            for target in self._targets:
                target.term = None if previous.says is Says.TERM else target.term
                target.probation = None if previous.says is Says.PROBATION else target.probation
            self._doubt(Span(previous.span.start, phrase.gap.end))
        elif doubts.has_stray_length(phrase.words.partition("（")[0]):
            self._doubt(phrase.gap)

    def _counts_in_a_note(self, phrase: Phrase) -> bool:
        """Brackets hold dates and payments. A penalty in them counts where they open with it."""
        self._check_gap(phrase)
        lead = phrase.gap.of(self.text)
        if phrase.says in (Says.CHARGE, Says.COMBINED) and not self._quote:
            if not re.search("[原前已曾]", self.text[max(phrase.span.start - 30, 0) : phrase.span.start]):
                self._doubt(phrase.span)
            return False
        if phrase.says in (Says.PROBATION, Says.RIGHTS):
            return bool(re.search("[（【](?:并处|宣告|附加)?$", lead))
        return phrase.says in (Says.FINE, Says.CONFISCATION) and lead.endswith("（并处")

    def _stop(self, phrase: Phrase) -> None:
        gap, at = phrase.gap.of(self.text), phrase.span.start
        if quote := self._quote:
            pauses = phrase.span.of(self.text) == "；" and not (
                quote.revokes and quote.is_closed(self.text, at)
            )
            if not (phrase.in_quotation or pauses or gap.endswith(("即", "："))):
                self._close_quote(at)
            return
        self._check_gap(phrase)
        if self._awaited and not gap and phrase.says is Says.STOP and phrase.span.start < phrase.span.end:
            return  # a stop typed for a comma: 犯盗窃罪。判处……
        self._give_up()
        self._restating = False
        if phrase.says is Says.ITEM:
            self._same_item = False
        if gap.endswith("：") and self.roll.mentioned(gap) and (names := self.subjects.of(gap)):
            self._speak_of(names, phrase.gap.start)

    def _open_quote(self, phrase: Phrase) -> None:
        if self._quote:
            self._quote.revokes |= phrase.says is Says.REVOKED
            return
        self._give_up()
        speaker = self._speaking[-1] if self._speaking and self._same_item else None
        self._quote = Quote(
            phrase.gap.start if self.roll.mentioned(phrase.gap.of(self.text)[-20:]) else phrase.span.start,
            phrase.says is Says.REVOKED,
            speaker,
        )
        self._targets, self._restating = [], False

    def _close_quote(self, at: int) -> None:
        if self._quote:
            self._quote.end = at
            self.quotes.append(self._quote)
            self._quote, self._awaited = None, None
            self._targets = [
                count
                for draft in self._speaking
                for count in [draft.total or (draft.counts or [None])[-1]]
                if count
            ]

    def _combine(self, phrase: Phrase) -> None:
        if quote := self._quote:
            own = any(draft.counts and not draft.total for draft in self._speaking)
            earlier = quote.revokes and _STILL_QUOTING.match(self.text, phrase.span.end)
            just_opened = (
                not quote.counts
                and phrase.gap.start == phrase.gap.end
                and "判决定" in self.text[phrase.span.start - 1 : phrase.span.end]
            )
            again = (
                re.match(
                    r"[^。]{0,80}?[，；](?:[^，。；]{0,8})决定",
                    self.text[phrase.span.end : phrase.span.end + 100],
                )
                and phrase.says is Says.COMBINED
                and "决定" in phrase.span.of(self.text)
            )
            if phrase.in_quotation or earlier or just_opened or again or not own:
                self._awaited = phrase
                return
            self._close_quote(phrase.span.start)
        elif self._awaited and self._awaited.says is Says.CHARGE:
            self._give_up()
        if len(named := self.roll.mentioned(self.text[phrase.gap.start : phrase.span.end])) == 1:
            self._speaking = [d for d in self.drafts if d.name == named[0]][-1:] or self._speaking
        self._awaited, self._restating, self._targets = phrase, False, []
        if phrase.detail.start >= 0:
            self._bare_total(phrase)

    def _bare_total(self, phrase: Phrase) -> None:
        """决定执行三年 is imprisonment if any charge's penalty is."""
        length = duration_in(phrase.detail.of(self.text))
        penalties = {c.term and c.term.penalty for draft in self._speaking for c in draft.counts}
        if length and Penalty.IMPRISONMENT in penalties and self._new_counts(phrase._replace(words="")):
            for target in self._targets:
                target.term = Term(Penalty.IMPRISONMENT, length, self.locate(*phrase.detail))

    def _charge(self, phrase: Phrase) -> None:
        gap = phrase.gap.of(self.text)
        if quote := self._quote:
            if not self._leaves_quote(quote, phrase):
                quote.charge, self._awaited = "、".join(charge_names(phrase.detail.of(self.text))), None
                return
            self._close_quote(phrase.gap.start)
        self._give_up()
        names = self.subjects.of(gap)
        under = phrase.span.of(self.text).startswith("以")
        if names:
            self._speak_of(
                names,
                phrase.gap.start + max(gap.rfind("）") + 1 if "被告人" in gap.rpartition("）")[2] else 0, 0),
            )
            self._restating = False
        elif (
            names is None
            and not under
            and not (self._same_item and self._speaking and len(gap) > 6 and "人" not in gap)
        ):
            self._speaking = []
        elif not self._speaking and not under and len(set(self.roll.names)) == 1:
            self._speak_of(list(self.roll.names[:1]), phrase.gap.start)
        self._awaited, self._targets = phrase, []
        self._shared = phrase if under or len(self._speaking) > 1 else None
        self._same_item = True

    def _leaves_quote(self, quote: Quote, phrase: Phrase) -> bool:
        """Whether a charge is this verdict's own again, though no stop has ended the quote."""
        if phrase.in_quotation:
            return False
        lead = self.text[max(phrase.gap.start - 1, quote.start) : phrase.gap.end]
        named = re.search(r"[，；）](?:现|对)?(?:原审)?(?:被告人|上诉人|被告单位)[^，；即]{1,40}$", lead)
        if not named or re.search("即[，：]?$", lead[: named.start() + 1]):
            return False
        if quote.revokes:
            return bool(
                re.search("缓刑|假释", self.text[max(quote.start, phrase.gap.end - 400) : phrase.gap.end])
            )
        return named[0][0] == "；" or bool(quote.counts)

    def _term(self, phrase: Phrase) -> None:
        term = term_in(phrase.span.of(self.text), self.locate(*phrase.span))
        if self._quote:
            self._quoted_count(self._quote, phrase).term = term
        elif self._restating and any(c.term == term for draft in self._speaking for c in draft.counts):
            self._awaited, self._targets = None, []
        elif self._new_counts(phrase):
            for target in self._targets:
                target.term = term
        elif not (self._awaited and self._awaited.says is Says.SUM) and not self._adds_to_the_last(
            phrase, term
        ):
            self._doubt(Span(phrase.gap.start, phrase.span.end))

    def _adds_to_the_last(self, phrase: Phrase, term: Term | None) -> bool:
        """A term with no charge of its own: one said again, put after its fine, or served beside the total."""
        if not (self._targets and term):
            return False
        last, chained = self._targets[0], _ORDERS.fullmatch(phrase.gap.of(self.text).replace("并", ""))
        if chained and last.term == Term(Penalty.SUPPLEMENTARY):
            for target in self._targets:
                target.term = term
        elif (
            chained
            and last.term
            and not last.written
            and term.penalty in (Penalty.SURVEILLANCE, Penalty.DETENTION)
            and term.penalty is not last.term.penalty
        ):
            last.then_served, last.end = term, phrase.span.end
        else:
            return term == last.term and "判处" not in phrase.gap.of(self.text)
        return True

    def _new_counts(self, phrase: Phrase) -> bool:
        """Opens the count that this penalty begins, for each defendant being sentenced."""
        awaited, gap = self._awaited, phrase.words
        if awaited and awaited.says is Says.SUM:
            return False
        if awaited and awaited.says is Says.COMBINED:
            if doubts.speaks_of_a_penalty(gap) or len(gap) > 12 or not self._speaking:
                return False
            self._targets = [Count("", awaited.span.start, phrase.span.end) for _ in self._speaking]
            for draft, total in zip(self._speaking, self._targets, strict=True):
                draft.total = total
        else:
            charges = self._charges_for(phrase, gap)
            if not (charges and self._speaking):
                return False
            start = awaited.span.start if awaited else phrase.gap.start
            self._targets = [self._count(draft, charges, start, phrase.span.end) for draft in self._speaking]
        self._awaited = None
        self._extend(phrase)
        return True

    def _charges_for(self, phrase: Phrase, gap: str) -> list[str]:
        """The charge that a penalty is for, and the defendant where the name comes between the two."""
        awaited = self._awaited
        if awaited and _ORDERS.fullmatch(gap) or (awaited and phrase.says is not Says.TERM):
            return charge_names(awaited.detail.of(self.text))
        if (
            not awaited
            and self._same_item
            and (own := _CHARGE_ALONE.fullmatch(gap))
            and official_name(own[1])
        ):
            return [own[1]]
        if not awaited and (bare := _CHARGE_WITHOUT_VERB.fullmatch(gap)):
            name, rest = self.roll.split(re.sub(f"{ORDERS}$", "", bare["rest"]))
            if name and (rest := rest.lstrip("因反范饭")).endswith("罪") and official_name(rest):
                self._speak_of([self.roll.aliases.get(name, name)], phrase.gap.start)
                return [rest]
        names = self.subjects.of(re.sub(f"(?:{ORDERS})$", "", gap))
        if not names:
            return []
        if charge := awaited or self._shared:
            if names != [draft.name for draft in self._speaking] or not awaited:
                self._speak_of(names, awaited.span.start if awaited else phrase.gap.start)
            return charge_names(charge.detail.of(self.text))
        if len(names) == 1 and names[0] in self.roll.convicted_of:
            self._speak_of(names, phrase.gap.start)
            return [self.roll.convicted_of[names[0]]]
        return []

    @staticmethod
    def _count(draft: Draft, charges: list[str], start: int, end: int) -> Count:
        draft.counts += [Count(written, start, end) for written in charges]
        if len(charges) > 1:  # one penalty for several charges says nothing of each
            draft.total = Count("", start, end)
            return draft.total
        return draft.counts[-1]

    def _quoted_count(self, quote: Quote, phrase: Phrase) -> Count:
        if self._awaited:
            count = Count("", self._awaited.span.start, phrase.span.end)
            quote.total = count if self._awaited.says is Says.COMBINED else quote.total
        else:
            count = quote.add(self.text, phrase.gap.start, *phrase.span)
        self._awaited, self._targets = None, [count]
        return count

    def _probation(self, phrase: Phrase) -> None:
        if self._quote:
            return
        length = duration_in(phrase.span.of(self.text).rpartition("期")[2], self.locate(*phrase.span))
        self._check_gap(phrase)
        targets = self._targets_for(phrase)
        if not (targets and length) or any(target.probation not in (None, length) for target in targets):
            self._doubt(Span(phrase.gap.start, phrase.span.end))
            return
        for target in targets:
            target.probation = target.probation or length
        self._extend(phrase)

    def _supplement(self, phrase: Phrase) -> None:
        gap = phrase.words
        if self._quote:
            if not self._targets and not self._awaited:
                self._quoted_count(self._quote, phrase)
            targets = self._targets
        elif self._awaited and self._awaited.says is Says.SUM or self._restating:
            return
        elif self._awaited:
            unit = any(draft.name in self.subjects.units for draft in self._speaking)
            if (_ALONE.fullmatch(gap) or (unit and len(gap) < 5)) and self._new_counts(phrase):
                for target in self._targets:
                    target.term = Term(Penalty.SUPPLEMENTARY, span=self.locate(*phrase.span))
            else:
                self._give_up(phrase.gap.end)
            targets = self._targets
        else:
            self._check_gap(phrase)
            if _PAYMENT.search(gap[-10:]):
                return
            targets = self._targets_for(phrase)
            if not targets and _ADDED.search(gap):
                self._doubt(Span(phrase.gap.start, phrase.span.end))
        for target in targets:
            if not self._add_supplement(target, phrase) and _ADDED.search(gap) and not self._quote:
                self._doubt(Span(phrase.gap.start, phrase.span.end))

    def _add_supplement(self, target: Count, phrase: Phrase) -> bool:
        """False if it is unreadable, or contradicts one that the count already has."""
        had, words = target.supplements, phrase.span.of(self.text)
        if phrase.says is Says.FINE:
            fine = parse_number(phrase.detail.of(self.text))
            if fine is None or had.fine not in (None, fine):
                return False
            target.supplements = replace(had, fine=fine)
        elif phrase.says is Says.CONFISCATION:
            target.supplements = replace(had, confiscation=True)
        elif phrase.says is Says.RIGHTS and "终" in words:
            target.supplements = replace(had, rights_lost_for_life=True)
        elif phrase.says is Says.RIGHTS:
            length = duration_in(words, self.locate(*phrase.span))
            if length is None or had.rights_lost not in (None, length):
                return False
            target.supplements = replace(had, rights_lost=had.rights_lost or length)
        if target.supplements != had:
            target.end = phrase.span.end
            self._extend(phrase)
        return True

    def _targets_for(self, phrase: Phrase) -> list[Count]:
        """Those just sentenced, unless the words name someone: 对被告人甲宣告缓刑二年."""
        named = self.roll.mentioned(phrase.words)
        if not named:
            return self._targets
        drafts = {draft.name: draft for draft in self.drafts if draft.name in named}
        return [served for draft in drafts.values() if (served := draft.served)]

    def _acquit(self, phrase: Phrase) -> None:
        names = self.subjects.of(re.sub("，?(?:依法)?宣告$", "", phrase.gap.of(self.text)))
        if names:
            self.acquitted += names
            self._speaking, self._targets = [], []
        else:
            self.unread.append(Span(phrase.gap.start, phrase.span.end))

    def _speak_of(self, names: list[str], start: int) -> None:
        self._speaking = [Draft(name, start, start) for name in dict.fromkeys(names)]
        self.drafts += self._speaking
        self._same_item = True

    def _extend(self, phrase: Phrase) -> None:
        if not self._quote:
            for draft in self._speaking:
                draft.end = phrase.span.end

    def _give_up(self, end: int | None = None) -> None:
        """A charge or 决定执行 was followed by no penalty that could be read."""
        awaited, self._awaited = self._awaited, None
        if not awaited or awaited.says is Says.SUM or self._quote:
            return
        span = Span(awaited.span.start, end or _clause_end(self.text, awaited.span.end))
        if awaited.says is Says.CHARGE and self._speaking:
            charges = charge_names(awaited.detail.of(self.text))
            self._targets = [self._count(draft, charges, *span) for draft in self._speaking]
            for draft in self._speaking:
                draft.end = span.end
        elif awaited.says is Says.CHARGE or "决定" in awaited.span.of(self.text):
            self._targets = [Count("", *span) for _ in self._speaking]
            for draft, total in zip(self._speaking, self._targets, strict=True):
                draft.total = total
            self._doubt(span)

    def _check_gap(self, phrase: Phrase) -> None:
        gap = phrase.words
        if phrase.says in (Says.FINE, Says.CONFISCATION, Says.RIGHTS, Says.EXPULSION, Says.PROBATION):
            gap = re.sub("(?:[并单]?判?处|缓刑，?)以?(?:人民币|附加刑?)?$", "", gap)
        if not self._quote and doubts.speaks_of_a_penalty(gap):
            self._doubt(phrase.gap)

    def _doubt(self, span: Span) -> None:
        """Words that were not understood: in the sentence being read, unless they name someone else."""
        words = span.of(self.text)
        span = Span(span.end - len(words.lstrip("，、）")), span.end)
        named = self.roll.mentioned(words)
        drafts = [d for d in self._speaking if d.name in named or not (named or "被告人" in words)]
        for draft in drafts:
            draft.unread.append(span)
        if not drafts:
            self.unread.append(span)


def _clause_end(text: str, start: int) -> int:
    stop = re.compile("[。；（]").search(text, start, start + 60)
    return stop.start() if stop else min(start + 60, len(text))
