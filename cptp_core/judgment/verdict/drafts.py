"""A sentence while it is being read. Places are in the verdict's own cleaned words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.model import Charge, Sentence, Supplements
from cptp_core.judgment.terms import Duration, Penalty, Term, duration_in
from cptp_core.judgment.verdict.phrases import Phrase, Says
from cptp_core.text.numerals import parse_number
from cptp_core.text.span import Span

Locate = Callable[[int, int], Span]


@dataclass(slots=True)
class Count:
    """A charge's penalties, or the combined ones."""

    written: str
    start: int
    end: int
    term: Term | None = None
    supplements: Supplements = Supplements()
    probation: Duration | None = None
    then_served: Term | None = None
    remaining: bool = False

    @property
    def name(self) -> str | None:
        return official_name(self.written)

    @property
    def is_principal(self) -> bool:
        return self.term is None or self.term.penalty is not Penalty.SUPPLEMENTARY

    def add(self, phrase: Phrase, locate: Locate) -> bool:
        """Takes a supplementary penalty. False if it is unreadable, or contradicts one already taken."""
        had = self.supplements
        if phrase.says is Says.FINE:
            fine = parse_number(phrase.detail)
            if fine is None or had.fine not in (None, fine):
                return False
            self.supplements = replace(had, fine=fine)
        elif phrase.says is Says.CONFISCATION:
            self.supplements = replace(had, confiscation=True)
        elif phrase.says is Says.RIGHTS and "终" in phrase.text:
            self.supplements = replace(had, rights_lost_for_life=True)
        elif phrase.says is Says.RIGHTS:
            length = duration_in(phrase.text, locate(*phrase.span))
            if length is None or had.rights_lost not in (None, length):
                return False
            self.supplements = replace(had, rights_lost=had.rights_lost or length)
        if self.supplements != had:
            self.end = phrase.span.end
        return True

    def charge(self, locate: Locate) -> Charge:
        span = locate(self.start, self.end)
        return Charge(self.name, self.written, self.term, self.supplements, span, self.remaining)


@dataclass(slots=True, eq=False)
class Draft:
    name: str
    start: int
    end: int
    counts: list[Count] = field(default_factory=list)
    total: Count | None = None
    carried: list[Count] = field(default_factory=list)
    revoked: str = ""  # 缓刑 or 假释
    unread: list[Span] = field(default_factory=list)

    @property
    def served(self) -> Count | None:
        """The combined sentence, or the only charge's where nothing has to be combined."""
        principal = any(count.is_principal for count in self.carried)
        alone = len(self.counts) == 1 and not principal and not self.revoked
        if self.total or alone:
            return self.total or self.counts[0]
        # Exemption leaves nothing to combine.
        punished = [c for c in self.counts if not (c.term and c.term.penalty is Penalty.EXEMPT)]
        return (
            (punished or self.counts)[0] if len(punished) < 2 <= len(self.counts) and not principal else None
        )

    def absorb(self, later: "Draft") -> None:
        """Takes in what the verdict says when it names the defendant again."""
        self.counts += later.counts
        self.total = later.total or (None if later.counts else self.total)
        self.carried += later.carried
        self.unread += later.unread
        self.revoked = self.revoked or later.revoked
        self.end = max(self.end, later.end)

    def sentence(self, locate: Locate) -> Sentence:
        served = self.served
        gaps = [Span(c.start, c.end) for c in self.counts if c.term is None or c.name is None]
        if (served is None or served.term is None) and not (gaps or self.unread):
            gaps.append(Span(self.start, self.end))
        served = served or Count("", 0, 0)
        return Sentence(
            self.name,
            tuple(count.charge(locate) for count in self.counts),
            served.term,
            served.probation,
            served.supplements,
            tuple(count.charge(locate) for count in self.carried),
            probation_revoked=self.revoked == "缓刑",
            span=locate(self.start, self.end),
            unread=tuple(locate(*span) for span in joined([*self.unread, *gaps])),
            parole_revoked=self.revoked == "假释",
            then_served=served.then_served,
        )


def charge_names(words: str) -> list[str]:
    """The charges in the words after 犯, without notes such as （未遂） or ，系累犯."""
    words = re.sub(r"(?<=罪)（[^（）]*）|（(?:犯罪)?(?:未遂|既遂|中止|预备)）", "", words).strip('，、“”"')
    if official_name(words) and not re.search("(?<!犯)罪[、，和及与]", words):
        return [words]
    first, *rest = (part.removeprefix("犯") for part in re.split(r"(?<=[^犯]罪)[、，和及与]", words))
    if not official_name(first) and (whole := re.match(r".{2,}?罪(?!所得|活动|方法|分子)", first)):
        first = whole[0] if official_name(whole[0]) else first
    return [first, *(name for name in rest if name.endswith("罪") and official_name(name))]


def without_repeats(carried: list[Count]) -> list[Count]:
    """A verdict names an earlier sentence when it revokes the probation, and again when it combines it."""
    by_term: dict[Term | None, dict[str, Count]] = {}
    for count in carried:
        same = by_term.setdefault(count.term, {})
        key = count.name or count.written
        if key and "" in same:
            same[key] = replace(same.pop(""), written=count.written)
        elif key or not same:
            same.setdefault(key, count)
    kept = [count for same in by_term.values() for count in same.values()]
    left = [count for count in kept if count.remaining and count.is_principal]
    if len(left) == 1 and len(kept) == 2 and len({count.name for count in kept if count.written}) < 2:
        # The remainder stands for the whole.
        return [replace(left[0], written=left[0].written or kept[0].written)]
    return kept


def joined(spans: list[Span]) -> list[Span]:
    """In order, with those that touch made one."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end + 1:
            span = Span(merged[-1].start, max(merged.pop().end, span.end))
        merged.append(span)
    return merged
