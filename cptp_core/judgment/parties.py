"""The defendants as the heading introduces them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from cptp_core.judgment.names import ROLE, check_number, is_unit
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_NAME = r"(?:(?!被告人)[^，。；：、（）]|（[^，。；：（）]{2,6}）(?=[^，。；：、（）]{0,20}公司)){1,40}?"
_INTRODUCED = lazy(
    rf"(?P<role>{ROLE})(?:姓名)?：?(?:自[报称](?:姓?名)?)?(?P<name>{_NAME})"
    r"(?=[，。；：]|（(?![^）]{2,6}）[^，。；：、（）]{0,20}公司)|[男女][，、。1]|(?:19|20)\d\d年|曾用名|又名|因涉嫌|因本案|性别|现[羁在住])"
)
_DESCRIBED = lazy(r"(?:（[^（）]{0,60}）)?[，。]?(?:[男女][，。]|曾用名|绰号)")
_OTHER_PARTY = lazy(
    r"(?<=[。；])(?:指定|委托|指派|法定|诉讼|共同){0,3}(?:辩护人|代理人|代表人|(?:原审)?(?:刑事)?附带民事|被害人)"
)
_PROCEEDINGS = lazy(
    r"起诉书|(?:检察院|机关)指控|法院审理|法院就|本案由|自诉人[^。，]{1,30}以被告人"
    r"|(?:(?:检察院|机关)以|一案)(?![^。]{0,40}(?:逮捕|取保|拘留))"  # 检察院以涉嫌盗窃罪批准逮捕
)
_NOT_ON_TRIAL = lazy(
    r"(?<![暨即及、人）])(?:原审)?(?:刑事)?(?:附带)?民事(?:诉讼)?$|附民$|[系为是与的和同被：，]$"
)
_CIVIL_APPELLANT = lazy(r"^(?:原审)?上诉人（(?![^）]*(?<!诉讼)(?<!民事)被告(?:人|单位))")
_PROSE = lazy(
    r"[的因系被于在曾犯及均与对现已到]..|辩护|附带|之[父母妻夫子女兄弟姐妹]|^之|不服|到庭|情况|信息|意见|罪|检察院|[决定]书|证据|判处|分别"
)
_CHARGED = lazy(r"(?:被告人|上诉人)）?([^，。；：、犯]{1,20})犯(?!罪)")
_ACCUSED = lazy(r"指控(?:原审)?被告(?:人|单位)([^。；]{2,400}?)(?:涉嫌)?犯")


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
    """Two entries have one name only where each gives personal details: publication masks names alike."""
    opens = proceedings_start(text, parties)
    introduced: list[tuple[str, re.Match[str]]] = []
    described: dict[str, bool] = {}
    charged = set(_CHARGED.findall(text))
    for found in _INTRODUCED.finditer(text, *parties):
        name, details = found["name"], bool(_DESCRIBED.match(text, found.end()))
        if name not in charged and (longer := text[found.start("name") : found.end() + 1]) in charged:
            name = longer  # it ends in 男
        in_prose = (
            found.start() > opens
            or _is_prose(name)
            or any(name[:n] in described for n in range(2, len(name)))
        )
        is_new = name not in described or (details and described[name])
        if is_new and _is_on_trial(text, found, details) and (details or name in charged or not in_prose):
            introduced.append((name, found))
            described[name] = details
            check_number(len(introduced))
    limits = [end for _, end in pairwise([*(found.start() for _, found in introduced), parties.end])]
    return [
        Entry(name, found["role"], Span(found.start(), _end(text, found.end(), limit)))
        for (name, found), limit in zip(introduced, limits, strict=True)
    ] or _accused(text, parties)


def proceedings_start(text: str, within: Span) -> int:
    """Where the sentence begins that leaves the parties for the course of the case."""
    found = _PROCEEDINGS.search(text, *within)
    return max(text.rfind("。", within.start, found.start()) + 1, within.start) if found else within.end


def _is_on_trial(text: str, found: re.Match[str], described: bool) -> bool:
    name, before = found["name"], text[max(found.start() - 12, 0) : found.start()]
    before = before.rstrip("，") + "。" if described and before.endswith("，") else before
    longest = 40 if is_unit(name) or "单位" in found["role"] else 20
    return len(name) <= longest and not (
        _NOT_ON_TRIAL.search(before) or _CIVIL_APPELLANT.match(found["role"])
    )


def _is_prose(name: str) -> bool:
    return not is_unit(name) and (
        len(name) < 2 or (bool(_PROSE.search(name)) and (len(name) > 3 or name.endswith("于")))
    )


def _end(text: str, start: int, limit: int) -> int:
    other = _OTHER_PARTY.search(text, start, limit)
    return proceedings_start(text, Span(start, other.start() if other else limit))


def _accused(text: str, parties: Span) -> list[Entry]:
    """Where the personal details were cut before publication, the charge still names the defendants."""
    accused = _ACCUSED.search(text, *parties)
    if not accused:
        return []
    names = dict.fromkeys(re.sub(ROLE, "", name) for name in re.split("[、，]", accused[1]))
    check_number(len(names))
    return [Entry(name, "", Span(accused.start(), accused.start())) for name in names if not _is_prose(name)]
