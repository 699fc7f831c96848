"""Which paragraphs of the Criminal Law punish each charge.

A place is "264" (a whole article), "115.2" (a paragraph) or "333.1#2" (its second clause).
"""

import re
from datetime import date
from pathlib import Path

from penalties.consolidate import FOREX, number

VI, VII, VIII, IX, XI = "2006-06-29", "2009-02-28", "2011-05-01", "2015-11-01", "2021-03-01"
ORIGINAL = "1997-10-01"
_MISSPELT = {"剌探": "刺探", "会计帐簿": "会计账簿"}

# Where the index is wrong or too coarse, a paragraph moved, or another article adds a band.
_PLACES: dict[str, str | dict[str, str]] = {
    "盗窃、抢夺枪支、弹药、爆炸物、危险物质罪": "127",
    "非法出租、出借枪支罪": "128.2",
    "重大责任事故罪": "134.1",
    "强令、组织他人违章冒险作业罪": {ORIGINAL: "134.1", VI: "134.2"},
    "生产、销售有毒、有害食品罪": "144 141.1#3",
    "走私武器、弹药罪": {ORIGINAL: "151.1 151.4", VIII: "151.1"},
    "走私核材料罪": {ORIGINAL: "151.1 151.4", VIII: "151.1"},
    "走私假币罪": {ORIGINAL: "151.1 151.4", VIII: "151.1"},
    "走私文物罪": {ORIGINAL: "151.2 151.4", VIII: "151.2"},
    "走私贵重金属罪": {ORIGINAL: "151.2 151.4", VIII: "151.2"},
    "走私珍贵动物、珍贵动物制品罪": {ORIGINAL: "151.2 151.4", VIII: "151.2"},
    "走私淫秽物品罪": "152.1",
    "走私废物罪": {"2002-12-28": "152.2"},
    "走私普通货物、物品罪": {ORIGINAL: "153 151.4", VIII: "153"},
    "对外国公职人员、国际公共组织官员行贿罪": {VIII: "164.2"},
    "欺诈发行证券罪": "160",
    "违法发放贷款罪": "186",
    "洗钱罪": "191",
    "骗购外汇罪": FOREX,
    "集资诈骗罪": "192 199",
    "票据诈骗罪": {ORIGINAL: "194.1 199", VIII: "194.1"},
    "金融凭证诈骗罪": {ORIGINAL: "194.2 199", VIII: "194.2"},
    "信用证诈骗罪": {ORIGINAL: "195 199", VIII: "195"},
    "强制猥亵、侮辱罪": "237.1 237.2",
    "妨害公务罪": "277.1",
    "袭警罪": {XI: "277.5"},
    "非法侵入计算机信息系统罪": "285.1",
    "投放虚假危险物质罪": "291-1.1",
    "编造、故意传播虚假恐怖信息罪": "291-1.1",
    "包庇、纵容黑社会性质组织罪": {ORIGINAL: "294.4", VIII: "294.3"},
    "赌博罪": "303.1",
    "开设赌场罪": {ORIGINAL: "303.1", VI: "303.2"},
    "非法组织卖血罪": "333.1#1",
    "强迫卖血罪": "333.1#2",
    "组织卖淫罪": {ORIGINAL: "358.1 358.2", IX: "358.1"},
    "强迫卖淫罪": {ORIGINAL: "358.1 358.2", IX: "358.1"},
    "协助组织卖淫罪": {ORIGINAL: "358.3", IX: "358.4"},
    "破坏武器装备、军事设施、军事通信罪": "369.1",
    "伪造、盗窃、买卖、非法提供、非法使用武装部队专用标志罪": {ORIGINAL: "375.2", VII: "375.3"},
    "贪污罪": "383",
    "受贿罪": "383",
    "行贿罪": "390",
}


def places_of_charges(law: Path) -> dict[str, dict[date, list[str]]]:
    """For each charge, its places from each date on."""
    places = {}
    written = ""
    index = (law / "charges" / "table-483-unofficial-2024.md").read_text("utf-8")
    for name, cell in re.findall(r"^\| \d+ +\| \*\*(.+?)\*\* *\|(.*?)\|", index, re.MULTILINE):
        name = re.sub(r"\s", "", name)
        for wrong, right in _MISSPELT.items():
            name = name.replace(wrong, right)
        written = written if "同上" in cell else _places(cell)
        dated = _PLACES.get(name, written)
        dated = {ORIGINAL: dated} if isinstance(dated, str) else dated
        places[name] = {date.fromisoformat(since): place.split() for since, place in dated.items()}
    if unknown := _PLACES.keys() - places.keys():
        raise ValueError(f"not in the index: {unknown}")
    return places


def _places(cell: str) -> str:
    found, article = [], ""
    for figure, unit, inserted in re.findall(r"(\d+)([条款])(?:之(.))?", cell):
        if unit == "条":
            article = f"{figure}-{number(inserted)}" if inserted else figure
            found.append(article)
        else:
            found = [*(place for place in found if place != article), f"{article}.{figure}"]
    return " ".join(found)
