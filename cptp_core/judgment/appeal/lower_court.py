"""The judgment under appeal, as the appeal court recounts it."""

import re

from cptp_core.judgment.terms import TERM
from cptp_core.judgment.verdict.phrases import ITEM
from cptp_core.text.span import Span

_SENTENCE = re.compile(r"[^。]{1,3000}。?[”）]*")
_SENTENCES_SOMEONE = re.compile(
    rf"判处[^。]{{0,24}}?(?:{TERM}|罚金)|罪，?(?:免[予于除]|单处|{TERM})|(?:宣告|被告人)[^，。]{{0,12}}无罪"
)
_ON_THE_LAW = re.compile(r"(?:规定|条|款|项|解释》)，?(?=[^。《]{0,24}?(?:判决|判处|认定|以|对|被告人))")
_COURT_DECIDES = re.compile(
    r"(?:据此|依法|遂|为此|综上|故|法院|原[判审]|一审|判决书?)[，：]?(?:[作做]出)?(?:如下)?(?=判决|判处|认定|以[^，。]{2,30}罪|[对以]?(?:原审)?被告人)"
)
_ANNOUNCES = re.compile(r"(?:[作做]出)?(?:如下)?(?:判决|认定)(?:如下)?[：，]?")
_ANOTHER_CASE = re.compile(r"曾因?|因犯|被[^告，。害]{0,30}判处|证[实明]|前科|另查|建议|请求|要求|同案|另案")
_CONTINUES = re.compile(
    rf"(?:{ITEM})|（|刑期|即自|判决执行|缓刑|罚金|犯|决定|[数两二]罪|合并|总和|[与连]|撤销|并处|以[^，。]{{2,20}}罪|判处|认定被告人"
    r"|(?:原审)?被告(?:人|单位)[^，。]{2,30}(?:犯|无罪|退|赔|所得)|责令|[继追没扣随]|[对将]"
)
_MOVES_ON = re.compile(r"宣判|上诉|抗诉|不服|辩[护称解]|经[^，。]{0,8}审理|本院(?![（于])|二审")


def lower_verdict(text: str, before: Span) -> Span | None:
    """The last verdict recounted before this court's reasons, by preference one that follows the law cited."""
    best: tuple[int, Span] | None = None
    sentences = [Span(*s.span()) for s in _SENTENCE.finditer(text, *before)]
    covered = 0
    for index, sentence in enumerate(sentences):
        words = sentence.of(text)
        sentencing = _SENTENCES_SOMEONE.search(words) if sentence.start >= covered else None
        if not sentencing:
            continue
        lead = words[: sentencing.start() + 2]
        opening = _opening(lead, text[max(sentence.start - 12, 0) : sentence.start])
        if opening is None:
            continue
        strength, at = opening
        announced = _ANNOUNCES.match(words, at)
        covered = _end(text, sentences[index : index + 400])
        if best is None or strength >= best[0]:
            best = strength, Span(sentence.start + (announced.end() if announced else at), covered)
    return best[1] if best else None


def _opening(lead: str, before: str) -> tuple[int, int] | None:
    """How surely a verdict starts in these words, and where."""
    for strength, pattern in ((2, _ON_THE_LAW), (1, _COURT_DECIDES)):
        marks = [mark for mark in pattern.finditer(lead) if len(lead) - mark.end() < 300]
        if marks:
            mark = marks[-1] if strength == 2 and "撤销" not in lead else marks[0]
            mark = next((m for m in reversed(marks) if m.end() <= lead.find("撤销")), mark)
            told = lead[mark.end() :].partition("撤销")[0] if strength == 2 else lead.partition("撤销")[0]
            if not _ANOTHER_CASE.search(told) and not (
                strength == 1 and re.search("上诉[称提理]|辩[护称解]|抗诉", told)
            ):
                return strength, mark.end()
    return (1, 0) if re.search("(?:判决|如下|规定)[：。，]*$", before) else None


def _end(text: str, sentences: list[Span]) -> int:
    end = sentences[0].end
    for sentence in sentences[1:]:
        words = sentence.of(text)
        if _MOVES_ON.search(words, 0, 40) or not _CONTINUES.match(words):
            break
        end = sentence.end
    return end
