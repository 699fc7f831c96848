"""Turns the rows of core/law/cases into judgments."""

import tomllib
from datetime import date
from pathlib import Path

FOLDER = Path(__file__).parent / "core" / "law" / "cases"
CASES = [
    case | {"family": file.stem}
    for file in sorted(FOLDER.glob("*.toml"))
    for case in tomllib.loads(file.read_text("utf-8")).get("case", [])
    if "verdict" in case and "finds" in case
]


def day(value):
    return f"{value.year}年{value.month}月{value.day}日"


def judgment_text(case):
    person = f"张某，{day(case.get('born', date(1975, 6, 15)))}出生。{case.get('record', '')}"
    facts = f"经审理查明，{day(case['offence'])}，被告人张某在某县实施了被指控的行为。{case.get('facts', '')}"
    reasoning = (
        f"本院认为，被告人{case['reasoning']}依照《中华人民共和国刑法》{case['cites']}之规定，判决如下："
    )
    signature = f"审判员李某\n{day(case['tried'])}\n书记员王某"
    if "first_instance" in case:
        challenge = "某县人民检察院提出抗诉。" if case.get("protested") else "张某不服，提出上诉。"
        return (
            f"某市中级人民法院\n刑事判决书\n（{case['tried'].year}）某刑终1号\n原公诉机关某县人民检察院。\n"
            f"{'原审被告人' if case.get('protested') else '上诉人（原审被告人）'}{person}\n"
            f"某县人民法院审理某县人民检察院指控张某犯罪一案，作出刑事判决：被告人张某{case['first_instance']}"
            f"宣判后，{challenge}本案现已审理终结。\n{facts}\n{reasoning}\n"
            f"一、撤销某县人民法院的刑事判决。\n二、原审被告人张某{case['verdict']}\n本判决为终审判决。\n{signature}"
        )
    remand = ""
    if "remanded" in case:
        remand = f"本院曾作出判决，对其{case['remanded']}。张某提出上诉，某市中级人民法院裁定发回重审。"
    return (
        f"某县人民法院\n刑事判决书\n（{case['tried'].year}）某刑初1号\n公诉机关某县人民检察院。\n被告人{person}\n"
        f"某县人民检察院指控被告人张某犯罪，向本院提起公诉。{remand}本案现已审理终结。\n{facts}\n{reasoning}\n"
        f"被告人张某{case['verdict']}\n如不服本判决，可在十日内提出上诉。\n{signature}"
    )
