"""Fictional cases, made to order."""

import gzip
import json
import math
import random

THEFT = (
    "2016年3月9日凌晨，被告人{name}来到{place}一处停车棚，"
    "趁无人看管之机，盗走被害人孙某停放的电动自行车。经鉴定，被盗车辆价值人民币{yuan}元。"
)
INJURY = (
    "2016年3月16日20时许，被告人{name}在{place}一家餐馆门前与被害人吴某发生争吵，"
    "继而挥拳击打吴某面部，致其鼻骨骨折。经鉴定，吴某的损伤程度为{grade}二级。"
)


def theft(name="周某甲", place="清溪市南屏区", yuan=3200):
    return THEFT.format(name=name, place=place, yuan=yuan)


def injury(name="周某甲", place="清溪市南屏区", grade="轻伤"):
    return INJURY.format(name=name, place=place, grade=grade)


def judgment(
    verdict="犯盗窃罪，判处有期徒刑七个月，并处罚金二千元。",
    facts=None,
    reasoning="",
    name="周某甲",
    number=128,
):
    return (
        f"示例省清溪市南屏区人民法院\n刑事判决书\n（2016）示0101刑初{number}号\n公诉机关清溪市南屏区人民检察院。\n"
        f"被告人{name}，男，1988年4月12日出生，汉族，初中文化，住清溪市南屏区。\n"
        "本院依法组成合议庭，公开开庭审理了本案。现已审理终结。\n"
        f"经审理查明，{theft(name) if facts is None else facts}\n"
        f"本院认为，被告人{name}的行为已构成犯罪。{reasoning}"
        "依照《中华人民共和国刑法》之规定，判决如下：\n"
        f"被告人{name}{verdict}\n如不服本判决，可在接到判决书的第二日起十日内提出上诉。\n"
        "审判员　甲某某\n二〇一六年七月十八日\n"
    )


def thefts_and_injuries(count, seed):
    """Records whose term follows the amount or the injury, with a little noise."""
    chance = random.Random(seed)
    for number in range(count):
        yuan, grade = int(10 ** chance.uniform(3.3, 5.5)), chance.choice(["轻伤", "重伤"])
        charge, facts, months = chance.choice(
            [
                ("盗窃罪", theft(yuan=yuan), math.sqrt(yuan) / 6),
                ("故意伤害罪", injury(grade=grade), 9 if grade == "轻伤" else 42),
            ]
        )
        months = round(months * chance.uniform(0.9, 1.1))
        charges = [{"name": charge, "months": months}]
        yield {
            "id": f"{seed}{number}",
            "facts": facts,
            "defendant": "周某甲",
            "charges": charges,
            "total_months": months,
        }


def write_rows(path, rows):
    text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
    path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)
    return path
