"""Puts an appeal together: both instances, who appealed, and which account of the facts stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from cptp_core.judgment.appeal.lower_court import lower_verdict
from cptp_core.judgment.appeal.rulings import rulings
from cptp_core.judgment.appeal.standing import Standing
from cptp_core.judgment.heading import CASE_NUMBER
from cptp_core.judgment.model import Appeal
from cptp_core.judgment.parties import Entry, proceedings_start
from cptp_core.judgment.sections import Layout
from cptp_core.judgment.verdict import Roll, Verdict
from cptp_core.text.clean import Cleaned
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_APPEALED = lazy(rf"作出的?({CASE_NUMBER.pattern})")
_PROTESTED = lazy(r"抗诉机关|(?<![未不没有])提[出起]了?抗诉|上诉人（(?:原审|一审)?自诉人")
_PROTEST_WITHDRAWN = lazy(r"准许[^。]{0,40}撤回抗诉")
_APPEALS = lazy(r"([^。；]{0,80}?)(?:均|对判决)?不服[^。；]{0,60}?提[出起]了?上诉")
_FINDS_AFRESH = lazy(
    r"(?<![^。）”])(?:经|本院|二审|再审|依法|开庭|公开|审理|审查){2,}后?，?(?:查明|认定)|(?<=。)(?:二审|本院)查明"
)
_FINDS_MORE = lazy(r"(?:另|又|还|补充)(?:经审理)?查明?|二审(?:审理)?(?:期间|过程中|中)，")
_AGREES = lazy(r"一致|相同|无异|[清属]楚|属实|正确|无误|予以(?:确认|认定)")
_NOTHING_NEW = lazy(r"(?:未|没有|无)[^，。]{0,10}(?:新的?(?:事实|证据)|证据|异议)")
_CORRECTS = lazy(r"不一致|有误|纠正")
_NARRATES = lazy(r"(?:19|20)\d\d年")
_LOWER_REASONS = lazy(r"(?<![^。])[^。]{0,30}?(?:原判|原审|一审|法院)(?:法院|判决)?(?:经?审理后?)?认为")


@dataclass(frozen=True, slots=True)
class Appealed:
    verdict: Verdict
    appeal: Appeal
    facts: Span  # in the cleaned text: the account that stands


def read_appeal(cleaned: Cleaned, layout: Layout, entries: Sequence[Entry], roll: Roll) -> Appealed:
    text = cleaned.text
    heading = layout.parties.of(text)
    recounted, below = lower_verdict(
        cleaned, Span(proceedings_start(text, layout.parties), layout.facts.end), roll
    )
    appealed = _APPEALED.findall(heading)
    ruled = list(rulings(layout.verdict.of(text), appealed[-1] if appealed else None))
    standing = Standing(cleaned, layout.verdict, ruled, roll, below)
    facts, new_facts = _facts(text, layout.facts, recounted)
    appeal = Appeal(
        standing.below.sentences,
        _appellants(heading, entries, roll),
        protested=bool(_PROTESTED.search(heading)) and not _PROTEST_WITHDRAWN.search(text, *layout.verdict),
        new_facts=cleaned.original(*new_facts) if new_facts else None,
        outcome=standing.outcome,
    )
    return Appealed(standing.verdict, appeal, facts)


def _appellants(heading: str, entries: Sequence[Entry], roll: Roll) -> tuple[str, ...]:
    listed = [entry.name for entry in entries if "上诉" in entry.role]
    told = (found[1].rpartition("，")[2] for found in _APPEALS.finditer(heading[-3000:]))
    return tuple(dict.fromkeys(listed or (name for words in told for name in roll.mentioned(words))))


def _facts(text: str, story: Span, recounted: Span | None) -> tuple[Span, Span | None]:
    """The account that stands, and what this court finds that the court below did not."""
    after = recounted.end if recounted and recounted.end > story.start else story.start
    afresh = _FINDS_AFRESH.search(text, after, story.end)
    own = afresh.start() if afresh else after if after > story.start else story.end
    more = (_sentence(text, found.start(), story) for found in _FINDS_MORE.finditer(text, own, story.end))
    added = next((span for span in islice(more, 20) if not _NOTHING_NEW.search(text, *span)), None)
    if afresh:
        opening = text[afresh.end() : _sentence(text, afresh.end(), story).end]
        if _NARRATES.search(text, afresh.end(), afresh.end() + 300) and not _AGREES.search(opening):
            retold = Span(afresh.start(), story.end)
            return retold, added or (retold if _CORRECTS.search(text, *retold) else None)
    ends = [story.end]
    if reasons := _LOWER_REASONS.search(text, *story):
        ends.append(reasons.start())
    if recounted and recounted.start > story.start:
        ends.append(_sentence(text, recounted.start, story).start)
    end = min(ends)
    if end - story.start < 30:  # no account comes before the verdict below
        return Span(afresh.start(), story.end) if afresh else Span(story.start, story.start), added
    return Span(story.start, end), added


def _sentence(text: str, at: int, story: Span) -> Span:
    return Span(
        max(text.rfind("。", story.start, at) + 1, story.start),
        text.find("。", at, story.end) + 1 or story.end,
    )
