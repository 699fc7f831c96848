"""Words that may change a sentence, but that no phrase accounts for. They are reported, never guessed at."""

from collections.abc import Sequence

from cptp_core.judgment.terms import DURATION, NUMERAL, Term, term_in
from cptp_core.judgment.verdict.phrases import Phrase, Says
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


def has_stray_length(gap: str) -> bool:
    """A length just after a term, as in a mistyped 绶刑二年, that is no deadline or credit."""
    found = _STRAY_LENGTH.search(gap, 0, 40)
    return found is not None and not _HARMLESS.search(gap, 0, found.end() + 4)


def goes_on(length: str, gap: str) -> bool:
    """Whether the words after a length show that it was cut short: 三年六, 一年、六个月. 五年年 is whole."""
    return bool(_CUT_SHORT.match(gap.removeprefix(length[-1])))


def has_more_sums(gap: str) -> bool:
    """Whether a fine goes on: 一万元、五千元, or 一万元至二万元."""
    return bool(_MORE_SUMS.match(gap))


def opens_a_note(phrase: Phrase) -> bool:
    """（缓刑二年） and （并处罚金……） are penalties; （罚金……已缴纳） is not."""
    if phrase.says in (Says.FINE, Says.CONFISCATION):
        return phrase.lead.endswith("（并处")
    return phrase.says in (Says.PROBATION, Says.RIGHTS) and bool(_OPENS_A_NOTE.search(phrase.lead[-3:]))


def is_odd_in_a_note(text: str, phrase: Phrase, terms: Sequence[Term | None]) -> bool:
    """A charge, a total or another term in brackets, unless they account for time already served."""
    if phrase.says is Says.TERM:
        odd = term_in(phrase.text) not in terms and "死刑" not in phrase.text
    else:
        odd = "被告人" in phrase.lead[-20:] if phrase.says is Says.CHARGE else phrase.text.startswith("决定")
    return odd and not _ACCOUNTS.search(text, max(phrase.span.start - 30, 0), phrase.span.start)
