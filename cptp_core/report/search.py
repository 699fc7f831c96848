"""The 类案检索报告, with the contents that article 8 of the rules on searching similar cases requires."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from cptp_core.judgment.model import Judgment
from cptp_core.judgment.reader import read_judgment
from cptp_core.judgment.wording import describe_amount
from cptp_core.messages import Language, Message, message
from cptp_core.precedents.courts import Tier
from cptp_core.precedents.library import Library
from cptp_core.precedents.model import label
from cptp_core.precedents.reasons import joined
from cptp_core.precedents.similar import Findings, Similar
from cptp_core.report.blocks import Block, Heading, Table, Text
from cptp_core.report.privacy import Privacy
from cptp_core.report.saving import save_paper
from cptp_core.report.voice import Voice
from cptp_core.text.clean import clean

_GIST = 700  # characters
_DISPUTE = re.compile("争议(?:的?焦点|问题)|辩称|辩护人[^，]{0,12}(?:提出|认为|所提|意见)|上诉(?:称|理由)")


class Use(StrEnum):
    UNDECIDED = "undecided"  # left for the judge to tick
    USED = "used"  # 参照 for a guiding case, 参考 for any other
    NOT_USED = "not-used"


@dataclass(frozen=True, slots=True)
class Statement:
    """What only the person who searched can say. Whatever is empty is left blank, to be written by hand."""

    searcher: str = ""
    issues: str = ""
    analysis: str = ""
    picked: Mapping[str, Use] = field(default_factory=dict)  # by case key


def disputed_points(judgment: Judgment) -> str:
    """The sentences that name a point in dispute, as a first draft of 争议焦点."""
    cleaned = clean(judgment.text)
    sections = filter(None, (judgment.sections.facts, judgment.sections.reasoning))
    sentences = (s for section in sections for s in cleaned.locate(section).of(cleaned.text).split("。"))
    return "\n".join([f"{sentence[:300]}。" for sentence in sentences if _DISPUTE.search(sentence)][:4])


def use_label(use: Use, tier: Tier) -> Message:
    return _words(f"{use}-{'guiding' if tier is Tier.GUIDING else 'other'}")


def export_search(
    path: Path,
    library: Library,
    judgment: Judgment,
    findings: Findings,
    statement: Statement,
    language: Language,
    privacy: Privacy,
) -> None:
    voice = Voice(judgment, language, privacy, "search-report")
    picked = [found for found in findings.cases if found.match.case.key in statement.picked]
    shown = [found for found in picked if privacy.unsealed or not found.match.case.sealed]
    sections = {
        "search": _search(findings, statement, voice),
        "case": _case(judgment, findings, statement, voice),
        "results": _results(findings, len(shown), len(picked) - len(shown), voice),
        "points": _points(library, shown, privacy, voice),
        "use": _use(shown, statement, voice),
    }
    cites_minors = any(found.match.case.sealed for found in shown)
    save_paper(voice.paper(sections, ("searcher", "presiding"), cites_minors), path)


def _search(findings: Findings, statement: Statement, voice: Voice) -> Iterator[Block]:
    question, filters = findings.question, findings.filters
    same_period = not (filters.any_period or filters.since or filters.until)
    conditions = [*[_words("same-period")] * same_period, *filters.describe()]
    conditions.append(_words("recent-first", since=voice.day(question.recent_since)))
    phrases = _words("phrases", phrases="、".join(question.phrases)) if question.phrases else ""
    yield _pairs(
        voice,
        searcher=statement.searcher,
        time=f"{voice.day(findings.at)} {findings.at:%H:%M}",
        platform=_words("platform-is", count=findings.library_size),
        method=_words("method-is", phrases="" if voice.sealed else phrases),
        conditions=voice.typed(joined(conditions, "listed").render(voice.language)),
    )


def _case(judgment: Judgment, findings: Findings, statement: Statement, voice: Voice) -> Iterator[Block]:
    question = findings.question
    elements = [*map(describe_amount, question.profile.amounts.values())]
    elements += [message(f"facts.{factor}") for factor in sorted(question.profile.factors)]
    yield _pairs(
        voice,
        defendant=voice.say(question.defendant),
        charge=question.charge,
        elements=joined(elements, "listed") if elements else "",
    )
    yield Heading(voice("issues"), minor=True)
    yield from _written(statement.issues, voice)


def _results(findings: Findings, shown: int, withheld: int, voice: Voice) -> Iterator[Block]:
    rows = [[voice("tier"), voice("found")]]
    for tier in Tier:
        count = sum(found.match.tier is tier for found in findings.cases)
        rows.append(
            [label(tier).render(voice.language), voice("count", count=count) if count else voice("none")]
        )
    yield Table(rows, (3, 1))
    yield Text(findings.summary().render(voice.language))
    yield Text(voice("picked", count=shown))
    if withheld:
        yield Text(voice("withheld", count=withheld), note=True)
    if findings.other_periods:
        yield Text(voice("other-periods", count=findings.other_periods), note=True)


def _points(library: Library, shown: list[Similar], privacy: Privacy, voice: Voice) -> Iterator[Block]:
    if not shown:
        yield Text(voice("nothing-picked"))
    for number, found in enumerate(shown, 1):
        case, entry = found.match.case, found.match.entry
        text = library.text(case.key)
        theirs = Voice(read_judgment(text), voice.language, Privacy(privacy.masked, unsealed=True))
        gist = "".join(theirs.quote(case.gist).values()) if case.gist else ""
        yield Heading(_title(number, found, voice), minor=True)
        yield _pairs(
            voice,
            tier=label(found.match.tier),
            court=case.court,
            decided=voice.day(case.decided) if case.decided else "",
            outcome=_words(
                "outcome-is",
                defendant=theirs.say(entry.defendant),
                charge=entry.charge,
                term=entry.sentence(),
            )
            if entry
            else "",
            gist=_excerpt(gist),
            alike=joined(found.alike, "listed") if found.alike else "",
            differs=joined(found.differs, "listed") if found.differs else message("precedents.no-difference"),
        )


def _use(shown: list[Similar], statement: Statement, voice: Voice) -> Iterator[Block]:
    if shown:
        header = [voice(name) for name in ("similar-case", "use")]
        uses = (
            use_label(statement.picked[f.match.case.key], f.match.tier).render(voice.language) for f in shown
        )
        titles = (_title(number, found, voice) for number, found in enumerate(shown, 1))
        yield Table([header, *zip(titles, uses, strict=True)], (3, 2))
    yield Heading(voice("analysis"), minor=True)
    yield from _written(statement.analysis, voice)
    yield Text(voice("caution"), note=True)


def _excerpt(gist: str) -> str:
    """Whole sentences, and so without the citations that lead up to the verdict."""
    whole = gist[: gist.rfind("。", 0, _GIST) + 1 or _GIST]
    return whole + "……" * (len(gist) > _GIST)


def _title(number: int, found: Similar, voice: Voice) -> str:
    return voice("numbered", number=number, title=voice.title_of(found.match.case))


def _written(words: str, voice: Voice) -> Iterator[Block]:
    lines = [line for line in voice.typed(words).splitlines() if line.strip()]
    return map(Text, lines or ["＿" * 24] * 2)


def _pairs(voice: Voice, /, **values: str | Message) -> Table:
    def said(value: str | Message) -> str:
        return value if isinstance(value, str) else value.render(voice.language).strip()

    return Table([[voice(name), said(value)] for name, value in values.items()], (1, 4), headed=False)


def _words(entry: str, /, **values: str | int | Message) -> Message:
    return message(f"search-report.{entry}", **values)
