"""When a term starts and ends, and the detention credited against it, from the notes after a sentence."""

import re
from dataclasses import replace
from itertools import pairwise

from cptp_core.judgment.model import Sentence
from cptp_core.judgment.terms import DURATION, NUMERAL, duration_in
from cptp_core.judgment.verdict.drafts import Draft
from cptp_core.judgment.verdict.phrases import RATE
from cptp_core.judgment.verdict.subjects import Roll
from cptp_core.text.dates import DateMention, find_dates
from cptp_core.text.patterns import lazy

_NAMED_TERM = lazy(r"(?:被告人|上诉人|[，；（即])([^，。；（]{2,16}?)的?刑期")
_UNTIL = lazy(r"(?:起|开始|始)?(?:计算|执行|算)?(?:，[^。；（]{0,40}，|，)?(?:[至到止]|[-—~]{1,2})")
_OF_THE_TERM = lazy(r"(?:即|刑期|徒刑|拘役|管制|期限)[为是：，即]{0,2}(?:[^，。；（]{0,14}?[自从由])?$")
_NOT_THE_TERM = lazy(r"考验|缓刑|禁止|剥夺")
_DETAINED = lazy(r"羁押|拘留|折抵|扣[除减]|留置")
_ENDS_ONLY = lazy(r"(?:刑期|即|执行)(?:[^，。；（]{0,12})[至到]$")
_RATE = lazy(RATE)
_CREDIT = lazy(
    rf"(?:(?:羁押|拘留|留置|折抵刑期|折抵|抵刑|扣除|扣减)(?:的?(?:期限|期间|时间|天数|刑期|日期))?[的了共计为，]{{0,3}}|[，日止]共计?)(?<![{NUMERAL}])({DURATION})(?![{NUMERAL}]|内)"
)


def notes_of(text: str, drafts: list[Draft], roll: Roll) -> dict[Draft, str]:
    """For each defendant, the words that can give the dates: those after the sentence, or under the name."""
    named: dict[str, str] = {}
    marks = [
        (mark.start(), names) for mark in _NAMED_TERM.finditer(text) if (names := roll.mentioned(mark[1]))
    ]
    for (start, names), (end, _) in pairwise([*marks, (len(text), [])]):
        named |= dict.fromkeys(names, text[start : min(end, start + 200)].partition("）")[0])
    limits = dict(pairwise(sorted({len(text), *(draft.start for draft in drafts)})))
    notes = {draft: text[draft.counts[0].start : max(limits[draft.start], draft.end)] for draft in drafts}
    for draft, words in notes.items():
        others = {name for mark in _NAMED_TERM.findall(words) for name in roll.mentioned(mark)} - {draft.name}
        if others or named.get(draft.name, "")[:30] not in words:
            notes[draft] = named.get(draft.name, "")
    return notes


def with_dates(sentence: Sentence, words: str) -> Sentence:
    words = _RATE.sub("。", words)
    dates = [found for found in find_dates(words) if found.is_exact]
    starts = ends = None
    detained = 0
    for first, last in zip([None, *dates], dates, strict=False):
        if first and _UNTIL.fullmatch(words, first.span.end, last.span.start):
            if _is_the_term(words, first, last):
                if starts and ends and ends < first.first:  # served in two stretches
                    detained += (ends - starts).days + 1
                starts, ends = first.first, last.first
            elif _DETAINED.search(words, max(first.span.start - 12, 0), last.span.end + 10):
                detained += max((last.first - first.first).days + 1, 0)
        elif _ENDS_ONLY.search(_lead(words, last)) and not _NOT_THE_TERM.search(_lead(words, last)):
            ends = last.first
    stated = {duration_in(credit[1]) for credit in _CREDIT.finditer(words)}
    days = sorted(length.months * 30 + length.days for length in stated if length)
    # Several figures are separate periods, unless the last is their sum.
    credited = days[-1] if len(days) > 2 and days[-1] == sum(days[:-1]) else sum(days)
    return replace(sentence, starts=starts, ends=ends, credited_days=credited or detained or None)


def _is_the_term(words: str, first: DateMention, last: DateMention) -> bool:
    lead, after = _lead(words, first), words[last.span.end : last.span.end + 8]
    if _NOT_THE_TERM.search(lead) or re.match("止?(?:的|期间|已?被|先行|羁押)|，?共", after):
        return False
    return bool(_OF_THE_TERM.search(lead)) or (after.startswith("止") and not _DETAINED.search(lead[-12:]))


def _lead(words: str, mention: DateMention) -> str:
    """The words of its own sentence or note before a date."""
    return re.split("[。；（]", words[max(mention.span.start - 120, 0) : mention.span.start])[-1]
