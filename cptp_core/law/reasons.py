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
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_PIECE = lazy(r"(?:[^，；。]|(?<=\d)，(?=\d))+[，；。”]*")
# From its citation to the end of the sentence, or a bare "…的，处…".
_QUOTED_LAW = lazy(
    r"(?:规定|第[^，。]{1,8}[条款项])(?![、，]?第)[^。]{0,120}?的，(?:应当?|可以)?(?:判?处[^罚理]|认定|属于|依照)(?:(?![之的]规定)[^。])*"
    r"|(?<=[，；。“”：])[^，；。]{1,60}的，(?:应当?)?判?处[^；。]{0,12}(?:徒刑|拘役)[^；。]*"
)
_REFUSES = lazy(r"不予(?:以)?(?:支持|采纳|采信|认定)|于法无据|不能成立|证据不(?:足|充分)|不当|有误")
_DOUBTS = lazy(
    r"(?:不(?![特法予]|正当|顾|满)|不予|[未没](?!成年|遂|满|取得|经|保|按|确保)|非(?!法|机动)|无(?!证|视|故|号?牌|驾)"
    r"|难以|是否|能否|如果|若|即使|所谓|避免|接近|排除)(?:(?![但而且并即却仍]|负).){0,16}$"
)
_DOUBTS_AFTER = lazy(
    r"[^，；]{0,14}?(?:不能?成立|不予|不当|有误|不能认定|[依证]据不足|的?(?:问题|认定)[，。])"
)
_CONVICTS = lazy(
    r"(?:构成了?|触犯了?|应当?(?:以|定|认定为))((?:[^，；。罪]{2,30}罪(?:所得|活动|分子)?[、和与及]?){1,6})"
)


@dataclass(frozen=True, slots=True)
class Statement:
    """A clause of the reasoning. `start` is its place in the cleaned text."""

    start: int
    text: str
    subjects: tuple[str, ...]  # empty for every defendant
    adopted: bool  # a party's words, which the court accepts
    sentence: int  # the same for those of one sentence
    contested: bool  # the court is weighing a claim, or refuses something later in the sentence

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

    def convicting(self) -> set[int]:
        """The sentences in which the court says which offence the conduct is."""
        return {statement.sentence for statement, _ in self.find(_CONVICTS.pattern) if not statement.adopted}

    def about(self, charge: str) -> tuple[list[Statement], list[Statement]]:
        """With several charges: the statements surely about this one, and those that may be."""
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
    """The discourse knows who speaks, but leaves out 数额巨大 and its like: so the words are cut anew."""
    discourse, cleaned = read_discourse(text, sections, names), clean(text)
    reasoning = cleaned.locate(sections.reasoning or Span(0, 0))
    quoted = {at for found in _QUOTED_LAW.finditer(cleaned.text, *reasoning) for at in range(*found.span())}
    statements = []
    for clause in discourse.clauses:
        claim = clause.voice.claim
        if clause.part is Part.REASONING and (not claim or claim.accepted):
            place = cleaned.locate(discourse.original(clause.start, clause.start + len(clause.text)))
            contested = bool(
                clause.voice.weighs or _REFUSES.search(discourse.text, clause.start, clause.sentence.end)
            )
            statements += [
                Statement(
                    piece.start(), piece[0], clause.subjects, bool(claim), clause.sentence.start, contested
                )
                for piece in _PIECE.finditer(cleaned.text, *place)
                if piece.start() not in quoted
            ]
    return tuple(statements)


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
