"""Words that may change a sentence, but that no phrase accounts for. They are reported, never guessed at."""

import re

from cptp_core.judgment.terms import DURATION, NUMERAL

_PENALTY_WORDS = re.compile(
    r"(?<!所)判处(?!的|没收|生效)|(?:徒刑|拘役|管制|死刑)(?!的?刑?期|刀|器|物|的?执行|执行|从|自|内|考验)"
    r"|(?<![在反])缓[刑期](?!的?考[验察]|的?期|执行的?[期之]|从|自|人员|的犯罪|的，|规定|条件)"
    r"|[并单]处(?!理|置|没收|的)|(?<![所判])处罚金(?![限于在自已应]|的)|剥夺政治权利(?!的?刑?期|从|自|的)|免[予于除](?:刑|处)|决定执行"
    r"|(?<![案累主从侵再罪])犯[^罪，。；]{2,20}罪(?=[，。；]|$)"
)
_STRAY_LENGTH = re.compile(rf"(?<![{NUMERAL}年月第后]){DURATION}(?![{NUMERAL}]|[之以]?[内前起]|止|至|期)")
_HARMLESS = re.compile(r"禁止|羁押|拘留|折抵|扣除|监视|留置|生效|缴|付|赔|刑期[自从]|即自")
_CUT_SHORT = re.compile(
    rf"[{NUMERAL}个月年半余多又×X*某？]|[至到\-—~][{NUMERAL}]|以[上下]|左右|[.、，和]{DURATION}(?![内前])"
)


def speaks_of_a_penalty(gap: str) -> bool:
    return bool(_PENALTY_WORDS.search(gap))


def has_stray_length(gap: str) -> bool:
    """A length just after a term, as in a mistyped 缓行二年, that is no deadline or credit."""
    found = _STRAY_LENGTH.search(gap, 0, 40)
    return found is not None and not _HARMLESS.search(gap, 0, found.end() + 4)


def goes_on(gap: str) -> bool:
    """Whether the words after a length show that it was cut short: 三年六, 三至五年, 一年、六个月."""
    return bool(_CUT_SHORT.match(gap))
