"""Weights of drugs, and alcohol in the blood."""

import re
from collections.abc import Iterator

from cptp_core.judgment.discourse import Discourse
from cptp_core.judgment.facts import Amount, Measure
from cptp_core.judgment.figures import Figures
from cptp_core.text.numerals import NUMBER, parse_number

# Each kind, its other names, and the grams of it that make a "large quantity" (数量大).
DRUGS = {
    "MDMA": ("亚甲基?二氧基?甲基?(?:苯丙胺|安非他明)|摇头丸", 100),
    "甲基苯丙胺": ("甲基安非他[明命]|冰毒|麻[古果谷]", 50),
    "海洛因": ("海洛英|二乙酰吗啡|白粉", 50),
    "可卡因": ("古柯碱", 50),
    "氯胺酮": ("[Kk]粉|[Kk]仔", 500),
    "吗啡": ("", 100),
    "芬太尼": ("", 125),
    "甲卡西酮": ("", 200),
    "鸦片": ("", 1000),
    "美沙酮": ("", 1000),
    "曲马多": ("", 2000),
    "可待因": ("", 5000),
    "大麻": ("四氢大麻酚", 150_000),
    "咖啡因": ("安[钠纳]咖", 200_000),
}
_KINDS = list(DRUGS)
_DRUG = re.compile("|".join(f"({kind}{'|' * bool(alias)}{alias})" for kind, (alias, _) in DRUGS.items()))
_GRAMS = {"千克": 1000, "公斤": 1000, "kg": 1000, "毫克": 0.001}
_WEIGHT = re.compile(rf"(?P<number>{NUMBER})[余多]?(?P<unit>公斤|毫克|[kK][gG]|克(?!拉)|[gG](?![a-zA-Z\d]|内存|版|手机))")
_NOT_THE_DRUG = re.compile(r"(?:每[^，、]{0,5}|不满|不足|毛重[^，]{0,3}|含包装[^，]{0,4}|[取耗留]样?|含量为?|元/?)$")
_LEVEL = re.compile(
    rf"(?P<number>{NUMBER})(?:mg|㎎|毫克|亳克)(?:[/∕╱每]?(?P<hundred>[1lI][0O]{{2}}|一?百|d)?(?P<volume>m?[l1I]|毫升|㎖)|(?P<percent>%))?",
    re.IGNORECASE,
)


def find_drugs(figures: Figures) -> Iterator[Amount]:
    discourse = figures.discourse
    named = {_KINDS[(found.lastindex or 1) - 1] for found, _ in discourse.find(_DRUG)}
    if not named and "毒品" not in discourse.text:
        return
    for found, index in discourse.find(_WEIGHT):
        before, after = discourse.around(found, index)
        value = parse_number(found["number"])  # 2千克 is read as 2千 grams
        if value and not _NOT_THE_DRUG.search(before) and not re.match(r"以[上下]|/|\d+元", after):
            grams = round(value * _GRAMS.get(found["unit"].lower(), 1), 6)
            kind = next(iter(named)) if len(named) == 1 else _kind(discourse, found, index)
            yield figures.amount(Measure.DRUG, grams, found, index, kind)


def _kind(discourse: Discourse, found: re.Match[str], index: int) -> str:
    """The drug named with a weight, or else the one that the analysis after it finds."""
    before, after = discourse.around(found, index)
    text, sentence = discourse.text, discourse.clauses[index].sentence
    own = re.split(r"克[、和及与）]", before)[-1]
    analysed = re.compile("检出|检见|含有|成[分份]|均?[系为是]").search(text, found.end(), found.end() + 250)
    drug = (
        _DRUG.match(re.sub("^的?(?:毒品|疑似|“)*", "", after))
        or next(_DRUG.finditer(own), None)
        or (analysed and _DRUG.search(text, analysed.start(), analysed.end() + 20))
        or next(reversed(list(_DRUG.finditer(text, sentence.start, found.start()))), None)
        or _DRUG.search(text, found.end(), found.end() + 400)
    )
    return _KINDS[(drug.lastindex or 1) - 1] if drug else ""


def find_blood_alcohol(figures: Figures) -> Iterator[Amount]:
    """`detail` is "breath" for a roadside test, which counts only where no blood was drawn."""
    discourse = figures.discourse
    for found, index in discourse.find(_LEVEL):
        before, after = discourse.around(found, index)
        lead = "".join(clause.text for clause in reversed(discourse.earlier(index, 3))) + before
        value = parse_number(found["number"])
        if not value or not re.search("乙醇|酒精|血|醉|呼气", lead + after):
            continue
        if re.search(r"(?:标准|临界值|阈值|大于|≥|>|等于|超过|超出)[^，含]{0,6}$", before) or re.match("以上|的?[^，]{0,6}(?:标准|临界)", after):
            continue
        if re.search("被害人|死者", before) and "被告人" not in before:
            continue
        if found["volume"] and not found["hundred"]:
            value *= 100 if value < 10 and len(found["volume"]) > 1 or found["volume"] == "㎖" else 1
        tests = re.findall("呼[气吸]|吹气|血|鉴定", lead)
        breath = bool(tests) and (tests[-1] not in ("血", "鉴定") or bool(re.search("呼[气吸]|吹气", before)))
        if value < 1000:
            yield figures.amount(Measure.BLOOD_ALCOHOL, round(value, 3), found, index, "breath" if breath else "")
