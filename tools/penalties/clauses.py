"""From a paragraph of the Criminal Law to the bands that it sets."""

import re
from dataclasses import replace

from cptp_core.judgment.terms import Penalty
from cptp_core.law.band_terms import OTHER_ITEM, band_terms
from cptp_core.law.bands import Band, Property
from penalties.consolidate import NUMBER, number

LONGEST = 180  # art. 45
_PRINCIPAL = rf"(?:{NUMBER}年(?:以[上下])?)+有期徒刑|无期徒刑|死刑(?!缓期)|拘役|管制|剥夺政治权利|罚金"
_CLAUSE = re.compile(
    rf"(?<![并单判])处(?P<principal>(?:(?:{_PRINCIPAL})(?:、|或者)?)+)(?:，(?P<property>(?:可以)?并处[^，；。：]+))?"
)
_SHARE = rf"百分之{NUMBER}|{NUMBER}倍"
_WORDS = {
    Penalty.SUPPLEMENTARY: "剥夺政治权利|罚金",
    Penalty.SURVEILLANCE: "管制",
    Penalty.DETENTION: "拘役",
    Penalty.IMPRISONMENT: "有期徒刑",
    Penalty.LIFE: "无期徒刑",
    Penalty.DEATH_REPRIEVED: "死刑",
    Penalty.DEATH: "死刑",
}


def bands_in(text: str, article: str, paragraph: int) -> list[Band]:
    """In the statute's order, without citations."""
    bands = []
    clauses = list(_CLAUSE.finditer(text))
    start = 0
    for clause in clauses:
        condition, start = text[start : clause.start()], clause.end()
        terms = _terms(condition)
        if "下列情形" in condition and (bands or paragraph > 1):  # the items aggravate, and define nothing
            items = re.split(f"（{NUMBER}）", text[clauses[-1].end() :])[1:]
            terms += [term for item in items for term in _terms(item) or [OTHER_ITEM]]
        band = replace(
            _principal(clause["principal"], clause["property"] or ""), terms=tuple(dict.fromkeys(terms))
        )
        bands.append(replace(band, article=article, paragraph=paragraph))
    return bands


def _terms(words: str) -> list[str]:
    return [term for term, _ in band_terms(words)]


def _principal(words: str, besides: str) -> Band:
    penalties = tuple(
        penalty
        for penalty, word in _WORDS.items()
        if re.search(word, words) or (penalty is Penalty.SUPPLEMENTARY and "单处" in besides)
    )
    low, high = LONGEST, LONGEST
    if Penalty.IMPRISONMENT in penalties:
        limits = {side: 12 * number(years) for years, side in re.findall(f"({NUMBER})年(以.|)", words)}
        low, high = limits.get("以上", limits.get("", 6)), limits.get("以下", LONGEST)
    elif Penalty.DETENTION in penalties:
        high = 6  # art. 42
    if penalties[0] in (Penalty.SUPPLEMENTARY, Penalty.SURVEILLANCE):
        low = 0
    elif penalties[0] is Penalty.DETENTION:
        low = 1
    return _with_property(Band(penalties, low, high, "", 0, ""), besides, "罚金" in words)


def _with_property(band: Band, words: str, fine_instead: bool) -> Band:
    if not words or words.startswith("可以"):
        return replace(band, property=Property.OPTIONAL if words or fine_instead else Property.NONE)
    if "罚金" not in words:
        return replace(band, property=Property.CONFISCATION)
    band = replace(band, property=Property.FINE_OR_CONFISCATION if "没收" in words else Property.FINE)
    if yuan := re.search(f"({NUMBER})万元以上({NUMBER})万元以下", words):
        return replace(band, fine_yuan=(10_000 * number(yuan[1]), 10_000 * number(yuan[2])))
    if share := re.search(f"并处(?:或者单处)?(.+?)({_SHARE})以上({_SHARE})以下", words):
        return replace(band, fine_basis=share[1], fine_share=(_share(share[2]), _share(share[3])))
    if "以上" in words:
        raise ValueError(f"a fine that is not understood: {words}")
    return band


def _share(words: str) -> float:
    return number(words[:-1]) if words.endswith("倍") else number(words.removeprefix("百分之")) / 100
