"""An earlier judgment as a verdict quotes it, to revoke a probation or to merge its sentence in."""

import re
from dataclasses import dataclass, field

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.verdict.drafts import Count, Draft

_CLOSER = re.compile(
    r"部[分份]|的(?:宣告|适用)?缓刑|缓刑[^，。；]{0,8}的(?:判决|执行|宣告|决定)|假释|缓刑[，。；]|缓刑$"
)
_REMAINING = re.compile(r"[余残]刑|剩余|余下|(?:未|没有)(?:执行|服)")
_LONGEST_GAP = 30


@dataclass(slots=True)
class Quote:
    start: int
    revokes: bool
    speaker: Draft | None  # whose sentence was being read in the same item
    end: int = 0
    counts: list[Count] = field(default_factory=list)
    total: Count | None = None
    charge: str = ""  # the one whose penalty comes next

    def is_closed(self, text: str, at: int) -> bool:
        """Whether a revocation has said what it revokes: ……的缓刑部分."""
        return bool(_CLOSER.search(text, max(self.start, at - 400), at))

    def add(self, text: str, gap_start: int, start: int, end: int) -> Count:
        """A new count for the penalty at this place."""
        since = max(self.counts[-1].end if self.counts else self.start, start - 2 * _LONGEST_GAP)
        written = self.charge or _charge_in(text[max(gap_start, start - _LONGEST_GAP) : start])
        count = Count(written, max(since, min(gap_start, start)), end)
        count.remaining = bool(
            _REMAINING.search(text, since, start) or re.match("中?尚?未执行", text[end : end + 5])
        )
        self.counts.append(count)
        self.charge = ""
        return count

    def revoked(self, text: str) -> str:
        words = text[self.start : self.end]
        return next((what for what in ("假释", "缓刑") if self.revokes and what in words), "")

    def carried(self) -> list[Count]:
        """Each charge where the quote gives their terms, and otherwise their combined sentence."""
        return [self.total] if self.total and not any(count.term for count in self.counts) else self.counts


def _charge_in(words: str) -> str:
    """A charge named without 犯 and 判处 around it: 与前罪盗窃罪的有期徒刑一年."""
    end = words.rfind("罪") + 1
    names = (words[start:end] for start in range(max(end - 20, 0), end - 2))
    return next((name for name in names if name[0] not in "犯因原前与的罪、，" and official_name(name)), "")
