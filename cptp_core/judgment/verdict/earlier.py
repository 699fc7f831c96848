"""An earlier judgment as a verdict quotes it, to revoke a probation or to merge its sentence in."""

import re

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.terms import DURATION, NUMERAL, Penalty, Term, term_in
from cptp_core.judgment.verdict.drafts import Count, Draft, Locate, charge_names
from cptp_core.judgment.verdict.phrases import SUPPLEMENTS, Phrase, Says
from cptp_core.text.patterns import lazy

_REVOKES = lazy(r"缓刑|假释")
_SAYS_WHAT = lazy(
    r"部[分份]|的(?:宣告|适用)?缓刑|缓刑[^，。；]{0,8}的(?:判决|执行|宣告|决定)|假释|缓刑[，。；]|缓刑$"
)
_STILL_REVOKING = lazy(r"[^。；]{0,60}(?:部[分份]|的缓刑)")
_COMBINED_AGAIN = lazy(r"[^。]{0,80}?[，；][^，。；]{0,8}决定")
_NEW_SUBJECT = lazy(r"(?<!即)[，；）](?:现|对)?(?:原审)?(?:被告人|上诉人|被告单位)[^，；即]{1,40}$")
_REMAINING = lazy(r"[余残]刑|剩余|余下|(?:未|没有)被?(?:执行|服)")
_NOT_YET_SERVED = lazy(r"中?尚?未执行")
_SERVED = lazy(r"已(?:经|被)?(?:执行|服|羁押)[^，。；]{0,4}$")
_BARE_TERM = lazy(  # 余刑一年五个月, with no word for its kind
    rf"(?<!折抵)(?<!总和)(?<!已执行)(?<!已执行的)(?:刑罚|刑期|余刑|原判)[为：]?({DURATION})(?![{NUMERAL}])"
)
_REACH = 400


class Quote:
    """Takes the phrases from 撤销 or 与前罪 until this verdict speaks for itself again."""

    def __init__(self, text: str, opening: Phrase, speaker: Draft | None) -> None:
        self._text = text
        self.start = self.end = opening.span.start
        self.revokes = opening.says is Says.REVOKED
        self.speaker = speaker  # whose sentence was being read in the same item
        self._counts: list[Count] = []
        self._total: Count | None = None
        self._last: Count | None = None
        self._awaited: Phrase | None = None

    @property
    def revoked(self) -> str:
        """缓刑, 假释, or nothing."""
        words = self._text[self.start : self.end]
        return next((what for what in ("假释", "缓刑") if self.revokes and what in words), "")

    @property
    def carried(self) -> list[Count]:
        """Each charge where the quote gives their terms, and otherwise their combined sentence."""
        return (
            [self._total] if self._total and not any(c.is_principal for c in self._counts) else self._counts
        )

    def ends_before(self, phrase: Phrase, awaits_total: bool) -> bool:
        """`awaits_total`: whether a defendant has a new charge that is yet to be combined."""
        if phrase.in_quotation:
            return False
        at = phrase.span.start
        recent = max(self.start, at - _REACH)
        match phrase.says:
            case Says.STOP if phrase.text == "；":
                return self.revokes and bool(_SAYS_WHAT.search(self._text, recent, at))
            case Says.STOP | Says.ITEM:
                return not (
                    phrase.lead.endswith(("即", "：")) or self._text.startswith("即", phrase.span.end)
                )
            case Says.SUM | Says.COMBINED:
                return awaits_total and not self._combines_the_earlier(phrase)
            case Says.CHARGE:
                named = _NEW_SUBJECT.search(self._text, max(phrase.gap.start - 1, recent), at)
                if self.revokes:
                    return bool(named and _REVOKES.search(self._text, recent, at))
                return bool(named and (named[0][0] == "；" or self._counts))
        return phrase.says is Says.PRESENT

    def _combines_the_earlier(self, phrase: Phrase) -> bool:
        start, end = phrase.span
        return bool(
            (self.revokes and _STILL_REVOKING.match(self._text, end))
            or self._text.startswith("判决定", start - 1)
            or ("决定" in phrase.text and _COMBINED_AGAIN.match(self._text, end))
        )

    def read(self, phrase: Phrase, locate: Locate) -> None:
        self.end = phrase.span.end
        self.revokes |= phrase.says is Says.REVOKED
        if phrase.says in (Says.CHARGE, Says.SUM, Says.COMBINED):
            self._awaited = phrase
        elif phrase.says is Says.TERM and not _SERVED.search(phrase.lead[-12:]):
            self._open(phrase).term = term_in(phrase.text, locate(*phrase.span))
        elif phrase.says in SUPPLEMENTS:
            count = self._last
            if not count or self._awaited:  # only this is left of it, unless a term was given in other words
                count = self._open(phrase)
                count.term = None if re.search(DURATION, phrase.words[-20:]) else Term(Penalty.SUPPLEMENTARY)
            count.add(phrase, locate)

    def close(self, end: int, locate: Locate) -> None:
        self.end = end
        bare = _BARE_TERM.search(self._text, self.start, end)
        if bare and not any(count.term and count.is_principal for count in self._counts):
            count = self._counts[-1] if self._counts else Count("", *bare.span())
            count.term = term_in(bare[1], locate(*bare.span(1)))
            count.remaining = bool(_REMAINING.search(self._text, self.start, bare.end()))
            self._counts[-1:] = [count]

    def _open(self, phrase: Phrase) -> Count:
        awaited, (start, end) = self._awaited, phrase.span
        since = max(self._last.end if self._last else self.start, start - 60)
        count = Count("", awaited.span.start if awaited else max(since, phrase.gap.start), end)
        if awaited and awaited.says is Says.COMBINED:
            self._total = count
        elif not awaited or awaited.says is Says.CHARGE:
            count.written = (
                "、".join(charge_names(awaited.detail)) if awaited else _charge_in(phrase.lead[-30:])
            )
            count.remaining = bool(
                _REMAINING.search(self._text, since, start) or _NOT_YET_SERVED.match(self._text, end)
            )
            self._counts.append(count)
        self._awaited, self._last = None, count
        return count


def _charge_in(words: str) -> str:
    """A charge named without 犯 and 判处 around it: 与前罪盗窃罪的有期徒刑一年."""
    end = words.rfind("罪") + 1
    names = (words[start:end] for start in range(max(end - 20, 0), end - 2))
    return next((name for name in names if name[0] not in "犯因原前与的罪、，" and official_name(name)), "")
