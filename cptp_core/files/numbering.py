"""Word's automatic numbers. Typing 一、 starts a list, so a verdict's item numbers are often not text."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

_CHINESE = {"chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCountingThousand"}


class Numbering:
    def __init__(self, definitions: Element | None) -> None:
        root = Element("numbering") if definitions is None else definitions
        schemes = {scheme.get("abstractNumId"): scheme for scheme in root.findall("abstractNum")}
        self._levels = {
            (one.get("numId"), level.get("ilvl")): level
            for one in root.findall("num")
            for level in schemes.get(_value(one, "abstractNumId"), one).iter("lvl")
        }
        self._counts: dict[str, dict[str, int]] = defaultdict(dict)

    def label(self, paragraph: Element) -> str:
        """What Word prints before this paragraph. Call it for each paragraph, in order."""
        list_id, depth = _value(paragraph, "pPr/numPr/numId"), _value(paragraph, "pPr/numPr/ilvl") or "0"
        level = self._levels.get((list_id, depth))
        if level is None or _value(level, "numFmt") in ("bullet", "none"):
            return ""
        counts = {above: count for above, count in self._counts[list_id].items() if above <= depth}
        counts[depth] = counts.get(depth, 0) + 1
        self._counts[list_id] = counts

        def number(placeholder: re.Match[str]) -> str:
            at = str(int(placeholder[1]) - 1)
            own = self._levels.get((list_id, at), level)
            start = re.fullmatch("[0-9]{1,9}", _value(own, "start"))
            value = (int(start[0]) if start else 1) + counts.get(at, 1) - 1
            return _chinese(value) if _value(own, "numFmt") in _CHINESE and 0 < value < 100 else str(value)

        label = re.sub(r"%([1-9])", number, _value(level, "lvlText")[:40])
        return f"{label}、" if label[-1:].isdigit() else label  # or it would run into a date


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get("val", "")


def _chinese(number: int) -> str:
    tens, units = divmod(number, 10)
    digits = ["", *"一二三四五六七八九"]
    return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[units]
