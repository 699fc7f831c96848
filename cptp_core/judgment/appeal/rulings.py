"""What an appeal court does with the judgment below: the words that uphold, that quash, and its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from cptp_core.judgment.heading import CASE_NUMBER
from cptp_core.judgment.verdict.phrases import ITEM, quotations
from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span


class Does(StrEnum):
    UPHOLDS = "upholds"
    QUASHES = "quashes"
    DECIDES = "decides"


@dataclass(frozen=True, slots=True)
class Ruling:
    does: Does
    span: Span


_MARK = lazy(
    rf"(?P<item>{ITEM})|(?P<upholds>维持)|(?P<quashes>[撤撒][销消]|变更)"
    r"|(?P<decides>改判|发回(?!被害|[^，。；]{0,8}(?:失主|单位))|变更为|改为|(?<=”)为：)"
    r"|(?P<stop>[。；])"
)
_OPENS_A_QUOTE = lazy(r"即|[“”：]|判处")
_AS_ON_APPEAL = lazy(r"(?:改判|对|判处|宣告)?(?:上诉人|上诉单位|原审被告)")
_RULES = lazy(r"维持|撤[销消](?![^。；]{0,80}缓刑)|驳回|准许|改判|发回|变更")
_OF_A_PROBATION = lazy(r"(?:(?!即)[^。；]){0,160}?(?:缓刑|假释)")
_IN_A_SENTENCE = lazy(r"判处[^。]*[，；](?:依法|并)?[撤撒][销消]$")


def rulings(text: str, appealed: str | None) -> Iterator[Ruling]:
    """They cover the whole text. `appealed` is the number of the judgment below, where it is known."""
    quoted = quotations(text)
    does, start, at = Does.DECIDES, 0, 0
    outer = inner = 0  # the last item's number in this verdict, and in the one that it quotes
    quoting = False
    for mark in _MARK.finditer(text):
        quoting = does is not Does.DECIDES and (
            quoting or bool(_OPENS_A_QUOTE.search(text, at, mark.start()))
        )
        at, following = mark.start(), None
        if quoted[at] and does is not Does.DECIDES:
            continue
        speaks_anew = _AS_ON_APPEAL.match(text, mark.end()) and not _names_so(text, start, at)
        if mark["item"]:
            number = int(parse_number(mark[0].strip("（）、，。：.")) or 0)
            first_quoted = text[max(at - 3, 0) : at].rstrip("：，“”").endswith("即")
            in_order = number == outer + 1 and (number != inner + 1 or not inner)
            if not quoting or (
                not first_quoted and (in_order or speaks_anew or _RULES.match(text, mark.end()))
            ):
                outer, following = number, Does.DECIDES
            else:
                inner = number
        elif mark["stop"]:
            following = (
                Does.DECIDES if speaks_anew or not (quoting or text.startswith("即", mark.end())) else None
            )
        elif not (mark["quashes"] and _revokes_another(text, mark.end(), appealed, does is Does.DECIDES)):
            joins = text.endswith(("与", "同"), 0, at)  # 与维持的……并罚
            following = None if joins else Does(mark.lastgroup or "")
        if following and (does, following) != (Does.DECIDES, Does.DECIDES):
            cut = mark.end() if mark["stop"] else at
            yield Ruling(does, Span(start, cut))
            does, start, quoting, inner = following, cut, False, 0
    yield Ruling(does, Span(start, len(text)))


def _names_so(text: str, start: int, end: int) -> bool:
    """Whether a quotation itself calls the defendants 上诉人, so that the word shows nothing."""
    return bool(
        re.search(
            "即[：，“]*(?:[一二三四五六七八九十]、)?(?:上诉人|原审被告)", text[start : min(end, start + 300)]
        )
    )


def _revokes_another(text: str, at: int, appealed: str | None, deciding: bool) -> bool:
    """Whether 撤销 is of the probation or parole in some earlier case."""
    found = _OF_A_PROBATION.match(text, at)
    if not found:
        return False
    if deciding and _IN_A_SENTENCE.search(text, max(at - 120, 0), at):
        return True
    number = CASE_NUMBER.search(found[0])
    return bool(number and appealed and _digits(number[0]) != _digits(appealed)) or bool(
        re.search("假释|前罪|原犯|[。；]被告人", found[0])
    )


def _digits(case_number: str) -> tuple[int, int]:
    numbers = re.findall(r"\d{1,9}", case_number)
    return int(numbers[0]), int(numbers[-1])
