"""The counts and sizes that decide other charges: guns, land, timber, plants, animals and the like."""

import re
from collections.abc import Iterator

from cptp_core.judgment.facts import Amount, Measure, Unit
from cptp_core.judgment.figures import FIGURE, Figures
from cptp_core.text.numerals import FIRST, parse_number
from cptp_core.text.patterns import lazy

# For each unit: its words with their worth, words that its clause must have, and words of which the
# text must have one.
_UNITS: dict[Unit, tuple[dict[str, float], str, str]] = {
    Unit.GUNS: ({"支": 1, "把": 1, "杆": 1}, "枪(?![弹管托机])|铳", "枪 铳"),
    Unit.MU: (
        {"亩": 1, "公顷": 15, "平方米": 0.0015},
        "面积|[林耕草土]地|农田|农用地|占用|毁",
        "林地 耕地 草地 农田 农用地 过火 火烧 烧毁",
    ),
    Unit.CUBIC_METRES: ({"立方米": 1, "m3": 1, "m³": 1, "立方": 1}, "", "蓄积 材积 盗伐 滥伐"),
    Unit.PLANTS: ({"株": 1, "棵": 1}, "", "罂粟 大麻 保护植物 保护野生植物 珍贵树木 古树"),
    Unit.ANIMALS: (
        {"只": 1, "条": 1, "头": 1, "尾": 1},
        "[猎捕鸟雀蛙蛇鸡鸭兔猪鸠蟾鹭鹰]|动物|壁虎|[共合]计",
        "野生 狩猎 禁猎 猎捕 诱捕 捕捉 捕获 捕猎",
    ),
    Unit.TONNES: ({"吨": 1}, "", "危险废物 废酸 废液 废水 废渣 废油 倾倒"),
    Unit.CARDS: ({"张": 1}, "卡", "信用卡 银行卡"),
    Unit.PAPERS: (
        {"枚": 1, "本": 1, "张": 1, "份": 1},
        "[印公假]章|证件|[假份驶业产格书婚]证|证[书明]|户口簿",
        "伪造 变造 假证 私刻 刻制",
    ),
    Unit.PEOPLE: ({"人次": 1, "人": 1, "名": 1}, "容留|发展|下线|会员", "容留 传销"),
    Unit.HOURS: ({"小时": 1, "天": 24}, "拘禁|限制|看[守管押]|关押|扣押|长达|时间", "拘禁 人身自由"),
}
_WORDS = sorted({word for words, _, _ in _UNITS.values() for word in words}, key=len, reverse=True)
_QUANTITY = lazy(rf"(?=[{FIRST}])(?<![第某]){FIGURE}[余多]?个?[余多]?(?P<unit>{'|'.join(_WORDS)})(?!民币)")
_NOT_A_SIZE = lazy(
    r"(?:每[^，、]{0,4}|不[满足]|另|其中的?|这|那|该)$|恢复|租[赁用]了|承包了|(?<!未经)(?:许可|批准)[^，]{0,6}$|地块总面积"
)


def find_quantities(figures: Figures) -> Iterator[Amount]:
    discourse = figures.discourse
    units = {unit: row for unit, row in _UNITS.items() if any(w in discourse.text for w in row[2].split())}
    for found, index in discourse.find(_QUANTITY) if units else ():
        before, after = discourse.around(found, index)
        value = parse_number(found["number"])
        if not value or _NOT_A_SIZE.search(before) or re.match("以[上下]|/", after):
            continue
        for unit, (words, nearby, _) in units.items():
            if found["unit"] in words and re.search(nearby, before[-20:] + after[:12]):
                size = round(value * words[found["unit"]], 4)
                yield figures.amount(Measure.QUANTITY, size, found, index, unit)
                break
