"""The defendants as the heading introduces them."""

import re
from dataclasses import dataclass

from cptp_core.judgment.names import ROLE, is_unit
from cptp_core.text.span import Span

_NAME = r"(?:[^，。；：、（）]|（[^，。；：（）]{2,6}）(?=[^，。；：、（）]{0,20}公司)){1,40}?"
_INTRODUCED = re.compile(
    rf"(?P<role>{ROLE})：?(?:自[报称](?:姓?名)?)?(?P<name>{_NAME})"
    r"(?=[，。；：（]|[男女][，、。1]|(?:19|20)\d\d年|曾用名|因涉嫌|因本案)"
)
_OTHER_PARTY = re.compile(
    r"(?<=[。；])(?:指定|委托|指派|法定|诉讼|共同)*(?:辩护人|代理人|代表人|(?:原审)?(?:刑事)?附带民事|被害人)"
)
_PROCEEDINGS = re.compile(
    r"起诉书|检察院(?:以|指控|于)|机关(?:以|指控)|法院审理|法院就|一案|本案由|自诉人[^。，]{1,30}以被告人"
)
_NOT_CRIMINAL = re.compile(
    r"(?<![暨即及、人）])(?:原审)?(?:刑事)?(?:附带)?民事(?:诉讼)?$|附民$|[系为是与的和同被：，]$"
)
_CIVIL_ROLE = re.compile(r"^(?:原审)?上诉人（(?![^）]*(?<!诉讼)(?<!民事)被告(?:人|单位))")
_PROSE = re.compile(
    r"[的因系被于在曾犯及均与对现已到]..|辩护|附带|[父母妻夫子女兄弟姐妹]亲?$(?<=之.)|^之|不服|到庭"
)
_ACCUSED = re.compile(r"指控(?:原审)?被告(?:人|单位)([^。；]{2,400}?)(?:涉嫌)?犯")


@dataclass(frozen=True, slots=True)
class Entry:
    """One defendant's paragraph, in the cleaned text."""

    name: str
    role: str
    span: Span

    @property
    def is_unit(self) -> bool:
        return "单位" in self.role or is_unit(self.name)


def find_entries(text: str, parties: Span) -> list[Entry]:
    proceedings = _PROCEEDINGS.search(text, *parties)
    introduced: dict[str, re.Match[str]] = {}
    for found in _INTRODUCED.finditer(text, *parties):
        name, before = found["name"], text[max(found.start() - 12, 0) : found.start()]
        described = re.match(
            r"(?:（[^（）]{0,60}）)?[，。]?(?:[男女][，。]|曾用名|绰号)", text[found.end() : found.end() + 70]
        )
        late = proceedings and found.start() > proceedings.start() and introduced
        if (
            not (_NOT_CRIMINAL.search(before) or _CIVIL_ROLE.match(found["role"]))
            and (described or not (late or _is_prose(name)))
            and len(name) <= (40 if is_unit(name) or "单位" in found["role"] else 20)
        ):
            introduced.setdefault(name, found)
    starts = [found.start() for found in introduced.values()]
    entries = [
        Entry(name, found["role"], Span(found.start(), _end(text, found.end(), limit)))
        for (name, found), limit in zip(introduced.items(), [*starts[1:], parties.end], strict=False)
    ]
    return entries or _accused(text, parties)


def _is_prose(name: str) -> bool:
    return not is_unit(name) and (len(name) < 2 or (len(name) > 3 and bool(_PROSE.search(name))))


def _end(text: str, start: int, limit: int) -> int:
    if other := _OTHER_PARTY.search(text, start, limit):
        limit = other.start()
    if proceedings := _PROCEEDINGS.search(text, start, limit):
        limit = max(text.rfind("。", start, proceedings.start()) + 1, start)
    return limit


def _accused(text: str, parties: Span) -> list[Entry]:
    """Where the personal details were cut before publication, the charge still names the defendants."""
    accused = _ACCUSED.search(text, *parties)
    if not accused:
        return []
    names = dict.fromkeys(re.sub(ROLE, "", name) for name in re.split("[、，]", accused[1]))
    return [Entry(name, "", Span(accused.start(), accused.start())) for name in names if not _is_prose(name)]
