"""Reads a whole document, or the facts of one case, into a Judgment."""

from collections.abc import Sequence
from dataclasses import replace

from cptp_core.errors import CptpError
from cptp_core.files.limits import TEXT_CHARACTERS
from cptp_core.judgment.amounts import find_amounts
from cptp_core.judgment.appeal import read_appeal
from cptp_core.judgment.circumstances import find_circumstances
from cptp_core.judgment.discourse import read_discourse
from cptp_core.judgment.heading import case_number_of, court_of, date_of, kind_of
from cptp_core.judgment.history import age_at_offence, defendant_of, with_records_found
from cptp_core.judgment.model import Defendant, Judgment, Kind, Sections
from cptp_core.judgment.names import names_in_story
from cptp_core.judgment.offence_dates import offence_dates
from cptp_core.judgment.parties import find_entries
from cptp_core.judgment.recommendations import recommendations
from cptp_core.judgment.sections import Layout, lay_out
from cptp_core.judgment.verdict import Roll, Verdict, read_verdict
from cptp_core.messages import Message, message
from cptp_core.text.clean import Cleaned, clean
from cptp_core.text.span import Span


def read_judgment(text: str) -> Judgment:
    """Any text gives a Judgment, whose `kind` says what it is. Only one past the limits is refused."""
    _check_length(text)
    cleaned = clean(text)
    words = cleaned.text
    layout = lay_out(words)
    judgment = Judgment(
        text,
        kind_of(words, layout),
        court=court_of(words),
        case_number=case_number_of(words),
        decided=date_of(words, layout),
    )
    if judgment.kind in (Kind.NOT_CRIMINAL, Kind.OTHER_CRIMINAL):
        return judgment
    sections = layout.sections(cleaned)
    return _with_facts(_with_verdict(replace(judgment, sections=sections), cleaned, layout), sections)


def read_case(
    facts: str, reasoning: str | None = None, defendant: str | None = None, only_for: Sequence[str] = ()
) -> Judgment:
    """A case given as a record. The text starts with `facts` unchanged, and `defendant` is listed first.

    `only_for` names charges whose profiles are all that is wanted, which spares the rest of the reading.
    """
    text = f"{facts}\n{reasoning}" if reasoning else facts
    _check_length(text)
    sections = Sections(
        facts=Span(0, len(facts)), reasoning=Span(len(facts) + 1, len(text)) if reasoning else None
    )
    spelt = clean.__wrapped__(defendant or "").text  # past the cache, which is for documents
    names = ([defendant] if defendant and spelt else []) + names_in_story(clean(text).text, spelt)
    names = list(dict.fromkeys(names))
    case = Judgment(text, Kind.FACTS, sections, defendants=tuple(map(Defendant, names)))
    if not only_for:
        return _with_facts(case, sections)
    amounts = find_amounts(text, sections, names, only_for)
    return replace(case, amounts=amounts, circumstances=find_circumstances(text, sections, names))


def _check_length(text: str) -> None:
    if len(text) > TEXT_CHARACTERS:
        raise CptpError("reading.too-long", length=len(text), limit=TEXT_CHARACTERS)


def _with_verdict(judgment: Judgment, cleaned: Cleaned, layout: Layout) -> Judgment:
    entries = find_entries(cleaned.text, layout.parties)
    people = [defendant_of(cleaned, entry) for entry in entries if not entry.is_unit]
    people = with_records_found(cleaned, layout.facts, people)
    roll = Roll(
        [entry.name for entry in entries],
        frozenset(entry.name for entry in entries if entry.is_unit),
        {
            alias: person.name
            for person in people
            for alias in person.aliases
            if all(alias != e.name for e in entries)
        },
        {person.name: person.convictions for person in people},
    )
    verdict = Verdict()
    if judgment.kind is Kind.FIRST_INSTANCE:
        verdict = read_verdict(cleaned, layout.verdict, roll)
    elif judgment.kind is Kind.SECOND_INSTANCE:
        appealed = read_appeal(cleaned, layout, entries, roll)
        facts = cleaned.original(*appealed.facts) if appealed.facts.start < appealed.facts.end else None
        judgment = replace(judgment, appeal=appealed.appeal, sections=replace(judgment.sections, facts=facts))
        verdict = appealed.verdict
    return replace(
        judgment,
        sentences=verdict.sentences,
        units=verdict.units,
        acquitted=verdict.acquitted,
        defendants=_defendants(judgment.kind, people, verdict, cleaned, layout),
        slips=(*verdict.slips, *_mismatches(judgment.kind, people, verdict, layout)),
        unread=verdict.unread,
    )


def _defendants(
    kind: Kind, listed: Sequence[Defendant], verdict: Verdict, cleaned: Cleaned, layout: Layout
) -> tuple[Defendant, ...]:
    """Those in the heading, and anyone else who is sentenced; failing both, those in the facts."""
    known = {person.name for person in listed}
    others = [name for name in dict.fromkeys(s.defendant for s in verdict.sentences) if name not in known]
    people = [*listed, *map(Defendant, others)] or [*map(Defendant, names_in_story(cleaned.text))]
    proposed = recommendations(
        cleaned, Span(0, layout.reasoning.end), [person.name for person in people], kind is Kind.INDICTMENT
    )
    return tuple(
        replace(
            person,
            aliases=(
                *person.aliases,
                *(written for written, meant in verdict.spellings if meant == person.name),
            ),
            recommended=proposed.get(person.name),
        )
        for person in people
    )


def _mismatches(kind: Kind, listed: Sequence[Defendant], verdict: Verdict, layout: Layout) -> list[Message]:
    """Signs that the document is not what it seems, as when a verdict was pasted from another case."""
    slips = [message("reading.second-verdict")] if layout.more_verdicts else []
    if kind is Kind.FIRST_INSTANCE and listed and verdict.sentences:
        sentenced = dict.fromkeys(sentence.defendant for sentence in verdict.sentences)
        names = dict.fromkeys(person.name for person in listed)
        dealt_with = {*sentenced, *verdict.acquitted}
        slips += [message("reading.not-sentenced", name=name) for name in names if name not in dealt_with]
        slips += [message("reading.not-listed", name=name) for name in sentenced if name not in names]
    return slips


def _with_facts(judgment: Judgment, told: Sections) -> Judgment:
    """`told` has every account of the facts: on appeal, `judgment.sections` has only the one that stands."""
    text, names = judgment.text, list(dict.fromkeys(person.name for person in judgment.defendants))
    first, last = offence_dates(read_discourse(text, told, names), judgment)
    return replace(
        judgment,
        defendants=tuple(
            replace(person, age_at_offence=age_at_offence(person.born, first, last))
            for person in judgment.defendants
        ),
        first_offence=first,
        last_offence=last,
        amounts=find_amounts(text, told, names),
        circumstances=find_circumstances(text, told, names),
    )
