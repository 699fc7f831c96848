"""The phrases of which a verdict is made. What lies between them is names, or words that give no penalty."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from cptp_core.judgment.terms import DURATION, NUMERAL, TERM
from cptp_core.text.numerals import NUMBER
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span


class Says(StrEnum):
    FORMULA = "formula"  # set words that look like a penalty: 羁押一日折抵刑期一日
    ITEM = "item"
    REVOKED = "revoked"
    PRESENT = "present"  # back from an earlier judgment to this one: 与新罪
    EARLIER = "earlier"
    SUM = "sum"  # 总和刑期
    COMBINED = "combined"  # 决定执行
    CHARGE = "charge"
    TERM = "term"
    LENGTH = "length"  # the next in a list: 分别判处有期徒刑一年、十个月
    PROBATION = "probation"
    FINE = "fine"
    CONFISCATION = "confiscation"
    RIGHTS = "rights"
    EXPULSION = "expulsion"
    ACQUITTED = "acquitted"
    STOP = "stop"


SUPPLEMENTS = frozenset({Says.FINE, Says.CONFISCATION, Says.RIGHTS, Says.EXPULSION})
TERMS = frozenset({Says.TERM, Says.LENGTH})
LENGTHS = TERMS | {Says.PROBATION, Says.RIGHTS}

FOR_EACH = lazy("分别|各|均")
_COUNT = "[一二三四五六七八九十]{1,3}"
ITEM = (
    rf"(?:(?<![^。；：）“”\"果即])(?:{_COUNT}[、，。：]|\d{{1,2}}(?:[、）]|\.(?!\d))|（(?:{_COUNT}|\d{{1,2}})）、?|[⑴-⒛①-⑳])"
    rf"|(?<=[年月日元身止，罚])(?:{_COUNT}|\d{{1,2}})[、.](?![第\d一二三四五六七八九十年个月]))"
)
"""The number of an item, also where only the end of a line came before it."""

ORDERS = (
    r"(?:依法|应当?|(?:从[轻重宽]|减轻)(?:处罚，)?|予以|各|均|分别|被|对其|现){0,4}"
    r"(?:判处|判决|改判|判|处以|处)"
)
"""判处, and the other ways to say it."""

RATE = r"[一二两12][日天]，?(?:折抵|抵折|折低|折|抵)(?:刑期|有期徒刑|拘役|管制){0,2}[一二两12][日天]"
_ALONE = r"(?:依法)?(?:单处|并处|单独|(?:判处|判|处以?)(?:罚[金款人]|剥夺|没收|驱逐|人民币)|罚金)"
_PENALTY = (
    rf"(?:(?:{ORDERS}){{0,2}}[其：，]?(?:依法)?{TERM}|{_ALONE}|(?:依法|各|均|分别|被){{0,3}}(?:判处|改判))"
)
_ENDS_A_CHARGE = "并罚|决定执行|判处|合并|一案|总和|徒刑|拘役|缓刑|罚金"
_CHARGE = rf"(?:(?!{_ENDS_A_CHARGE})[^。；：犯]|犯(?=罪)|(?<=[侵罪累主从再初])犯){{2,70}}?"
_JOINS = r"(?:[数两二三四]罪|合并|予以|实行|并罚|，){0,5}"
_PATTERNS = {
    Says.FORMULA: RATE,
    Says.ITEM: ITEM,
    Says.REVOKED: r"[撤撒][销消]",
    Says.PRESENT: (
        r"[与同和]?(?:本次|此次|这次|[本现新后漏]罪)(?=[^。；]{0,40}(?:刑|拘役|管制))|[与同]本案"
        r"|(?<![^，。；与同和其])[新现](?=犯)"
    ),
    Says.EARLIER: (
        r"前罪|前[犯科判因]|原[犯判罪]|原[因有]|曾[因犯]|(?<![^，。；])因(?=犯[^。；]{2,60}被[^。；]{0,30}判处)|合并(?=[^，。；]{0,30}法院)|连同|加上|[余残]刑|剩余刑期|(?:未|没有)被?(?:执行|服)"
        r"|(?<![^，。；）年月元])(?:[与同和加]|合?并[原前与因其])(?=[^。；]{0,90}?(?:判决|判处|所[犯判]|刑罚|徒刑|拘役|罪))"
    ),
    Says.SUM: (
        r"(?:总[和合计]|合计|合并|累计|共计)的?"
        r"(?:刑期|(?=为?(?:有期徒刑|拘役)[^。]{2,40}决定))|刑期总和"
    ),
    Says.COMBINED: (
        r"(?:决定|合并|并罚，?|实际|(?<=[，；])应当?(?=执行)|(?<=决定撤销缓刑)，)(?:合并|应当?|对其|对[^，。；]{2,16}?)?(?:执行|判处)(?!之日|以?前|完毕)"
        rf"(?P<total>{DURATION})?|(?:决定|并罚，?|合并为?)(?=有期|拘役|无期)"
    ),
    Says.CHARGE: (
        r"(?:(?<![累主从侵再])(?<!同案)(?<!(?<![前原])罪)犯(?!罪|[数两二三]罪)[有了]?|构成(?!犯罪|累犯|自首))"
        rf"(?P<written>{_CHARGE})(?=[，。、：；]{{0,2}}(?:{_PENALTY}|(?<=罪，){_JOINS}决定))"
        rf"|以(?![犯被原上下前及])(?P<under>{_CHARGE})(?<=[罪）])(?=，?(?:对[^，。；]{{2,20}}?)?(?:{ORDERS})(?<=判处|改判))"
    ),
    Says.TERM: TERM,
    Says.LENGTH: rf"(?<=[年月日])[、和]{DURATION}(?![内前{NUMERAL}])",
    Says.PROBATION: (
        rf"(?:缓[刑期行]|暂缓)(?:执行|，?(?:缓[刑行])?的?考验期限?|期限?)?[为：，]?(?P<suspended>{DURATION})(?:执行)?"
    ),
    Says.FINE: (
        r"(?:罚[金款]|(?<=[并判]处)罚)[计为：，]?(?:各|共计|合计)?(?:人民?币?元?)?[计为：]?[￥¥]?"
        rf"(?P<yuan>{NUMBER})(?:[元圆]|(?=[，。；（]|人民币|$))|(?<=[处币])(?P<yuan_first>{NUMBER})元(?:人民币)?的?罚金"
    ),
    Says.CONFISCATION: (
        rf"没收(?:被告人[^，。；]{{2,8}}个人)?(?:其|个人|全部|部分|的|所有){{0,4}}财产(?:(?:人民币)?{NUMBER}元)?"
    ),
    Says.RIGHTS: rf"剥夺其?政治?权[利力]?为?(?:终[身生]|{DURATION})",
    Says.EXPULSION: r"驱逐出境",
    Says.ACQUITTED: r"无罪|不负刑事责任",
    Says.STOP: r"。+|；",
}
_PHRASE = lazy("|".join(f"(?P<{says}>{pattern})" for says, pattern in _PATTERNS.items()))
_DETAILS = ("written", "under", "yuan", "yuan_first", "total", "suspended")
_NOTE = lazy(r"[（\[【](?:[^（）\[\]【】]|（[^（）]{0,60}）){1,500}+[）\]】]")
_NO_NOTE = lazy(r"[。；][^。；]{0,6}被告人[^。；]{1,20}犯[^。；]{2,30}判处")  # its bracket was left open
_QUOTATION = lazy(r"[“”\"][^“”\"]{1,3000}+[”\"]")


class Phrase(NamedTuple):
    says: Says
    text: str
    detail: str  # a charge's name, a fine's sum, or a length
    span: Span
    gap: Span  # since the phrase before
    lead: str  # the gap's words
    words: str  # the same without their bracketed notes
    in_note: bool
    in_quotation: bool


def phrases(text: str, blanked: str) -> Iterator[Phrase]:
    """They are sought in `blanked`, which lacks the names. The last is a stop, so no word is left over."""
    noted = _covered(text, (note for note in _NOTE.finditer(blanked) if not _NO_NOTE.search(note[0])))
    quoted = quotations(text)

    def phrase(says: Says, span: Span, detail: Span, gap: Span) -> Phrase:
        lead = gap.of(text)
        words = "".join(c for c, note in zip(lead, noted[gap.start : gap.end], strict=True) if not note)
        in_note = noted[span.start] and not (says is Says.ITEM and text[span.start] == "（")
        return Phrase(
            says,
            span.of(text),
            detail.of(text),
            span,
            gap,
            lead,
            words,
            bool(in_note),
            bool(quoted[span.start]),
        )

    at = 0
    for match in _PHRASE.finditer(blanked):
        detail = Span(*max(map(match.span, _DETAILS)))
        yield phrase(Says(match.lastgroup or ""), Span(*match.span()), detail, Span(at, match.start()))
        at = match.end()
    end = Span(len(text), len(text))
    yield phrase(Says.STOP, end, end, Span(at, len(text)))


def quotations(text: str) -> bytearray:
    """1 for each character between quotation marks."""
    return _covered(text, _QUOTATION.finditer(text))


def _covered(text: str, matches: Iterable[re.Match[str]]) -> bytearray:
    covered = bytearray(len(text) + 1)
    for match in matches:
        covered[match.start() : match.end()] = b"\1" * len(match[0])
    return covered
