"""When the offences were committed, from the dates with which the facts tell them."""

import re
from datetime import date

from cptp_core.text.dates import DateMention, find_dates
from cptp_core.text.span import Span

_SENTENCE = re.compile(r"[^。；]{1,600}")
_CLAUSE_END = re.compile(r"[，：]")
_PROOF = re.compile(
    r"证[实明言]|笔录|陈述|供述[：，证]|(?:上述|以上)[^，]{0,6}事实|证据|(?<![自忘])我(?![国省市县区院局])"
)
_AFTERMATH = re.compile(
    r"抓获|投案|[到归]案|自首|传唤|拘留|逮捕|取保|羁押|立案|鉴定|认定|检[验测]|赔偿|谅解|协议|退[缴赃还赔出回]|[发归返]还|扣押|报[案警]"
    r"|判[处决]|释放|出生|生于|死亡|抢救|[出住]院|起诉|案发后|事故发生后|另查|调解|处罚|戒毒|追逃|留置|交代|审理|任命|成立|注册"
)
_IN_OFFICE = re.compile(r"[^，]{0,24}[任聘]")
_DEED = re.compile(r"利用|收受|非法|挪用|侵吞|骗|多次")
_TIME_OF_DAY = re.compile(r"[^，]{0,6}?(?:\d时|\d点|凌晨|[上中下]午|晚|夜)")
_UNTIL = re.compile(r"[^，]{0,6}?[至到]")


def offence_dates(text: str, facts: Span) -> tuple[date, date] | tuple[None, None]:
    """The first and last day on which the offences can have been committed."""
    mentions = iter(find_dates(text, *facts))
    mention = next(mentions, None)
    told: list[DateMention] = []
    fallback: list[DateMention] = []
    for sentence in _SENTENCE.finditer(text, *facts):
        dates = []
        while mention and mention.span.start < sentence.end():
            dates.append(mention)
            mention = next(mentions, None)
        if not dates:
            continue
        if told and _PROOF.search(sentence[0]):
            continue
        own = [d for d in dates if _dates_a_deed(text, d, Span(*sentence.span()))]
        told += own
        if not fallback and not re.search("判处|释放|出生|生于", sentence[0]):
            fallback = dates[:1]
    told = told or fallback
    if not told:
        return None, None
    return min(d.first for d in told), max(d.last for d in told)


def _dates_a_deed(text: str, mention: DateMention, sentence: Span) -> bool:
    before, after = text[sentence.start : mention.span.start], text[mention.span.end : sentence.end]
    if _AFTERMATH.search(before[-60:]) or before.count("（") > before.count("）"):
        return False
    if _IN_OFFICE.match(after) and not _DEED.search(after):
        return False
    clauses = _CLAUSE_END.split(after, 3)
    told = clauses[0] if len(clauses[0]) > 12 or len(clauses) == 1 else clauses[0] + clauses[1]
    if _AFTERMATH.search(told):
        return False
    # Without an hour or a period, a date may begin any later step of the case.
    return bool(_TIME_OF_DAY.match(after) or _UNTIL.match(after)) or not _AFTERMATH.search(after[:60])
