"""What the court itself says of one defendant in its reasoning, apart from the parties' claims."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.discourse import Clause, Discourse
from cptp_core.judgment.facts import Part
from cptp_core.text.span import Span

_QUOTES_LAW = re.compile(
    r"(?:规定|第.{1,8}[条款项])[，：“]+[^。]*?的，(?:应当?|可以)?(?:判?处|认定|属于|以|依照|是)"
)
_DOUBTS = re.compile(
    r"(?:不|[未没](?!成年|遂|满)|并?非(?!法)|无(?!证|视)|难以|是否|能否|如果|若|即使|所谓|避免|接近|排除)"
    r"(?:(?!但|而是|且|并|即|却|仍|反而|而).){0,16}$"
)
_DOUBTS_AFTER = re.compile(
    r"[^，；]{0,14}?(?:不能?成立|不予|不当|有误|不能认定|[依证]据不足|的?(?:问题|认定)[，。])"
)
_CONVICTS = re.compile(
    r"(?:构成了?|触犯了?|应当?(?:以|定|认定为))((?:[^，；。罪]{2,30}罪(?:所得|活动|分子)?[、和与及]?){1,6})"
)


@dataclass(frozen=True, slots=True)
class Words:
    """A match in a clause."""

    match: re.Match[str]
    clause: Clause

    @property
    def doubted(self) -> bool:
        return is_doubted(self.clause, Span(*self.match.span()))


@dataclass(frozen=True, slots=True)
class Reasons:
    discourse: Discourse
    clauses: tuple[Clause, ...]  # the court's own, and the claims that it accepts

    def find(self, pattern: str) -> Iterator[Words]:
        search = re.compile(pattern).finditer
        return (Words(match, clause) for clause in self.clauses for match in search(clause.text))

    def affirms(self, pattern: str) -> Span | None:
        """Where the court says so in its own voice, without denial or doubt."""
        said = (words for words in self.find(pattern) if not words.clause.voice.claim and not words.doubted)
        return next((self.span(words.clause, Span(*words.match.span())) for words in said), None)

    def span(self, clause: Clause, within: Span) -> Span:
        return self.discourse.original(clause.start + within.start, clause.start + within.end)

    def convictions(self) -> Iterator[tuple[str, Span]]:
        """Each charge that the court finds made out."""
        for words in self.find(_CONVICTS.pattern):
            if not words.clause.voice.claim and not words.doubted:
                span = self.span(words.clause, Span(*words.match.span(1)))
                yield from ((name, span) for name in _charges(words.match[1]))

    def about(self, charge: str) -> tuple[list[Clause], list[Clause]]:
        """Of a defendant with several charges: the clauses surely about this one, and those that may be."""
        surely, maybe = [], []
        for passage in _passages(self.clauses):
            named = {name for c in passage for found in _CONVICTS.findall(c.text) for name in _charges(found)}
            surely += passage if named == {charge} else []
            maybe += passage if charge in named or not named else []
        return surely, maybe


def reasons_for(discourse: Discourse, defendant: str) -> Reasons:
    reasoning = [clause for clause in discourse.clauses if clause.part is Part.REASONING]
    quoting = {s for s in {c.sentence for c in reasoning} if _QUOTES_LAW.search(discourse.text, *s)}
    return Reasons(
        discourse,
        tuple(
            clause
            for clause in reasoning
            if (not clause.subjects or defendant in clause.subjects)
            and (not clause.voice.claim or clause.voice.claim.accepted)
            and clause.sentence not in quoting
        ),
    )


def is_doubted(clause: Clause, within: Span) -> bool:
    """Whether the words at that place in the clause are denied, refused or only supposed."""
    return bool(_DOUBTS.search(clause.text, 0, within.start) or _DOUBTS_AFTER.match(clause.text, within.end))


def _charges(written: str) -> Iterable[str]:
    """盗窃罪、诈骗罪 is two charges, and 走私、贩卖毒品罪 is one."""
    names = re.split(r"(?<=罪)[、和与及]", written)
    return filter(None, (official_name(name) for name in names))


def _passages(clauses: Sequence[Clause]) -> Iterator[list[Clause]]:
    """The stretches between full stops and semicolons."""
    for _, sentence in groupby(clauses, key=lambda clause: clause.sentence):
        passage: list[Clause] = []
        for clause in sentence:
            passage.append(clause)
            if clause.text.endswith("；"):
                yield passage
                passage = []
        yield passage
