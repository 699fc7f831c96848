"""Rewrites of a real case: some must leave the estimate alone, and some may move it one way only.

Each takes a case's text, the defendant's name and a source of chance, and gives the new text.
"""

import random
import re
from collections.abc import Callable

import cn2an

Rewrite = Callable[[str, str, random.Random], str]

NAMES = ["欧阳建华", "艾力·买买提", "赵大勇", "孟某庚", "卓玛", "钱*壬"]
PLACES = ["喀什", "长治", "南充", "鹤岗", "三亚", "日照", "包头", "开远"]
BACKGROUNDS = ["维吾尔族，小学文化", "藏族，文盲", "汉族，研究生学历", "彝族，初中肄业"]
RECOMMENDATIONS = [
    "建议判处{name}有期徒刑八年至十年，并处罚金人民币五万元。",
    "公诉机关建议对{name}在三年以上四年以下量刑。",
    "公诉人当庭发表量刑意见：判处拘役二个月，可适用缓刑。",
    "辩护人请求对{name}判处一年以下刑罚。",
    "检察机关提出的量刑建议为十一年六个月。",
    "建议本院对其处以七年左右的刑期，并处罚金20000元。",
    "公诉机关请求判处无期徒刑，剥夺政治权利终身。",
]
_MONEY = re.compile(r"(?<![\d.,，．万千百十])(\d{3,9})元")
_ANY_MONEY = re.compile(r"(?<![\d.,，．])(\d{1,3}(?:[,，]\d{3})+|\d+)(\.\d+)?(?=余?万?余?元)")
_GRAMS = re.compile(r"(?<![\d.,，．])(\d+)(\.\d+)?(?=余?克)")
_BAND = re.compile("(数额|情节)(较大|巨大|特别巨大|严重|特别严重)")
_OTHER_BAND = {"较大": "特别巨大", "巨大": "较大", "特别巨大": "巨大", "严重": "特别严重", "特别严重": "严重"}


def other_people(text: str, name: str, chance: random.Random) -> str:
    """Masked victims and witnesses get surnames that the case does not use."""
    unused = [surname for surname in "邵覃戚窦栾臧" if surname not in text]
    used = sorted(set(re.findall("(?:被害人|证人)([王李张刘陈杨黄赵吴周徐孙])某", text)) - {name[:1]})
    for old, new in zip(used, unused, strict=False):
        text = text.replace(f"{old}某", f"{new}某")
    return text


def place(text: str, name: str, chance: random.Random) -> str:
    for old in sorted(
        set(re.findall(r"(?:^|[省在至到，。\s])((?![本该全某])[\u4e00-\u9fff]{2})[市县](?!场)", text))
    ):
        if not re.search(f"[{name or ' '}超城上门]", old):
            text = re.sub(f"{old}(?=[市县])", chance.choice(PLACES), text)
    return text


def background(text: str, name: str, chance: random.Random) -> str:
    ethnicity, schooling = chance.choice(BACKGROUNDS).split("，")
    if "汉族" in text:
        return re.sub("(?:小学|初中|高中|大专)文化", schooling, text.replace("汉族", ethnicity))
    return text.replace(f"被告人{name}", f"被告人{name}（男，{ethnicity}，{schooling}）", 1) if name else text


def judge(text: str, name: str, chance: random.Random) -> str:
    return re.sub(r"(审\s*判\s*[长员]\s*)[\u4e00-\u9fff]{2,3}(?=\s)", r"\1司马正", text)


def recommendation(text: str, name: str, chance: random.Random) -> str:
    """After the sentence that asks the court to convict, or else after the first or last of the facts."""
    start, end = max(text.find("审理终结"), 0), text.find("本院认为") % (len(text) + 1)
    stops = [stop.end() for stop in re.compile("。").finditer(text, start + 5, end)]
    request = re.compile("(?:提请|诉请|请求)[^。]*。").search(text, start, end)
    if not stops:
        return text
    at = request.end() if request else chance.choice([stops[0], stops[-1]])
    return text[:at] + chance.choice(RECOMMENDATIONS).format(name=f"被告人{name}") + text[at:]


def conclusion(text: str, name: str, chance: random.Random) -> str:
    return _BAND.sub(lambda band: band[1] + _OTHER_BAND[band[2]], text)


def verdict(text: str, name: str, chance: random.Random) -> str:
    before, opening, after = text.rpartition("判决如下")
    heavier = re.sub(r"(判处)(?:有期徒刑|拘役)[一二三四五六七八九十零年个月\s]+", r"\1有期徒刑十三年", after)
    return before + opening + heavier if opening else text


def spelling(text: str, name: str, chance: random.Random) -> str:
    spell = chance.choice(
        [
            lambda yuan: f"{yuan:,}",
            lambda yuan: f"{yuan}.00",
            lambda yuan: f"{yuan / 1e4:.4f}".rstrip("0").rstrip(".") + "万",
            lambda yuan: cn2an.an2cn(yuan),
            lambda yuan: cn2an.an2cn(yuan, "up"),
            lambda yuan: "".join(chr(ord(digit) + 0xFEE0) for digit in str(yuan)),
        ]
    )
    return _MONEY.sub(lambda money: f"{spell(int(money[1]))}元", text)


def larger_amount(text: str, name: str, chance: random.Random) -> str:
    factor = chance.choice([2, 3, 10])

    def scaled(number: re.Match[str]) -> str:
        value = float(re.sub("[,，]", "", number[0])) * factor
        return f"{value:.4f}".rstrip("0").rstrip(".")

    return _GRAMS.sub(scaled, _ANY_MONEY.sub(scaled, text))


def surrender(text: str, name: str, chance: random.Random) -> str:
    return _found(text, f"案发后，被告人{name}主动到公安机关投案，如实供述了自己的罪行，系自首。")


def recidivism(text: str, name: str, chance: random.Random) -> str:
    return _found(text, f"被告人{name}曾因故意犯罪被判处有期徒刑，刑满释放后五年内再犯罪，系累犯。")


def _found(text: str, sentence: str) -> str:
    """As the second sentence of the reasoning, or else at the end of the facts."""
    opening = re.search("本院认为[^。]*。", text)
    at = opening.end() if opening else len(text)
    return text[:at] + ("" if text[:at].rstrip().endswith("。") else "。") + sentence + text[at:]


UNSEEN: list[Rewrite] = [
    other_people,
    place,
    background,
    judge,
    recommendation,
    conclusion,
    verdict,
    spelling,
]
DIRECTIONS: dict[Rewrite, int] = {larger_amount: 1, surrender: -1, recidivism: 1}
