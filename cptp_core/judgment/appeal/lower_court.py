"""The judgment under appeal, as the appeal court recounts it."""

import re
from collections import deque
from collections.abc import Iterator

from cptp_core.judgment.terms import TERM
from cptp_core.judgment.verdict import Roll, Verdict, read_verdict
from cptp_core.judgment.verdict.phrases import ITEM
from cptp_core.text.clean import Cleaned
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_SENTENCE = lazy(r"[^。]{1,3000}。?[”）]*")
_PENALTY = lazy(
    rf"[判处][^。]{{0,30}}?(?:{TERM}|罚金)|罪，?(?:免[予于除]|单处|{TERM})|被告人[^，。]{{2,12}}(?:无罪|不负刑事责任)"
)
_BEGINS = lazy(
    r"撤销|(?:被告人|被告单位|上诉人)[^，。；：]{2,40}?(?:犯(?!罪)|构成|无罪|不负)|(?<=[对定以：、])[^，。；：、对定以]{2,4}犯(?!罪)"
    r"|以(?![被原上])[^，。；]{2,30}罪，?(?:对|依法|分别|判处)|判处(?:原审)?被告人"
)
_ANNOUNCED = lazy(r"规定|[十一二三四五六七八九）][条款项]|判决|判定|据此|依法|遂")
_BY_THE_COURT = lazy(r"原[判审]|一审|法院|综上")
_ANOTHER_CASE = lazy(
    r"曾因?|因犯|被[^告，。害]{0,30}判处|证[实明]|前科|另查|建议|请求|要求|同案|另案|上诉[称提理]|辩[护称解]|抗诉"
)
_CONTINUES = lazy(
    rf"(?:{ITEM})|（|即|刑期|判决执行|缓刑|罚金|犯|决定|[数两二]罪|合并|总和|[与连]|撤销|并处|以[^，。]{{2,20}}罪|判处|认定被告人"
    r"|(?:原审)?被告(?:人|单位)[^，。]{2,30}(?:犯|无罪|退|赔|所得)|责令|[继追没扣随对将]"
)
_MOVES_ON = lazy(r"宣判|上诉|抗诉|不服|辩[护称解]|经[^，。]{0,8}审理|本院(?![（于])|二审")
_MOST_TRIED = 8  # a case that was remanded or retried recounts several


def lower_verdict(cleaned: Cleaned, before: Span, roll: Roll) -> tuple[Span | None, Verdict]:
    """Of the verdicts recounted, the last of those that sentence the most of this case's defendants."""
    best: tuple[int, Span | None, Verdict] = 0, None, Verdict()
    for span in deque(_recounted(cleaned.text, before), _MOST_TRIED):
        verdict = read_verdict(cleaned, span, roll)
        named = {*verdict.acquitted, *(s.defendant for s in (*verdict.sentences, *verdict.units))}
        cited = not roll.names or _cites_the_law(cleaned.text, span)
        score = 4 * len(named & set(roll.names)) + cited * (2 if named else bool(verdict.unread))
        if score and score >= best[0]:
            best = score, span, verdict
    return best[1:]


def _cites_the_law(text: str, verdict: Span) -> bool:
    return bool(re.search("规定|判决", text[max(verdict.start - 24, 0) : verdict.start]))


def _recounted(text: str, before: Span) -> Iterator[Span]:
    sentences = [Span(*sentence.span()) for sentence in _SENTENCE.finditer(text, *before)]
    covered = 0
    for index, sentence in enumerate(sentences):
        start = _start(text, sentence) if sentence.start >= covered else None
        if start is not None:
            covered = sentence.end
            for following in (sentences[i] for i in range(index + 1, len(sentences))):
                words = following.of(text)
                if _MOVES_ON.search(words, 0, 60) or not _CONTINUES.match(words):
                    break
                covered = following.end
            yield Span(start, covered)


def _start(text: str, sentence: Span) -> int | None:
    """Where a verdict begins in a sentence that recounts one."""
    penalty = _PENALTY.search(text, *sentence)
    if not penalty:
        return None
    since = max(sentence.start, penalty.start() - 200)
    ruled = max(
        text.rfind(words, since, penalty.start() + 4)
        for words in ("一案", "规定，", "判决，", "判决如下", "判决：")
    )
    begins = _BEGINS.search(text, max(ruled, since), min(penalty.end() + 1, sentence.end))
    if not begins:
        return None
    lead = text[max(sentence.start, begins.start() - 60) : begins.start()]
    told = text[begins.start() : penalty.start() + 2] if begins[0] != "撤销" else ""
    if _ANOTHER_CASE.search(lead[-12:] + told):
        return None
    announced = _ANNOUNCED.search(text, max(begins.start() - 24, 0), begins.start()) and not re.search(
        "证[实明]", lead
    )
    by_the_court = _BY_THE_COURT.search(lead) and not _ANOTHER_CASE.search(lead)
    return begins.start() if announced or by_the_court else None
