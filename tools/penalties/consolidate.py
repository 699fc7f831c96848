"""The Criminal Law as it stood on each date, built by applying each amendment to the 1997 text."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from cptp_core.text.numerals import parse_number

# An article's key is "133" or "133-1" (第一百三十三条之一). A paragraph includes its numbered items.
Code = dict[str, list[str]]

NUMBER = "[零一二两三四五六七八九十百]+"
ARTICLE = rf"第({NUMBER})条(?:之([一二三四五六]))?"
FOREX = "forex-1"  # 骗购外汇罪 stands in the 1998 decision, outside the code
AMENDMENTS = (
    ("forex-decision-1998", date(1998, 12, 29), "《关于惩治骗购外汇、逃汇和非法买卖外汇犯罪的决定》"),
    ("01-1999", date(1999, 12, 25), "《刑法修正案》"),
    ("02-2001", date(2001, 8, 31), "《刑法修正案（二）》"),
    ("03-2001", date(2001, 12, 29), "《刑法修正案（三）》"),
    ("04-2002", date(2002, 12, 28), "《刑法修正案（四）》"),
    ("05-2005", date(2005, 2, 28), "《刑法修正案（五）》"),
    ("06-2006", date(2006, 6, 29), "《刑法修正案（六）》"),
    ("07-2009", date(2009, 2, 28), "《刑法修正案（七）》"),
    ("08-2011", date(2011, 5, 1), "《刑法修正案（八）》"),
    ("09-2015", date(2015, 11, 1), "《刑法修正案（九）》"),
    ("10-2017", date(2017, 11, 4), "《刑法修正案（十）》"),
    ("11-2020", date(2021, 3, 1), "《刑法修正案（十一）》"),
    ("12-2023", date(2024, 3, 1), "《刑法修正案（十二）》"),
)


def number(numeral: str) -> int:
    if (value := parse_number(numeral)) is None:
        raise ValueError(f"not a number: {numeral}")
    return int(value)


def key(article: str, inserted: str | None) -> str:
    return f"{number(article)}-{number(inserted)}" if inserted else str(number(article))


def versions(law: Path) -> Iterator[tuple[date, str, Code]]:
    """Each version's first day, the amendment that made it, and its text."""
    code = read_code(law / "criminal-law" / "cl-1997.md")
    yield date(1997, 10, 1), "", code
    for file, since, title in AMENDMENTS:
        code = {article: list(paragraphs) for article, paragraphs in code.items()}
        _amend(code, _lines(law / "amendments" / f"{file}.md"))
        yield since, title, code


def read_code(path: Path) -> Code:
    lines = _lines(path)
    return _articles(line for line in lines if not re.match(rf"#|第{NUMBER}[编章节]|附[则件]", line))


def _lines(path: Path) -> list[str]:
    cleaned = (re.sub(r"[\s*>-]", "", line) for line in path.read_text("utf-8").splitlines())
    return [line.replace(":", "：") for line in cleaned if line]


def _articles(lines: Iterator[str]) -> Code:
    found: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines:
        if heading := re.match(ARTICLE, line):
            current = found.setdefault(key(*heading.groups()), [])
            line = line[heading.end() :]
        current.append(line)
    return {article: _paragraphs(body) for article, body in found.items()}


def _paragraphs(lines: list[str]) -> list[str]:
    paragraphs: list[str] = []
    for line in lines:
        line = line.strip("“”").replace("”。", "。")
        if paragraphs and (line.startswith("（") or paragraphs[-1].endswith("；")):
            paragraphs[-1] += line
        elif line:
            paragraphs.append(line)
    return paragraphs


def _amend(code: Code, lines: list[str]) -> None:
    opening = rf"(?:{NUMBER}、|为了惩治.*?(?=[将在]刑法第)|(?=增加.款作为|原第.款作为|本修正案自))"
    instructions: list[list[str]] = [[]]
    for line in lines:
        if found := re.match(opening, line):
            instructions.append([line[found.end() :]])
        else:
            instructions[-1].append(line)
    article = ""
    for first, *rest in instructions[1:]:
        if first.startswith("有下列情形之一，骗购外汇"):
            code[FOREX] = _paragraphs([first, *rest])
            continue
        order, _, words = first.partition("：")
        if named := re.match(rf"(?:将|在|删去)?(?:刑法)?{ARTICLE}", order):
            article = key(*named.groups())
        elif not re.match("增加.款|原第.款", order):
            continue
        _apply(code, article, order, [words, *rest])


def _apply(code: Code, article: str, order: str, lines: list[str]) -> None:
    new = _paragraphs(lines)
    places = [number(n) - 1 for n in re.findall(rf"第({NUMBER})款", order)]
    if "项" in order:
        return  # an item describes conduct, and sets no penalty
    if order.startswith("删去"):
        code[article][slice(places[0], places[0] + 1) if places else slice(None)] = []
    elif re.search("增加[二五]条", order):
        code.update(_articles(line.lstrip("“") for line in lines))
    elif "增加一条" in order:
        code[key(*re.findall(ARTICLE, order)[-1])] = new
    elif "将该条修改为" in order or not places:
        code[article] = new
    elif "增加" in order:
        code[article][places[0] : places[0]] = new
    elif order.startswith("原第"):
        code[article][places[-1] : places[-1] + len(new)] = new
    else:
        code[article][places[0] : places[-1] + 1] = new
