"""What the court itself says of one defendant in its reasoning, apart from the parties' claims."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.discourse import read_discourse
from cptp_core.judgment.facts import Part
from cptp_core.judgment.model import Judgment, Sections
from cptp_core.text.clean import Cleaned, clean
from cptp_core.text.span import Span

_PIECE = re.compile(r"(?:[^，；。]|(?<=\d)，(?=\d))+[，；。”]*")
_QUOTES_LAW = re.compile(
    r"(?:规定|第.{1,8}[条款项])[，：“][^。]{0,200}?的，(?:应当?|可以)?(?:判?处|认定|属于|以|依照|是)"
)
_DOUBTS = re.compile(
    r"(?:不(?![特法予]|正当|顾|满)|不予|[未没](?!成年|遂|满|取得|经|保|按|确保)|非(?!法|机动)|无(?!证|视|故|号?牌|驾)"
    r"|难以|是否|能否|如果|若|即使|所谓|避免|接近|排除)(?:(?![但而且并即却仍]|负).){0,16}$"
)
_DOUBTS_AFTER = re.compile(
    r"[^，；]{0,14}?(?:不能?成立|不予|不当|有误|不能认定|[依证]据不足|的?(?:问题|认定)[，。])"
)
_CONVICTS = re.compile(
    r"(?:构成了?|触犯了?|应当?(?:以|定|认定为))((?:[^，；。罪]{2,30}罪(?:所得|活动|分子)?[、和与及]?){1,6})"
)


@dataclass(frozen=True, slots=True)
class Statement:
    """A clause of the reasoning. `start` is its place in the cleaned text."""

    start: int
    text: str
    subjects: tuple[str, ...]  # empty for every defendant
    adopted: bool  # a party's words, which the court accepts
    arguing: bool  # the court is weighing a party's claim

    def doubts(self, within: Span) -> bool:
        """Whether the words at that place in it are denied, refused or only supposed."""
        return bool(_DOUBTS.search(self.text, 0, within.start) or _DOUBTS_AFTER.match(self.text, within.end))


@dataclass(frozen=True, slots=True)
class Reasons:
    cleaned: Cleaned
    statements: tuple[Statement, ...]
    defendant: str
    alone: bool  # no one else is on trial

    def find(self, pattern: str) -> Iterator[tuple[Statement, Span]]:
        search = re.compile(pattern).finditer
        return ((each, Span(*found.span())) for each in self.statements for found in search(each.text))

    def affirms(self, pattern: str) -> Span | None:
        """Where the court says so in its own voice, of this defendant and no other, without doubt."""
        for statement, within in self.find(pattern):
            if self.is_own(statement) and not statement.adopted and not statement.doubts(within):
                return self.span(statement, within)
        return None

    def is_own(self, statement: Statement) -> bool:
        return self.alone or statement.subjects == (self.defendant,)

    def span(self, statement: Statement, within: Span) -> Span:
        """In the judgment's text."""
        return self.cleaned.original(statement.start + within.start, statement.start + within.end)

    def convictions(self) -> Iterator[tuple[str, Span]]:
        """Each charge that the court finds made out."""
        for statement, within in self.find(_CONVICTS.pattern):
            if not statement.adopted and not statement.doubts(within):
                yield from (
                    (name, self.span(statement, within)) for name in _charges(within.of(statement.text))
                )

    def about(self, charge: str) -> tuple[list[Statement], list[Statement]]:
        """Of a defendant with several charges: the statements surely about this one, and those that may be."""
        surely: list[Statement] = []
        maybe: list[Statement] = []
        for passage in _passages(self.statements):
            named = {name for statement in passage for name in _charges(statement.text)}
            surely += passage if named == {charge} else []
            maybe += passage if charge in named or not named else []
        return surely, maybe


def reasons_for(judgment: Judgment, defendant: str, alone: bool) -> Reasons:
    names = tuple(dict.fromkeys(person.name for person in judgment.defendants))
    everything = _statements(judgment.text, judgment.sections, names)
    own = tuple(each for each in everything if alone or not each.subjects or defendant in each.subjects)
    return Reasons(clean(judgment.text), own, defendant, alone)


@lru_cache(maxsize=1)  # each defendant asks for the same text
def _statements(text: str, sections: Sections, names: tuple[str, ...]) -> tuple[Statement, ...]:
    """The discourse knows who speaks. Its words lack the court's conclusions on the band, so these are cut anew."""
    discourse, cleaned = read_discourse(text, sections, names), clean(text)
    reasoning = [clause for clause in discourse.clauses if clause.part is Part.REASONING]
    quoting = {s for s in {clause.sentence for clause in reasoning} if _QUOTES_LAW.search(discourse.text, *s)}
    return tuple(
        Statement(
            piece.start(), piece[0], clause.subjects, bool(clause.voice.claim), bool(clause.voice.weighs)
        )
        for clause in reasoning
        if (not clause.voice.claim or clause.voice.claim.accepted) and clause.sentence not in quoting
        for place in [cleaned.locate(discourse.original(clause.start, clause.start + len(clause.text)))]
        for piece in _PIECE.finditer(cleaned.text, *place)
    )


def _charges(words: str) -> Iterable[str]:
    """构成盗窃罪、诈骗罪 names two charges, and 构成走私、贩卖毒品罪 one."""
    names = (name for found in _CONVICTS.findall(words) for name in re.split(r"(?<=罪)[、和与及]", found))
    return filter(None, map(official_name, names))


def _passages(statements: Sequence[Statement]) -> Iterator[list[Statement]]:
    """The stretches between full stops and semicolons."""
    passage: list[Statement] = []
    for statement in statements:
        passage.append(statement)
        if not statement.text.endswith("，"):
            yield passage
            passage = []
    yield passage
