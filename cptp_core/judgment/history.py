"""A defendant as the heading describes them: other names, birth, earlier convictions, custody and bail."""

from datetime import date
from itertools import islice

from cptp_core.judgment.convictions import convictions_of
from cptp_core.judgment.model import Defendant
from cptp_core.judgment.parties import Entry
from cptp_core.judgment.restraints import restraints_of
from cptp_core.text.clean import Cleaned
from cptp_core.text.dates import find_dates
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_ALIASES = lazy(
    r"(?:曾用名|别名|又名|化名|小名|绰号|外号|自[报称]名?|冒名|乳名)[：为叫]?((?:[“”\"]?[^，。；：（）、“”\"]{2,8}[“”\"]?、?){1,4})"
)
_BORN_ON = lazy(r"生(?:于|日期：?)?$")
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


def age_at_offence(born: date | None, first: date | None, last: date | None) -> int | None:
    """At the last offence. Unknown where the offences lie on both sides of an age that the law names."""
    if not (born and first and last):
        return None
    youngest, oldest = _age(born, first), _age(born, last)
    straddles = youngest >= _YOUNGEST and any(youngest < age <= oldest for age in _AGES_IN_LAW)
    return None if oldest < _YOUNGEST or straddles else oldest


def _age(born: date, day: date) -> int:
    """In law, a year of age is completed on the day after the birthday."""
    return day.year - born.year - ((day.month, day.day) <= (born.month, born.day))


def _born(text: str, entry: Span) -> date | None:
    for found in islice(find_dates(text, *entry), 2):
        start, end = found.span
        if found.is_exact and (_BORN_ON.search(text, max(start - 4, 0), start) or _BORN.match(text, end)):
            return found.first
    return None
