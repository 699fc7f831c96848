"""Where a judgment's parts begin and end, in its cleaned text."""

import re
from dataclasses import dataclass
from itertools import pairwise

from cptp_core.judgment.model import Sections
from cptp_core.judgment.terms import TERM
from cptp_core.text.clean import Cleaned, clean
from cptp_core.text.dates import DATE
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_HEARING_CLOSED = lazy(r"(?:审[理查]|复核)(?:完毕|终结|结束|终止)[。，；]?|现已?审结[。，]?")
_STORY_OPENS = lazy(
    r"指控称?[：，]|(?:审理|审查|侦查)(?:查明|认定)|原[判审](?:判决|法院)?认定|诉称|(?P<field>指控事实(?!、)|起诉书(?=\d{4}年))"
    r"|指控(?=被告人[^，。犯]{2,20}于\d{4}年)"
)
_YEAR = lazy(r"[\d〇][\d〇一二三四五六七八九]{2}年")
_ON_APPEAL = lazy("上诉|抗诉")
_CHARGED = lazy(r"提起公诉|提起控诉|提出上诉|开庭")
_REASONS = lazy(
    r"本院(?:经?(?:审[理查]|再审)后?)?认为|(?<=。)(?:本庭|合议庭)认为|(?<![的其])(?:判决|裁判)理由(?![不成，。是])"
)
_RULES = lazy(
    r"(?:判决|裁定|判处|宣判|裁判)(?:主文|结果)?如下[：，；。]*|(?:作出?|特作)?(?:如下|以下)(?:判决|裁定)[：，；。]+"
    r"|(?<=[，。定])[现特]?(?:依法)?(?:判决|裁定)："
)
_FIELD = lazy(r"(?:判决|裁判|裁定)(?:结果|主文)[：】]?(?=[一1][、.]|被告|上诉人|驳回|准许|撤销|维持)")
_SENTENCING = lazy(
    rf"(?<![^。：，；定])(?:[一1][、.])?被告人[^，。；]{{1,20}}?(?<![因曾原前])犯[^。；被议应请可于]{{2,45}}?判处{TERM}"
)
_OPENS = lazy(r"(?:[一1][、.])?(?:被告|上诉人|驳回|撤销|维持|准许)")
_JUDGE = r"(?:代理|助理)?审判[长员]|人民陪审员"
_CLOSING = lazy(
    r"(?:权利告知)?(?:如果?|若)(?:对本判决不服|不服)(?:本|此|该|以上|上述)?(?:院|案|刑事|附带|民事){0,4}(?:判决|裁定|裁判|，)"
    r"|(?<=[。）；])(?:不服本判决|如对本判决)|本(?:判决|裁定)书?[为系是即]?终审"
    r"|(?<![自于在从])本裁定书?(?:自|一经|经)?(?:送达|宣告)[^。]{0,12}(?:效力|生效)"
    rf"|(?:{_JUDGE})：?[^，。；]{{0,80}}?(?:{DATE}|书记员|$)"
    r"|(?<=[。）])(?:附[：录]|附?(?:相关|本案|本判决)[^，。]{0,12}(?:法条|法律条文|法律依据))"
)


@dataclass(frozen=True, slots=True)
class Layout:
    """In the cleaned text. A part that is missing is empty."""

    parties: Span
    facts: Span
    reasoning: Span
    verdict: Span
    more_verdicts: bool  # after the signatures

    @property
    def has_verdict(self) -> bool:
        return self.verdict.start < self.verdict.end

    def sections(self, cleaned: Cleaned) -> Sections:
        parts = (self.parties, self.facts, self.reasoning, self.verdict)
        return Sections(*(cleaned.original(*part) if part.start < part.end else None for part in parts))


def words_of(text: str, section: Span | None) -> str:
    """A section of a judgment's own text, cleaned."""
    cleaned = clean(text)
    return cleaned.locate(section).of(cleaned.text) if section else ""


def lay_out(text: str) -> Layout:
    ruling, verdict = _verdict(text)
    closed = _HEARING_CLOSED.search(text, 0, ruling)  # the court may give reasons on procedure before this
    reasons = _REASONS.search(text, closed.end() if closed else 0, ruling) or _REASONS.search(text, 0, ruling)
    story_end = reasons.start() if reasons else ruling
    story_start = _story_start(text, story_end)
    return Layout(
        Span(0, story_start),
        Span(story_start, story_end),
        Span(story_end, ruling),
        verdict,
        more_verdicts=any(
            _is_another(text, marker.end, verdict) for marker in _spans(_RULES, text, verdict.end)
        ),
    )


def _verdict(text: str) -> tuple[int, Span]:
    """Where the words that announce the verdict begin, and the verdict.

    An appeal may quote the lower court's 判决如下: this court's is the first that a closing follows.
    """
    reasons = _REASONS.search(text)
    after = reasons.end() if reasons else 0
    markers = _spans(_RULES, text, after) or _spans(_FIELD, text, after)
    if not markers and (bare := _SENTENCING.search(text, after)) and (reasons or not _spans(_RULES, text, 0)):
        markers = [Span(bare.start(), bare.start())]
    if not markers:
        return len(text), Span(len(text), len(text))
    for marker, following in pairwise([*markers, Span(len(text), len(text))]):
        if closing := _CLOSING.search(text, marker.end, following.start):
            return marker.start, Span(marker.end, closing.start())
    return markers[-1].start, Span(markers[-1].end, len(text))


def _is_another(text: str, start: int, verdict: Span) -> bool:
    """Whether a verdict begins here that is no copy of the first."""
    return bool(_OPENS.match(text, start)) and not text.startswith(
        text[verdict.start : min(verdict.end, verdict.start + 200)], start
    )


def _spans(pattern: re.Pattern[str], text: str, start: int) -> list[Span]:
    return [Span(*found.span()) for found in pattern.finditer(text, start)]


def _story_start(text: str, end: int) -> int:
    closed = _HEARING_CLOSED.search(text, 0, end)
    opens = _STORY_OPENS.search(text, 0, end)
    told_before = (
        closed and opens and opens.end() < closed.start() and not _YEAR.search(text, closed.end(), end)
    )
    if closed and not (told_before and not _ON_APPEAL.search(text, 0, closed.start())):
        return closed.end()
    if opens:
        return (
            opens.start()
            if opens["field"]
            else max(text.rfind("。", 0, opens.start()) + 1, opens.start() - 80)
        )
    charged = _CHARGED.search(text, 0, min(end, 3000))
    return text.find("。", charged.end(), end) + 1 if charged else 0
