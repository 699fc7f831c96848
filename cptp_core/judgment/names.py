"""Who is on trial: names from the heading or from bare facts, and a verdict's spelling of them."""

import re
from collections import Counter
from collections.abc import Sequence

from cptp_core.errors import CptpError
from cptp_core.judgment.charges import differs_by_one
from cptp_core.judgment.mentions import FULL_NAME, MASK, MASKED_NAME, ORDINAL
from cptp_core.text.patterns import lazy

MOST_DEFENDANTS = 500

ROLE = (
    r"(?:(?:原审|一审|原)?(?:被告人|被[*×X][甲人]|上诉人|被告单位|上诉单位)(?:（(?:原审|一审|暨|即|附带|自诉|反诉|刑事)[^（）]{0,30}）)?"
    r"(?:[暨即及、]?(?:刑事)?附带民事(?:诉讼)?被告人?)?)"
)
"""What a defendant is called before the name. It has no capturing group."""

_UNIT = lazy(
    r"(?:公司|[集社]团|合作社|委员会|事务所|中心|医院|学校|小组|商行|[经营业务]部)$|.{4}[厂店局站所院会社矿场处队馆]$|公司"
)
_IN_STORY = lazy(
    rf"(?:被告人|上诉人|犯罪嫌疑人)）?：?(?=({MASKED_NAME}|[\u4e00-\u9fff][{MASK}]{{1,3}}|{FULL_NAME}))"
)
_NO_NAME = lazy(r"[的在与和及于对系向到为已因将以犯供归无案均当自等]")
_WORDS = lazy(
    "曾经|曾因|常[年常]|应[当予]|成立|安排|连续|全部|任[职何]|支付|计划|平时|查[获明]|方面|相关|商[量议定]|谈|开|强[行奸制]|单独|利用"
)
_MASKED = lazy(f"[{MASK}]")
_GOES_ON = lazy(rf"[{MASK}{ORDINAL}]|\d{{1,2}}(?!\d)")
_NUMBERED = lazy(rf"[{ORDINAL}\d一二三四五六七八九]$")


def check_number(defendants: int) -> None:
    if defendants > MOST_DEFENDANTS:
        raise CptpError("reading.too-many-defendants", limit=MOST_DEFENDANTS)


def is_unit(name: str) -> bool:
    return bool(_UNIT.search(name))


def names_in_story(text: str, given: str | None = None) -> list[str]:
    """Those called 被告人 in running prose, where nothing marks a name's end; `given` is left out."""
    if given:
        first, *rest = text.split(given)
        text = first + "".join((given if _GOES_ON.match(after) else "□") + after for after in rest)
    seen = Counter(found[1] for found in _IN_STORY.finditer(text))
    names: Counter[str] = Counter()
    for name, count in seen.most_common(MOST_DEFENDANTS):
        if _MASKED.search(name):
            names[_whole(name, text)] += count
        elif not (_NO_NAME.match(name, 1) or _WORDS.match(name)) and (count > 2 or not _NO_NAME.match(name)):
            names[_whole(name[:2], text)] += count
    least = min(max(*names.values(), text.count("被告人□"), 0) / 5, 2)
    return [name for name, count in names.items() if count >= least]


def _whole(name: str, text: str) -> str:
    """A further character belongs to a name only if it nearly always follows."""
    following = Counter(re.findall(rf"{re.escape(name)}(.?)", text))
    character, count = following.most_common(1)[0]
    sure = count > 0.7 * following.total() and (count > 2 or not _MASKED.search(name))
    if len(name) < 3 and sure and "\u4e00" <= character <= "\u9fff" and not _NO_NAME.match(character):
        return name + character
    return name


def meant_by(written: str, names: Sequence[str]) -> str | None:
    """The one name of which this is a slip: a character wrong, missing or extra, or masked otherwise."""
    near = [name for name in names if _is_slip(written, name)]
    return near[0] if len(near) == 1 else None


def _is_slip(written: str, name: str) -> bool:
    if _NUMBERED.search(written) and _NUMBERED.search(name) and written[:-1] == name[:-1]:
        return not _MASKED.search(name)  # 张某甲 and 张某乙 are two people
    masked = _MASKED.search(written + name) and written[0] == name[0]
    return differs_by_one(written, name) or bool(masked and _MASKED.search(written[1:2] + name[1:2]))
