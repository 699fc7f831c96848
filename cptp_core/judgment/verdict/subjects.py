"""Whom the words of a verdict speak of."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cptp_core.judgment.mentions import MASK, ORDINAL
from cptp_core.judgment.model import Conviction
from cptp_core.judgment.names import ROLE, is_unit, meant_by
from cptp_core.text.patterns import lazy

_CALLED = lazy(rf"{ROLE}：?|罪犯|被告：?|被人|告人")
_ASIDE = lazy(r"（[^（）]{0,60}）")
_LEAD = r"(?:裁判结果|判决|改判|判处|认定|宣告|依法|分别|[即对以：，、“”\"])*"
_LINK = (
    r"(?:的?行为|因本案|在本案中|[二三两]人|分别|依法|判处|改判|[均各因又还另现并且已所亦其的：，、“”\"])*"
)
_BARE = lazy(rf"{_LEAD}(.*?){_LINK}")
_ONLY_LINK = lazy(_LINK)
_BETWEEN_NAMES = lazy(rf"[、，和及与]?(?:{ROLE})|、")
_LIKE_A_NAME = lazy(r"[^，。；：]{1,20}")


@dataclass(frozen=True)
class Roll:
    """What is known of the defendants before the verdict is read."""

    names: Sequence[str]  # a masked name that two of them share is listed twice
    units: frozenset[str] = frozenset()
    aliases: Mapping[str, str] = field(default_factory=dict)
    convictions: Mapping[str, Sequence[Conviction]] = field(default_factory=dict)
    convicted_of: Mapping[str, str] = field(default_factory=dict)  # on appeal: the one charge found below

    @cached_property
    def _spellings(self) -> list[str]:
        return sorted({*self.names, *self.aliases}, key=len, reverse=True)

    def blanked(self, text: str) -> str:
        """With names blanked out, as 王向前犯 must not read as 前犯."""
        for name in self._spellings:
            for before in "人）、":
                text = text.replace(before + name, before + "□" * len(name))
            text = text.replace(f"{name}犯", "□" * len(name) + "犯")
        return text

    def mentioned(self, words: str) -> list[str]:
        """The known names in some words, in their order."""
        places = {}
        for name in self._spellings:
            at = words.find(name)
            while at >= 0 and name[-1] in MASK and _goes_on(words[at + len(name) : at + len(name) + 3]):
                at = words.find(name, at + 1)
            if at >= 0:
                places[at] = self.aliases.get(name, name)
                words = words.replace(name, "□" * len(name)) if name[-1] not in MASK else words
        return list(dict.fromkeys(name for _, name in sorted(places.items())))

    def split(self, words: str) -> tuple[str, str]:
        """The defendant with whose name some words begin, if any, and the rest."""
        name = next((name for name in self._spellings if words.startswith(name)), "")
        return self.aliases.get(name, name), words[len(name) :]


class Subjects:
    """Reads the names before a charge or a penalty, and keeps the slips that it meets."""

    def __init__(self, roll: Roll, verdict: str) -> None:
        self.roll = roll
        self.units = set(roll.units)
        self.slips: dict[str, str] = {}  # as written, with the name meant
        self._bracketed = [name for name in roll.names if "（" in name]
        plain = _ASIDE.sub("", verdict)
        self._unsentenced = [name for name in dict.fromkeys(roll.names) if f"{name}犯" not in plain]

    def of(self, gap: str) -> list[str] | None:
        """Those named at the end of a gap: empty if it names nobody, None if its words are not understood."""
        if bracketed := [name for name in self._bracketed if gap.endswith(name)]:  # 示例（南屏）有限公司
            return bracketed[:1]
        words = _ASIDE.sub("", gap).rpartition("）")[2]
        called = _last_run(words)
        listed = _bare(
            words[called.end() :] if called else words.rstrip("，").rpartition("，")[2], lead=not called
        )
        if not listed:
            return []
        unit = bool(called and "单位" in called[0])
        names = [self._name(part, sure=bool(called), unit=unit) for part in self._parts(listed)]
        return [name for name in names if name] if all(names) else None

    def _parts(self, listed: str) -> list[str]:
        parts = [part.partition("，")[0] for part in _BETWEEN_NAMES.split(listed) if part]
        for joint in "和及与":
            pair = parts[-1].split(joint) if parts else []
            if len(pair) == 2 and set(pair) <= set(self.roll.names):
                parts[-1:] = pair
        return parts

    def _name(self, written: str, sure: bool, unit: bool) -> str | None:
        for ending in ("", *"均各因又还另现并且已所亦其的"):  # a name may end like a linking word
            name, rest = self.roll.split(written + ending)
            if name and _ONLY_LINK.fullmatch(rest):
                return name
        known = [name for name in self.roll.names if written.endswith(name) and len(written) - len(name) < 5]
        if known and not sure:  # 被告人 itself was mistyped
            return max(known, key=len)
        if meant := meant_by(written, self._unsentenced):
            self._unsentenced.remove(meant)  # another spelling is another person
            self.slips[written] = meant
        if written in self.slips:
            return self.slips[written]
        if unit or is_unit(written):
            self.units.add(written)
            return written
        plausible = sure or (not self.roll.names and len(written) < 5)
        return written if plausible and _LIKE_A_NAME.fullmatch(written) else None


def _last_run(words: str) -> re.Match[str] | None:
    """The 被告人 that begins the last list of names."""
    first = None
    for called in _CALLED.finditer(words):
        joined = first and re.fullmatch(r"[^，。；：]{2,60}[、，和及与]", words[first.end() : called.start()])
        first = first if joined else called
    return first


def _bare(words: str, lead: bool) -> str:
    found = _BARE.fullmatch(words[:200] if lead else "\0" + words[:200])
    return found[1].removeprefix("\0") if found else ""


def _goes_on(following: str) -> bool:
    return bool(re.match(rf"[{MASK}{ORDINAL}]|\d\d?(?!\d)", following))
