"""Numbers as judgments spell them: 48，000, 3.2万余, 十万零一千, 壹拾万, 二〇一八."""

import re
from decimal import Decimal
from functools import lru_cache

from cptp_core.text.patterns import lazy

_DIGITS = "零〇○一二两三四五六七八九壹贰貳叁參肆伍陆陸柒捌玖"
_UNITS = "十拾百佰千仟万萬亿億"
_PLAIN: dict[int, int | str | None] = {
    **str.maketrans(_DIGITS + "点．拾佰仟萬億", "0001223456789122334566789..十百千万亿", "余多")
}
_PLAIN |= {ord("廿"): "2十", ord("卅"): "3十"}
_VALUE = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}

# A comma joins digits only before a group of exactly three. Every repeat is bounded.
_ARABIC = r"(?:\d{1,3}(?:[,，]\d{3}(?!\d)){1,5}|\d{1,15})(?:[.．]\d{1,8})?"
_CHINESE = rf"[{_DIGITS}十拾廿卅][{_DIGITS}{_UNITS}]{{0,24}}(?:点[{_DIGITS}]{{1,4}})?"
_SCALE = rf"(?:[余多]?[{_UNITS}]{{1,3}})"
FIRST = rf"\d{_DIGITS}十拾廿卅"
"""What a number can start with. A lookahead for it lets a search pass quickly over other characters."""
NUMBER = rf"(?:(?=[{FIRST}])(?:{_ARABIC}(?:{_SCALE}零?{_ARABIC}){{0,3}}{_SCALE}?|{_CHINESE}{_SCALE}?))"
"""One number, without a trailing 余 or 多. It has no capturing group."""

_THOUSANDS = lazy(r"(?<=\d)[,，](?=\d{3}(?!\d))")
_PART = lazy(r"(\d+(?:\.\d+)?)?([十百千万亿]|$)")


@lru_cache(maxsize=4096)  # most are days, months and small counts
def parse_number(written: str) -> float | None:
    """The value of a number, 余 and 多 aside; None for anything else, a rough 三四万 included."""
    written = _THOUSANDS.sub("", written.strip())
    if len(written) > 40 or re.search(f"[{_DIGITS[3:]}]{{2}}[{_UNITS}]|十[{_DIGITS[3:]}]{{2}}", written):
        return None
    plain = written.translate(_PLAIN)
    parts = _PART.findall(plain)
    if not plain or "".join(map("".join, parts)) != plain:
        return None
    terms: list[tuple[Decimal, int]] = []  # each with its unit, which must fall from one to the next
    previous = 1
    for digits, unit in filter(any, parts):
        # The last digit of 一万五 or 13万2 takes the next unit down.
        scale = _VALUE[unit] if unit else max(previous // 10, 1) if len(digits) == 1 else 1
        value = Decimal(digits or 0)
        if scale >= 10**4 and unit:
            while terms and terms[-1][1] < scale:
                value += terms.pop()[0]
        if unit == "十" and not value:
            value = Decimal(1)
        if (unit and not value) or (terms and value * scale >= terms[-1][1]):
            return None
        terms.append((value * scale, scale))
        previous = scale
    return float(sum(value for value, _ in terms))


def chinese_numeral(count: int) -> str:
    """A count below 100 in words, as a verdict writes it; a larger one in figures."""
    if not 0 < count < 100:
        return str(count)
    tens, ones = (" 一二三四五六七八九"[digit].strip() for digit in divmod(count, 10))
    return (f"{tens}十".removeprefix("一") if tens else "") + ones
