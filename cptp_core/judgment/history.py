"""A defendant as the judgment describes them: other names, birth, earlier convictions, custody and bail."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import islice

from cptp_core.judgment.convictions import convictions_of
from cptp_core.judgment.days import age_on
from cptp_core.judgment.model import Conviction, Defendant
from cptp_core.judgment.parties import Entry
from cptp_core.judgment.restraints import restraints_of
from cptp_core.judgment.verdict import Roll
from cptp_core.text.clean import Cleaned
from cptp_core.text.dates import find_dates
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_ALIASES = lazy(
    r"(?:曾用名|别名|又名|化名|小名|绰号|外号|自[报称]名?|冒名|乳名)[：为叫]?((?:[“”\"]?[^，。；：（）、“”\"]{2,8}[“”\"]?、?){1,4})"
)
_BORN_ON = lazy(r"(?:生(?:于|日期：?)?|岁（)$")
_FINDS_A_RECORD = lazy(r"[另又再还时]查明?[，：](?=[^。]{0,80}因)(?![^。]{0,600}?(?:同案|本案))[^。]{1,600}")
_BORN = lazy(r"，?出?生")
_AGES_IN_LAW = (16, 18, 75)
_YOUNGEST = 12  # below it, the date is not the offence's


def defendant_of(cleaned: Cleaned, entry: Entry) -> Defendant:
    text, (start, end) = cleaned.text, entry.span
    listed = _ALIASES.findall(text, start, min(end, start + 120))
    aliases = (alias.strip('“”"') for names in listed for alias in names.rstrip("、").split("、"))
    return Defendant(
        entry.name,
        tuple(dict.fromkeys(alias for alias in aliases if alias != entry.name)),
        _born(text, entry.span),
        convictions=convictions_of(cleaned, entry.span),
        restraints=restraints_of(cleaned, entry.span),
        span=cleaned.original(start, end),
    )


def with_records_found(cleaned: Cleaned, facts: Span, people: Sequence[Defendant]) -> list[Defendant]:
    """Some courts give the record, or only the day of release, among their findings: 另查明，……曾因……."""
    roll = Roll([person.name for person in people])
    found: dict[str, list[Conviction]] = {}
    for finding in _FINDS_A_RECORD.finditer(cleaned.text, *facts):
        named = roll.mentioned(finding[0])
        if len(named) == 1 and named[0] in finding[0].partition("因")[0]:
            found.setdefault(named[0], []).extend(convictions_of(cleaned, Span(*finding.span())))
    return [replace(p, convictions=_merged(p.convictions, found.get(p.name, []))) for p in people]


def _merged(listed: Sequence[Conviction], found: Sequence[Conviction]) -> tuple[Conviction, ...]:
    """The heading's list stands where there is one, and takes only the releases that it lacks."""
    if not listed:
        return tuple({replace(each, span=None): each for each in found if each.charge}.values())
    released = {(each.term, each.sentenced): each.released for each in found}
    return tuple(replace(c, released=c.released or released.get((c.term, c.sentenced))) for c in listed)


def age_at_offence(born: date | None, first: date | None, last: date | None) -> int | None:
    """At the last offence. Unknown where the offences lie on both sides of an age that the law names."""
    if not (born and first and last):
        return None
    youngest, oldest = age_on(first, born), age_on(last, born)
    straddles = youngest >= _YOUNGEST and any(youngest < age <= oldest for age in _AGES_IN_LAW)
    return None if oldest < _YOUNGEST or straddles else oldest


def _born(text: str, entry: Span) -> date | None:
    for found in islice(find_dates(text, *entry), 2):
        start, end = found.span
        if found.is_exact and (_BORN_ON.search(text, max(start - 4, 0), start) or _BORN.match(text, end)):
            return found.first
    return None
