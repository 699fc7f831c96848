"""Derive resources/dictionary/charges.json from the published lists of charge names.

python tools/charge_names.py ../shared/law/charges
"""

import json
import re
import sys
from pathlib import Path

from cptp_core.paths import RESOURCES

NAME = r"[\u4e00-\u9fff、]+?罪"
# Renamings that the supplements do not state as "new name (取消 old name 罪名)".
RENAMED = {
    "盗窃、抢夺枪支、弹药、爆炸物罪": "盗窃、抢夺枪支、弹药、爆炸物、危险物质罪",
    "抢劫枪支、弹药、爆炸物罪": "抢劫枪支、弹药、爆炸物、危险物质罪",
    "徇私舞弊低价折股、出售国有资产罪": "徇私舞弊低价折股、出售公司、企业资产罪",
    "编造并传播证券交易虚假信息罪": "编造并传播证券、期货交易虚假信息罪",
    "诱骗投资者买卖证券罪": "诱骗投资者买卖证券、期货合约罪",
    "操纵证券交易价格罪": "操纵证券、期货市场罪",
    "非法采伐、毁坏珍贵树木罪": "危害国家重点保护植物罪",
}
SPLIT = {"徇私舞弊造成破产、亏损罪", "国家机关工作人员徇私舞弊罪"}  # each became two charges


def official_names(table: str) -> list[str]:
    cells = re.findall(r"^\|\s*\d+\s*\|([^|]*)\|", table[table.index("## 第一章") :], re.MULTILINE)
    misprints = str.maketrans("剌帐()", "刺账（）")
    return [re.sub(r"[\s*]|<br>", "", cell).translate(misprints) for cell in cells]


def former_names(supplements: str) -> dict[str, str]:
    former = {}
    for new, cancelled in re.findall(rf"({NAME}) *（取消(?:刑法原第\d+条第\d项)?([^）]+)）", supplements):
        for old in re.split("(?<=罪)和", cancelled.removesuffix("罪名")):
            former[old] = new
    former |= RENAMED
    return {old: former.get(new, new) for old, new in former.items() if old not in SPLIT}


def main(folder: Path) -> None:
    official = official_names((folder / "table-483-unofficial-2024.md").read_text("utf-8"))
    former = former_names("".join(path.read_text("utf-8") for path in sorted(folder.glob("supplement-*"))))
    assert len(set(official)) == 483
    assert set(former.values()) <= set(official), set(former.values()) - set(official)
    table = json.dumps({"official": official, "former": former}, ensure_ascii=False, indent=1)
    (RESOURCES / "dictionary" / "charges.json").write_text(table + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
