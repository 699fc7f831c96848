"""Words that may change a sentence, but that no phrase accounts for. They are reported, never guessed at."""

from cptp_core.judgment.terms import DURATION, NUMERAL, term_in
from cptp_core.judgment.verdict.ledger import Ledger
from cptp_core.judgment.verdict.phrases import FOR_EACH, LENGTHS, SUPPLEMENTS, TERMS, Phrase, Says
from cptp_core.text.numerals import NUMBER
from cptp_core.text.patterns import lazy

_PENALTY_WORDS = lazy(
    r"(?<![所被])判处(?!的|没收|生效|[^，。；]{0,16}赔偿)|(?:徒刑|拘役|管制|死刑)(?!的?刑?期|刀|器|物|的?执行|从|自|内|考验|的被告|$(?<=死刑))"
    r"|(?<![在反])缓[刑期](?!的?考[验察]|的?期|执行的?[期之]|从|自|人员|的犯罪|的，|的被告|规定|条件)"
    r"|[并单]处(?!理|置|没收|的)|(?<![所判])处罚金(?![限于在自已应的])|剥夺政治权利(?!的?刑?期|从|自|的)"
    r"|免[予于除](?:刑|处)|决定执行|减[为去]|[改更]为[^，。；]{0,8}[年月]|(?<![案累主从侵再罪所])犯[^罪，。；]{2,20}罪(?=[，。；]|$)"
)
_LEADS_IN = lazy(r"(?:[并单]?判?处|缓刑，?)以?(?:人民币|附加刑?)?$")
_STRAY_LENGTH = lazy(rf"(?<![{NUMERAL}年月第后]){DURATION}(?![{NUMERAL}]|[之以]?[内前起]|止|至|期)")
_HARMLESS = lazy(r"禁止|羁押|拘留|折抵|扣除|监视|留置|生效|缴|付|赔|刑期[自从]|即自|（")
_CUT_SHORT = lazy(
    rf"[{NUMERAL}个月年半余多又×X*某？\ufffd]|[至到\-—~][{NUMERAL}]|以[上下]|左右|或|[^，。；（]{{1,3}}个月(?!内)|[.、，和]{DURATION}(?![内前])"
)
_MORE_SUMS = lazy(rf"[、和至到.]?(?:人民币)?{NUMBER}元|以[上下]")
_OPENS_A_NOTE = lazy(r"[（【](?:并处|宣告|附加)?$")
_ACCOUNTS = lazy(r"[原前已曾尚余扣折抵]|羁押|执行")


def speaks_of_a_penalty(gap: str, leads_in: bool = False) -> bool:
    """`leads_in`: a penalty follows, so the gap may end with 并处."""
    return bool(_PENALTY_WORDS.search(_LEADS_IN.sub("", gap) if leads_in else gap))


class Doubts:
    """Marks such words in the ledger."""

    def __init__(self, text: str, ledger: Ledger) -> None:
        self._text, self._ledger = text, ledger

    def check_gap(self, phrase: Phrase) -> None:
        leads_in = phrase.says is Says.PROBATION or phrase.says in SUPPLEMENTS
        for_the_list = leads_in and self._ledger.in_a_list and FOR_EACH.search(phrase.words)
        if for_the_list or speaks_of_a_penalty(phrase.words, leads_in):
            self._ledger.doubt(*phrase.gap)

    def check_figure(self, figure: Phrase | None, following: Phrase) -> None:
        """A figure is only as good as the words that follow it."""
        if figure and figure.says in LENGTHS:
            # 三年六 and 一年、六个月 are cut short. 五年年 is whole.
            if (gap := following.lead.removeprefix(figure.text[-1])) and _CUT_SHORT.match(gap):
                self.void(figure, following.gap.end)
            elif _has_stray_length(following.words):
                self._ledger.doubt(*following.gap)
        elif figure and figure.says is Says.FINE and following.lead and _MORE_SUMS.match(following.lead):
            self._ledger.doubt(figure.span.start, following.gap.end)

    def void(self, length: Phrase, end: int) -> None:
        for target in self._ledger.targets:
            target.term = None if length.says in TERMS else target.term
            target.probation = None if length.says is Says.PROBATION else target.probation
        self._ledger.doubt(length.span.start, end)

    def counts_in_a_note(self, phrase: Phrase) -> bool:
        """Brackets hold dates and payments. A penalty in them counts only where they open with it."""
        if _opens_a_note(phrase):
            return True
        self.check_gap(phrase)
        if self._is_odd_in_a_note(phrase):
            self._ledger.doubt(*phrase.span)
        return False

    def _is_odd_in_a_note(self, phrase: Phrase) -> bool:
        """A charge, a total or another term in brackets, unless they account for time already served."""
        if phrase.says is Says.TERM:
            terms = [target.term for target in self._ledger.targets]
            odd = term_in(phrase.text) not in terms and "死刑" not in phrase.text
        elif phrase.says is Says.CHARGE:
            odd = "被告人" in phrase.lead[-20:]
        else:
            odd = phrase.text.startswith("决定")
        return odd and not _ACCOUNTS.search(self._text, max(phrase.span.start - 30, 0), phrase.span.start)


def _has_stray_length(gap: str) -> bool:
    """A length just after a term, as in a mistyped 绶刑二年, that is no deadline or credit."""
    found = _STRAY_LENGTH.search(gap, 0, 40) if any(unit in gap for unit in "年月日天") else None
    return found is not None and not _HARMLESS.search(gap, 0, found.end() + 4)


def _opens_a_note(phrase: Phrase) -> bool:
    """（缓刑二年） and （并处罚金……） are penalties; （罚金……已缴纳） is not."""
    if phrase.says in (Says.FINE, Says.CONFISCATION):
        return phrase.lead.endswith("（并处")
    return phrase.says in (Says.PROBATION, Says.RIGHTS) and bool(_OPENS_A_NOTE.search(phrase.lead[-3:]))
