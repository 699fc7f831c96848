"""From a text to what the library keeps of it."""

import re
from dataclasses import replace
from datetime import date

from cptp_core.checker.blind import blind
from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Profile
from cptp_core.judgment.minors import is_sealed
from cptp_core.judgment.model import Judgment, Kind
from cptp_core.judgment.profile import profile_of
from cptp_core.judgment.reader import read_case, read_judgment
from cptp_core.judgment.sections import words_of
from cptp_core.precedents import finality
from cptp_core.precedents.courts import higher_court, province_of
from cptp_core.precedents.languages import TextLanguage
from cptp_core.precedents.model import Entry, Precedent, Reading
from cptp_core.precedents.published import Report, charges_in, read_report
from cptp_core.store.keys import digest, text_key
from cptp_core.text.clean import clean
from cptp_core.text.dates import find_dates
from cptp_core.text.patterns import lazy

_HAN = lazy("[\u4e00-\u9fff]")


class NotAPrecedent(CptpError):
    """The text was read, and has no place in the library."""


def read_precedent(
    id: str, text: str, language: TextLanguage = TextLanguage.CHINESE, published: bool = False
) -> Reading:
    check_language(text, language)
    if language is TextLanguage.ENGLISH:
        return Reading(Precedent(text_key(text), id, language), text, text)
    if report := read_report(text, id, published):
        return _of_report(id, text, report)[0]
    judgment = read_judgment(text)
    reading = reading_of(judgment, id)
    if judgment.kind not in (Kind.FIRST_INSTANCE, Kind.SECOND_INSTANCE) and not reading.precedent.reverses:
        raise NotAPrecedent(f"precedents.is-{judgment.kind}")
    return reading


def read_query(id: str, text: str) -> tuple[Reading, Judgment]:
    """A text to find precedents for, which may also be an indictment or bare facts."""
    check_language(text, TextLanguage.CHINESE)
    if report := read_report(text, id):
        return _of_report(id, text, report)
    judgment = read_judgment(text)
    if judgment.kind in (Kind.NOT_CRIMINAL, Kind.OTHER_CRIMINAL):
        raise CptpError(f"precedents.is-{judgment.kind}")
    return reading_of(judgment, id), judgment


def check_language(text: str, language: TextLanguage) -> None:
    sample = "".join(text[:20_000].split())
    if not sample:
        raise CptpError("precedents.no-text")
    if (len(_HAN.findall(sample)) > len(sample) / 10) != (language is TextLanguage.CHINESE):
        raise CptpError(f"precedents.not-{language}")


def reading_of(judgment: Judgment, id: str) -> Reading:
    number = finality.plain_number(judgment.case_number or "")
    earlier = finality.earlier_numbers(judgment)
    case = Precedent(
        text_key(judgment.text),
        id,
        status=finality.status_of(judgment),
        sealed=is_sealed(judgment),
        fictional=_is_sample(judgment.text),
        number=number,
        court=judgment.court or "",
        province=province_of(judgment.court or "", number)
        or province_of(higher_court(clean(judgment.text).text)),
        decided=judgment.decided,
        heard=judgment.decided or (date.today() if finality.is_draft(judgment) else _last_date(judgment)),
        earlier=earlier,
        reverses=finality.reverses(judgment),
        fingerprints=_fingerprints(judgment),
        gist=judgment.sections.reasoning,
        entries=_convictions(judgment) or _accusations(judgment),
    )
    return Reading(case, judgment.text, _story(judgment))


def _of_report(id: str, text: str, report: Report) -> tuple[Reading, Judgment]:
    judgment = read_case(report.facts, report.reasoning)
    alone = len(report.charges) == 1 and len(judgment.defendants) <= 1
    entries = tuple(
        Entry(
            "", charge, report.term if alone else None, None, _profile(judgment, "", charge, report.charges)
        )
        for charge in report.charges
    )
    if not entries and not re.search("刑事|刑法|犯罪", clean(text).text):
        raise NotAPrecedent("precedents.is-not-criminal")
    case = Precedent(
        text_key(text),
        id,
        authority=report.authority,
        sealed=not report.number and is_sealed(judgment),  # a numbered case is public, and names no minor
        fictional=_is_sample(text),
        number=report.number,
        court=report.court,
        province=province_of(report.publisher) or province_of(report.court),
        decided=report.decided,
        heard=report.decided or _last_date(judgment),
        fingerprints=_fingerprints(judgment),
        gist=report.gist,
        entries=entries,
    )
    return Reading(case, text, _story(judgment)), judgment


def _is_sample(text: str) -> bool:
    return "（虚构示例：" in text[:300]


def _convictions(judgment: Judgment) -> tuple[Entry, ...]:
    return tuple(
        Entry(
            sentence.defendant,
            name,
            charge.term and replace(charge.term, length=replace(charge.term.length, span=None)),
            sentence.probation,
            _profile(judgment, sentence.defendant, name),
        )
        for sentence in judgment.sentences
        for charge in sentence.charges
        for name in [charge.name or charge.written]
    )


def _accusations(judgment: Judgment) -> tuple[Entry, ...]:
    """For an acquittal, an indictment or bare facts."""
    text = clean(judgment.text).text
    accusing = "。".join(re.findall("(?:指控|构成|应当以|涉嫌)[^。]{0,200}", text))
    charges = charges_in(accusing)
    names = [defendant.name for defendant in judgment.defendants] or [""]
    return tuple(
        Entry(name, charge, profile=_profile(judgment, name, charge, charges))
        for name in names[:20]
        for charge in charges[:10]
    )


def _profile(judgment: Judgment, defendant: str, charge: str, charges: tuple[str, ...] = ()) -> Profile:
    """With only what a comparison needs."""
    profile = profile_of(judgment, defendant, charge, charges)
    amounts = {m: replace(a, persons=(), victim="", topic="") for m, a in profile.amounts.items()}
    return Profile(amounts, profile.factors)


def _story(judgment: Judgment) -> str:
    return "，".join("".join(piece.text for piece in clause) for clause in blind(judgment, None).clauses)


def _fingerprints(judgment: Judgment) -> tuple[str, ...]:
    """These survive a change of the sentence, the number or the wording, and the masking of names."""
    facts = words_of(judgment.text, judgment.sections.facts)
    marks = [facts] if facts else []
    if judgment.first_offence:
        marks += [
            f"{person.name[:1]}{judgment.first_offence}{judgment.last_offence}"
            for person in judgment.defendants
        ]
    return tuple(dict.fromkeys(digest(mark)[:12] for mark in marks))


def _last_date(judgment: Judgment) -> date | None:
    """Not from the verdict, whose dates follow from the sentence."""
    told = "".join(
        words_of(judgment.text, part) for part in (judgment.sections.parties, judgment.sections.facts)
    )
    return max((found.first for found in find_dates(told) if found.first <= date.today()), default=None)
