"""Reads a whole document, or the facts of one case, into a Judgment."""

from dataclasses import replace

from cptp_core.errors import CptpError
from cptp_core.judgment.amounts import find_amounts
from cptp_core.judgment.circumstances import find_circumstances
from cptp_core.judgment.heading import case_number_of, court_of, date_of, kind_of
from cptp_core.judgment.model import Defendant, Judgment, Kind, Sections
from cptp_core.judgment.names import names_in_story
from cptp_core.judgment.offence_dates import offence_dates
from cptp_core.judgment.parties import find_entries
from cptp_core.judgment.sections import lay_out
from cptp_core.judgment.verdict import read_verdict
from cptp_core.text.clean import clean
from cptp_core.text.span import Span

LONGEST_TEXT = 2_000_000


def read_judgment(text: str) -> Judgment:
    """Any text gives a Judgment, whose `kind` says what it is. Only one past the limits is refused."""
    _check_length(text)
    cleaned = clean(text)
    words = cleaned.text
    layout = lay_out(words)
    kind = kind_of(words, layout)
    judgment = Judgment(
        text, kind, court=court_of(words), case_number=case_number_of(words), decided=date_of(words, layout)
    )
    if kind in (Kind.NOT_CRIMINAL, Kind.OTHER_CRIMINAL):
        return judgment
    names = [entry.name for entry in find_entries(words, layout.parties) if not entry.is_unit]
    sentences = read_verdict(cleaned, layout.verdict, names).sentences if kind is Kind.FIRST_INSTANCE else ()
    names = list(dict.fromkeys(names + [s.defendant for s in sentences])) or names_in_story(words)
    defendants = tuple(map(Defendant, names))
    return _with_facts(
        replace(judgment, sections=layout.sections(cleaned), sentences=sentences, defendants=defendants)
    )


def read_case(facts: str, reasoning: str | None = None, defendant: str | None = None) -> Judgment:
    """A case given as a record. The text starts with `facts` unchanged, and `defendant` is listed first."""
    text = f"{facts}\n{reasoning}" if reasoning else facts
    _check_length(text)
    sections = Sections(
        facts=Span(0, len(facts)), reasoning=Span(len(facts) + 1, len(text)) if reasoning else None
    )
    spelt = clean.__wrapped__(defendant or "").text  # past the cache, which is for documents
    names = ([defendant] if defendant and spelt else []) + names_in_story(clean(text).text, spelt)
    return _with_facts(Judgment(text, Kind.FACTS, sections, defendants=tuple(map(Defendant, names))))


def _check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise CptpError("reading.too-long", length=len(text), limit=LONGEST_TEXT)


def _with_facts(judgment: Judgment) -> Judgment:
    text, sections = judgment.text, judgment.sections
    cleaned = clean(text)
    first, last = offence_dates(cleaned.text, cleaned.locate(sections.facts or Span(0, 0)))
    names = [defendant.name for defendant in judgment.defendants]
    return replace(
        judgment,
        first_offence=first,
        last_offence=last,
        amounts=find_amounts(text, sections, names),
        circumstances=find_circumstances(text, sections, names),
    )
