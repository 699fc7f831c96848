"""Which defendants a clause speaks of, when it may name none, or name some only in passing."""

import re

from cptp_core.judgment.mentions import MARK, Marked
from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy

Names = tuple[str, ...]
"""Empty for all the defendants."""

_ALL_DEFENDANTS = lazy(
    r"(?:(?P<count>[二两三四五六七八九十]|\d{1,2})|[各众]|上[述列])[名位]?(?:原审)?(?:被告|上诉)人|被告人?方|被告人等"
)
UNNAMED = lazy(f"{_ALL_DEFENDANTS.pattern}|{MARK}等")
_NOT_A_SUBJECT = lazy(
    rf"(?:伙同|[受被与和同帮向为替给]|[协帮]助|容留|抓[获捕]了?|揭发|检举|指使|跟随|听从|相对于?|[大小轻次]于|其?同案[犯人]?|其?[上下][线家])(?:(?:原审)?被告人|上诉人)?(?:{MARK}、?)+"
)
_THE_REST = lazy(
    r"(?:[而但对]|对于)?其[他余][各\d二两三四五六七八九十]{0,2}[名位]?(?:原审)?(?:被告|上诉)人(?![^，]*(?:比|相))"
)
_TITLE = "(?:原审|[一二两三四]名?)?(?:被告人|上诉人|被告)?(?:（原审被告人）)?"
_NAMES = lazy(rf"{MARK}(?:(?:[、和与及]|以及)(?:[\u4e00-\u9fff]{{2,3}}?、)?{_TITLE}{MARK})*")
# What may stand before those of whom a clause is said: a link, a frame, or someone's view of them.
_LEADS = lazy(
    r"(?:^|[但且而并故另又即中后时前：）、]|但是|因此|另外|对此|鉴于|由于|考虑到?|根据|结合|期间|认[定为]|提出|所提|关于|证[实明]"
    rf"|^因|(?:^|[可应予故法情以当])对于?){_TITLE}$"
)
_ARE_SAID_TO = lazy("[均亦也都还又]?(?:[系是属]|具?有|构成|能|起|为?$)")


def subjects_of(marked: Marked, words: str, earlier: Names) -> Names:
    """Everyone named, unless as a mere partner or helper."""
    if marked.named(words) and (named := marked.named(_NOT_A_SUBJECT.sub("", words))):
        return named
    return _unnamed(marked, words, earlier)


def agents_of(marked: Marked, words: str, earlier: Names, *, opens: bool) -> Names:
    """In 甲听从乙的安排，系从犯 the second clause is said of 甲 alone."""
    runs = list(_NAMES.finditer(words))
    if not runs:
        return _unnamed(marked, words, earlier)
    if agents := marked.named("".join(run[0] for run in runs if _is_led(run))):
        return agents
    return subjects_of(marked, words, earlier) if opens or not earlier else earlier


def last_named(marked: Marked, words: str, *, as_agents: bool) -> Names:
    """Those who are named together last: in 甲系主犯乙系从犯, each role goes to the names just before it."""
    runs = [
        run[0]
        for run in _NAMES.finditer(words)
        if not as_agents or _is_led(run) or _ARE_SAID_TO.match(words, run.end())
    ]
    return marked.named("".join(runs[-1:]))


def _is_led(run: re.Match[str]) -> bool:
    return bool(_LEADS.search(run.string, max(run.start() - 20, 0), run.start()))


def _unnamed(marked: Marked, words: str, earlier: Names) -> Names:
    if "告" not in words and "诉" not in words:
        return earlier
    if earlier and _THE_REST.match(words):
        return tuple(name for name in marked.names.values() if name not in earlier)
    several = _ALL_DEFENDANTS.search(words)
    return () if several and parse_number(several["count"] or "") != len(earlier) else earlier
