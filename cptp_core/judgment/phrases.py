"""The phrases of which a verdict is made. What lies between them is names, or words that give no penalty."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from cptp_core.judgment.terms import DURATION, NUMERAL, TERM
from cptp_core.text.dates import DATE
from cptp_core.text.numerals import NUMBER
from cptp_core.text.span import Span


class Says(StrEnum):
    FORMULA = "formula"  # set words that look like a penalty: 羁押一日折抵刑期一日
    DATES = "dates"
    CREDIT = "credit"
    ITEM = "item"
    REVOKED = "revoked"
    EARLIER = "earlier"
    COMBINED = "combined"
    CHARGE = "charge"
    TERM = "term"
    PROBATION = "probation"
    FINE = "fine"
    CONFISCATION = "confiscation"
    RIGHTS = "rights"
    ACQUITTED = "acquitted"
    STOP = "stop"


_ORDERS = r"(?:依法|应|从[轻重]|减轻|予以|各|均|分别|被|对其)*(?:判处|判决|改判|判|处以|处)"
_ALONE = r"(?:依法)?(?:[单并]处|(?:判处|判|处)(?:罚金|剥夺|没收|驱逐|人民币)|罚金)"
_PENALTY_FOLLOWS = (
    rf"[，。、：；]{{0,2}}(?:(?:{_ORDERS}){{0,2}}[：，]?(?:依法)?{TERM}|{_ALONE}|(?:依法|各|均|分别|被)*判处)"
)
_NAME = r"[^。；：犯]"
_CHARGE = rf"(?:{_NAME}|犯(?=罪[所活方分嫌]|[著商公少通])|(?<=侵)犯|犯罪(?=[，判])){{2,60}}?"
_PATTERNS = {
    Says.FORMULA: r"[一二两12]日，?(?:折抵|抵折|折低|折|抵)(?:刑期|有期徒刑|拘役|管制)*[一二两12]日",
    Says.DATES: rf"(?:[自从即]|刑期为?：?){DATE}(?:起|开始|始)?(?:计算)?，?(?:[至到]|-|—)(?:{DATE}|同年\d+月\d+日)",
    Says.CREDIT: rf"(?:羁押|拘留|折抵刑期|折抵|扣除|扣减)[的了共计]{{0,2}}{DURATION}",
    Says.ITEM: r"(?<![^。；：）])(?:[一二三四五六七八九十]{1,3}[、，。]|\d{1,2}[、.]|（[一二三四五六七八九十\d]{1,3}）)",
    Says.REVOKED: r"撤[销消]",
    Says.EARLIER: (
        r"前罪|前[犯科判]|原[犯判罪]|原[因有]|连同|加上|余刑|残刑|[尚还]?(?:未|没有)执行(?:完毕)?的|与(?=[^。；]{0,80}?(?:判决|判处|所犯|刑罚))"
    ),
    Says.COMBINED: r"(?:决定|合并|并罚，?)(?:合并|对其|对被告人[^，。；]{1,12}?)?(?:执行|判处)|决定(?=有期|拘役)|总和?刑期?|合[计并]刑期",
    Says.CHARGE: rf"(?:(?<![案累主从侵再])(?<!(?<![前原])罪)犯有?|构成)(?P<written>{_CHARGE})(?={_PENALTY_FOLLOWS})"
    rf"|以(?P<under>{_CHARGE})(?<=罪)(?=，?(?:依法|分别|各)*判处)",
    Says.TERM: TERM,
    Says.PROBATION: rf"(?:缓[刑期]|暂缓)(?:执行|考验期限?|期限?)?[为：，]?{DURATION}",
    Says.FINE: rf"罚金[计为：]?(?:人民币)?[计为：]?[￥¥]?(?P<sum>{NUMBER})(?:[元圆]|(?![{NUMERAL}年月日]))",
    Says.CONFISCATION: r"没收(?:其|个人|全部|部分|的|所有)*财产",
    Says.RIGHTS: rf"剥夺政治权[利力]为?(?:终[身生]|{DURATION})",
    Says.ACQUITTED: r"无罪|不负刑事责任",
    Says.STOP: r"[。；]",
}
_PHRASE = re.compile("|".join(f"(?P<{says}>{pattern})" for says, pattern in _PATTERNS.items()))


class Phrase(NamedTuple):
    says: Says
    span: Span
    match: re.Match[str]
    gap: Span  # the words since the phrase before


def phrases(text: str, verdict: Span) -> Iterator[Phrase]:
    """Ends with a stop, so that every word is in a phrase or in a gap."""
    at = verdict.start
    for match in _PHRASE.finditer(text, *verdict):
        yield Phrase(Says(match.lastgroup or ""), Span(*match.span()), match, Span(at, match.start()))
        at = match.end()
