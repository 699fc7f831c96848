"""Picks the clauses that tell what happened: nothing about a penalty, a conclusion or the procedure."""

from collections.abc import Iterator
from functools import lru_cache

from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_SENTENCE = lazy(r"[^。！？]+")
_CLAUSE = lazy(r"[^，；：（）]+")
_LEAD_IN = lazy(
    r"(?:.*(?:检察院|检察分院|公诉机关|起诉书|自诉人).*?指控称?|.{0,8}?(?:查明|[另又]查明?|[原一]审(?:判决|法院)?认定))(?:的?事实如下)?"
)
_PENALTY = (
    r"徒刑|拘役|管制(?![刀器的类])|缓刑|死刑|罚金|[量判处获主实]刑|刑[期罚]|判处|处罚|惩处|[求加减免]刑|监禁|收监|从[轻重宽严]|减轻|建议|提请|诉请"
    r"|[年月][以左][上下内右]|个月(?:$|至|到)|幅度|量刑|政治权利|没收|并处|单处|宣告|具结"
)
_CONCLUSION = (
    r"[额量](?:属于?|已?达到?|均)?(?:特别|较)?巨?大|情节|特别(?:严重|巨大|重大|恶劣)|(?:后果|罪行)(?:极其)?严重|严重后果|重大损失|构成.*罪|×罪|构成×|触犯|刑法|刑律|刑事责任"
    r"|第[一二三四五六七八九十百零\d]+[条款]|规定|依法$|应当?[以予]|罪名|犯.*罪$|清楚|确[实凿]|充分"
)
_PROCEDURE = (
    r"公诉|检察|法院|本院|法庭|庭审|开庭|审理|当庭|异议|采纳|审判|陪审|书记员|附带民事|户籍|籍贯|出生|律师"
    r"|上诉(?!人)|抗诉|撤诉|原判|宣判|裁定|[一二再]审(?!被告)|不服$"
    r"|^(?:综上(?:所述)?|据此|为此|因此|同时|此外|另外?|其中|鉴于.*|根据.*|结合.*|考虑.*|[案事]发后|[到归]案后|男|女|农民|无业)$"
)
# These reach the estimate as values that can only move it one way, so their words must not reach it too.
_CIRCUMSTANCE = (
    r"自首|投案|如实|坦白|供认|交[代待]|认罪|悔[罪过]|[到归]案|累犯|再犯|前科|刑满|被释放|释放后|释放$|假释|曾因|执行完毕|[初偶]犯|立功|[主从]犯"
    r"|赔偿|谅解|和解|退[赃赔缴]"
)
_LEFT_OUT = lazy("|".join([_PENALTY, _CONCLUSION, _PROCEDURE, _CIRCUMSTANCE]))
_ARGUMENT = lazy(r"辩[称解护]|(?:公诉机关|公诉人|检察院|本院|据此|^并?)认为|诉称|上诉理由")
_EVIDENCE = lazy(r"(?:上述|以上|前述|上列).{0,6}(?:事实|指控)|证据|证言|证实|笔录|书证|陈述|(?<!如实)供述")


def story_clauses(masked: str) -> Iterator[Span]:
    """A sentence counts up to where it turns to argument or evidence."""
    for sentence in _SENTENCE.finditer(masked):
        for clause in _CLAUSE.finditer(masked, *sentence.span()):
            skipped = _before_the_story(clause[0])
            if skipped is None:
                break
            if skipped < len(clause[0]):
                yield Span(clause.start() + skipped, clause.end())


@lru_cache(maxsize=4096)  # once masked, many clauses are stock phrases
def _before_the_story(clause: str) -> int | None:
    """How many characters to leave out; None for the rest of the sentence too."""
    if _ARGUMENT.search(clause) or (_EVIDENCE.search(clause) and not _LEFT_OUT.search(clause)):
        return None
    lead_in = _LEAD_IN.match(clause[:200])
    start = lead_in.end() if lead_in else 0
    return len(clause) if _LEFT_OUT.search(clause[start:]) else start
