"""From a charge as a court writes it to today's official name."""

import json
import re
from functools import cache, lru_cache

from cptp_core.paths import RESOURCES
from cptp_core.text.clean import normalise

LONGEST_NAME = 45

# Other wordings that courts use on purpose.
_VARIANTS = {
    "国边境": "国（边）境",
    "偷越国境": "偷越国（边）境",
    "偷越边境": "偷越国（边）境",
    "国、边境": "国（边）境",
    "食品安全标准": "安全标准",
    "国家重点保护的珍贵": "珍贵",
    "帐": "账",
    "剌": "刺",
}
_MISSPELLINGS = {
    "罪罪": "罪",
    "交通事故罪": "交通肇事罪",
    "交通肇事逃逸罪": "交通肇事罪",
    "吸食毒品": "吸毒",
    "容留吸毒": "容留他人吸毒",
    "容留他人卖淫": "容留卖淫",
    "贩毒罪": "贩卖毒品罪",
    "贩买": "贩卖",
    "以威胁方法": "以危险方法",
    "防害": "妨害",
    "妨碍": "妨害",
    "隐满": "隐瞒",
    "公司工作人员": "公司人员",
    "企业工作人员": "企业人员",
    "单位工作人员": "单位人员",
}


@cache
def official_names() -> tuple[str, ...]:
    """The 483 names in force, in the order of the Criminal Law."""
    return tuple(dict.fromkeys(_table().values()))


def official_name(written: str) -> str | None:
    """The one charge that a selective (贩卖毒品罪), former or misspelt name can mean, or None."""
    name = _tidy(written)
    return _proper(name) or _misspelt(name) if 2 < len(name) <= LONGEST_NAME else None


def is_misspelt(written: str) -> bool:
    return official_name(written) is not None and _proper(_tidy(written)) is None


def differs_by_one(a: str, b: str) -> bool:
    """Whether one character is wrong, missing or extra."""
    a, b = sorted((a, b), key=len)
    if a == b or len(b) - len(a) > 1:
        return False
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(a))
    return a[at + (len(a) == len(b)) :] == b[at + 1 :]


@cache
def _table() -> dict[str, str]:
    """Each official and former name, with the official one."""
    names = json.loads((RESOURCES / "dictionary" / "charges.json").read_text("utf-8"))
    return {name: name for name in names["official"]} | names["former"]


@lru_cache(maxsize=4096)
def _tidy(written: str) -> str:
    name = re.sub(r"（[^（）]{2,8}）|[“”\"]", "", normalise(written)).replace("，", "、").strip("、。")
    for variant, usual in _VARIANTS.items():
        name = name.replace(variant, usual)
    return name if name.endswith("罪") else name + "罪"


@lru_cache(maxsize=4096)
def _proper(name: str) -> str | None:
    if name in _table():
        return _table()[name]
    bare = name.replace("、", "")
    letters = set(bare)
    near = {full: official for full, official in _table().items() if letters.issubset(full)}
    # A lone verb is a charge only where no object is shared: 窝藏罪 is one, and 走私罪 is not.
    if found := {
        official
        for full, official in near.items()
        if _selects(bare, full) and (len(bare) > 3 or _of_lone_verbs(full))
    }:
        return _only(found)
    *others, last = name.split("、")  # alternatives in another order: 运输、贩卖毒品罪
    return _only(
        {
            official
            for full, official in near.items()
            if others
            and all(other.removeprefix("非法") in full for other in others)
            and (_selects(last, full) or _selects("非法" + last, full))
        }
    )


def _of_lone_verbs(name: str) -> bool:
    return all(len(part) == 2 for part in name.removesuffix("罪").split("、"))


def _selects(bare: str, full: str, start: int = 0) -> bool:
    """Whether `bare` is `full` less some alternatives, each a stretch that begins or ends with 、."""
    if bare == "罪":
        return start > 0 and (full[start:] == "罪" or full.startswith("、", start))
    for at in range(start, len(full)):
        if at == start or "、" in (full[start], full[at - 1]):
            for length in range(2, len(bare)):
                if not full.startswith(bare[:length], at):
                    break
                if _selects(bare[length:], full, at + length):
                    return True
    return False


@lru_cache(maxsize=4096)
def _misspelt(name: str) -> str | None:
    for wrong, right in _MISSPELLINGS.items():
        name = name.replace(wrong, right)
    if found := _proper(name):
        return found
    # In a short name, one character is too much of the evidence.
    return _only(
        {official for full, official in _table().items() if len(full) > 4 and differs_by_one(name, full)}
    )


def _only(names: set[str]) -> str | None:
    return names.pop() if len(names) == 1 else None
