"""Weights of drugs, and alcohol in the blood."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from cptp_core.judgment.discourse import Discourse
from cptp_core.judgment.facts import Amount, Measure, Part, Role
from cptp_core.judgment.figures import FIGURE, Figures
from cptp_core.judgment.mentions import MARK, MASKED_NAME
from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy

# The kinds as the law's tables name them, gravest by weight first, each with its other names.
DRUGS = {
    "二氢埃托啡": "",
    "甲基苯丙胺": "甲基安非他[明命]|甲基苯[丙炳]|冰毒|麻[古果谷]",
    "海洛因": "海洛英|二乙酰吗啡|白粉",
    "可卡因": "古柯碱",
    "MDMA": "亚甲基?二氧基?甲基?(?:苯丙胺|安非他明)|摇头丸",
    "吗啡": "",
    "芬太尼": "",
    "甲卡西酮": "",
    "哌替啶": "杜冷丁|度冷丁",
    "氯胺酮": "氯氨酮|K[粉仔]|k[粉仔]",
    "鸦片": "",
    "美沙酮": "",
    "曲马多": "",
    "γ-羟丁酸": "羟基?丁酸",
    "大麻油": "",
    "可待因": "",
    "丁丙诺啡": "",
    "大麻脂": "大麻树脂",
    "三唑仑": "三唑伦",
    "安眠酮": "甲喹酮",
    "阿普唑仑": "",
    "恰特草": "",
    "大麻叶": "大麻",
    "咖啡因": "",
    "罂粟壳": "",
    "安钠咖": "安纳咖",
    "尼美西泮": "",
    "艾司唑仑": "",
    "地西泮": "",
}
_KINDS = list(DRUGS)
_WORDINGS = {kind: f"{kind}|{alias}".rstrip("|") for kind, alias in DRUGS.items()}
_DRUG = lazy("|".join(_WORDINGS.values()))
_GRAMS = {"公斤": 1000, "kg": 1000, "毫克": 0.001}
_WEIGHT = lazy(
    rf"{FIGURE}[余多]?(?P<unit>公斤|毫克|[kK][gG]|克(?!拉)|[gG](?![a-zA-Z\d]|内存|版|手机))",
    keys="克 公斤 g G",
)
_NOT_THE_DRUG = lazy(
    r"(?:每[^，、]{0,5}|不满|不足|毛重[^，]{0,3}|含包装[^，]{0,4}|[取耗留]样?|含量为?|吸食[了掉]?约?|元/?)$|协助[^，]*抓获|折[抵算合]|检举|揭发"
)
_NOT_A_DRUG = lazy(r"以[上下]|/|\d+元|[^，]{0,12}未检[出见]|的?(?:黄金|金[项手戒耳])")
_ANALYSED = lazy("(?<!未)检[出见]|含有|成[分份]|均?[系为是]")
_WEIGHED = lazy("净重|称[量重]|计量|[，共]重|^重|毒品重")
_ONLY_WEIGHED = lazy("(?:经?称量?|[合共]计?)?净?重|[合共]计")
_ORDERED = lazy("购买|求购|订购|约定|商定|联系|欲")
_STOCKED = lazy(rf"(?:从(?!(?:被告人)?{MARK})[^，]*|^[^，向]*{MARK}[^，向]*)(?:购[买得进入]|买[了来到])")
_SOLD = lazy("贩卖|出售|[卖售]给")
_HAUL = lazy("[查缴起搜]获|[搜查]出|扣押|收缴|净重")
_LEVEL = lazy(
    rf"{FIGURE}（?(?:mg|㎎|毫克|亳克)(?:（?乙醇）?)?(?:[/∕╱每]?(?P<hundred>[1lI][0O]{{2}}|一?百|d)?(?P<volume>m?[l1I]|毫升|㎖)|%)?",
    re.IGNORECASE,
    keys="克 g G ㎎",
)
_LEGAL_LIMIT_BEFORE = lazy(r"(?:标准|临界值|阈值|大于|≥|>|等于|超过|超出)[^，含]{0,6}$")
_LEGAL_LIMIT_AFTER = lazy("）?(?:以上|的?[^，]{0,6}(?:标准|临界))")
_PERSON = lazy(f"被害人|死者|被告人|{MARK}|{MASKED_NAME}")
BREATH = "breath"


class _Weight(NamedTuple):
    amount: Amount
    before: str  # the words of its clause
    after: str


def find_drugs(figures: Figures) -> Iterator[Amount]:
    discourse = figures.discourse
    named = {_kind_of(found[0]) for found, _ in discourse.find(_DRUG)}
    if not named and "毒品" not in discourse.text:
        return
    weights = []
    for found, index in discourse.find(_WEIGHT):
        before, after = discourse.around(found, index)
        value = parse_number(found["number"])  # 2千克 is read as 2千 grams
        if value and not _NOT_THE_DRUG.search(before) and not _NOT_A_DRUG.match(after):
            grams = round(value * _GRAMS.get(found["unit"].lower(), 1), 6)
            kind = next(iter(named)) if len(named) == 1 else _kind(discourse, found, index)
            amount = figures.amount(Measure.DRUG, grams, found, index, kind)
            if amount.role is Role.TOTAL and _HAUL.search(before):  # its total is not the whole story's
                amount = replace(amount, role=Role.SINGLE)
            elif amount.role is Role.SINGLE and "每次" in before:  # the total is told beside it
                amount = replace(amount, role=Role.RECALLED)
            weights.append(_Weight(amount, before, after))
    for weight, later in pairwise([*weights, *weights[-1:]]):
        counted_later = weight.amount.part is later.amount.part and (
            _gives_way(weight, later) or _is_stock(weight, later)
        )
        yield replace(weight.amount, role=Role.RECALLED) if counted_later else weight.amount


def _is_stock(weight: _Weight, later: _Weight) -> bool:
    """Whether a weight is what a dealer bought, and the next a sale out of it: sales and seizures count."""
    return (
        weight.amount.part is not Part.REASONING
        and weight.amount.item in (0, later.amount.item)
        and later.amount.value < weight.amount.value
        and bool(_STOCKED.search(weight.before) and _SOLD.search(later.before + later.after))
        and not _SOLD.search(weight.before + weight.after)
    )


def _gives_way(weight: _Weight, next_weight: _Weight) -> bool:
    """Whether a weight is the one ordered or guessed, and the next is that of the same lot on the scales."""
    (amount, before, _), (later, before_later, _) = weight, next_weight
    if amount.item != later.item or amount.role is not Role.SINGLE:
        return False
    ratio = later.value / amount.value
    if ratio == 1 or _WEIGHED.search(before) or round(amount.value, 1) != amount.value:
        return False
    if _ORDERED.search(before) and not _ORDERED.search(before_later):
        return 0.3 < ratio < 1.2
    return 0.65 < ratio < 1.2 and bool(_WEIGHED.search(before_later))


@cache
def _kind_of(drug: str) -> str:
    return next(kind for kind, wordings in _WORDINGS.items() if re.fullmatch(wordings, drug))


def _kind(discourse: Discourse, found: re.Match[str], index: int) -> str:
    """The drug named with a weight, or else the one that its analysis finds; of a mixture, the gravest."""
    before, after = discourse.around(found, index)
    text, earlier = discourse.text, [clause.text for clause in discourse.earlier(index, 8)]
    follows = _DRUG.match(re.sub("^的?(?:毒品|疑似|“)*", "", after))
    analysed = _ANALYSED.search(text, found.end(), found.end() + 250)
    places = [
        follows[0] if follows else "",
        re.split(r"克[、和及与）]", before)[-1],
        earlier[0] if earlier and _ONLY_WEIGHED.match(before) and "克" not in earlier[0] else "",
        re.split("[，；。]", text[analysed.start() : analysed.end() + 20])[0] if analysed else "",
        *earlier,
    ]
    for words in places:
        if named := [_kind_of(drug) for drug in _DRUG.findall(words)]:
            return min(named, key=_KINDS.index)
    nearby = _DRUG.finditer(text, max(found.start() - 400, 0), found.end() + 400)
    nearest = min(nearby, key=lambda drug: abs(drug.start() - found.start()), default=None)
    return _kind_of(nearest[0]) if nearest else ""


def find_blood_alcohol(figures: Figures) -> Iterator[Amount]:
    """`detail` is `BREATH` for a roadside test, which counts only where no blood was drawn."""
    discourse = figures.discourse
    for found, index in discourse.find(_LEVEL):
        before, after = discourse.around(found, index)
        lead = "".join(clause.text for clause in reversed(discourse.earlier(index, 3))) + before
        value = parse_number(found["number"])
        if not value or not re.search("乙醇|酒精|血|醉|呼气", lead + after):
            continue
        if _LEGAL_LIMIT_BEFORE.search(before) or _LEGAL_LIMIT_AFTER.match(after):
            continue
        if _is_a_victims(discourse.text, before):
            continue
        # Per ml; also where a drunk driver's 2.48 is given per 100 ml by a slip.
        drunk = "醉" in discourse.text[found.end() : found.end() + 12] and 0.8 <= value < 5
        if value < 10 and (drunk or not found["hundred"]):
            value *= 100
        tests = re.findall("呼[气吸]|吹气|血|鉴定", lead)
        breath = bool(tests) and (tests[-1] not in ("血", "鉴定") or bool(re.search("呼[气吸]|吹气", before)))
        if value < 1000:
            yield figures.amount(
                Measure.BLOOD_ALCOHOL, round(value, 3), found, index, BREATH if breath else ""
            )


def _is_a_victims(text: str, before: str) -> bool:
    people = _PERSON.findall(before)
    if any(person == "被告人" or re.fullmatch(MARK, person) for person in people):
        return "被害人" in people and "被告人" not in people
    return any(person in ("被害人", "死者") or f"被害人{person}" in text for person in people)
