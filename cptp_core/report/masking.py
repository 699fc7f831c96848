"""Hide personal details as published judgments do: 王小明 becomes 王某, and an address ××."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from ahocorasick_rs import AhoCorasick, MatchKind

from cptp_core.checker.masks import Mask, mask
from cptp_core.judgment.model import Judgment
from cptp_core.text.clean import clean
from cptp_core.text.dates import DATE
from cptp_core.text.surnames import COMMON_SURNAMES

HIDDEN = "××"

Change = tuple[int, int, str]  # a stretch of text, and what stands for it

_MASKED_BY_THE_COURT = re.compile(r".(?:.?[某*×xX]|\d|[甲乙丙丁戊己庚]$)")
_NAME = rf"[{COMMON_SURNAMES}][^\W\da-zA-Z某的等和与及]{{1,2}}"
_NAME_TAGS = {"nr", "nrfg", "nrt", "x"}  # jieba's for a person, and for a word that it doesn't know
_ONLY_SURNAMES = set(  # seldom words by themselves
    "王李张刘陈杨赵吴徐孙朱胡郭郑宋邓韩冯曹彭肖潘袁蔡蒋杜魏吕卢姚沈崔谭廖韦贾邹孟秦邱侯尹薛闫郝龚邵覃聂陶"
)
_ROLE = (
    "曾用名|又名|绰号|代理人|辩护人|代表人|原告人|检察员|车主|乘车人|行人|[卖送交借]给"
    "|[亲家]属|丈夫|妻子|[父母]亲|儿子|女儿|朋友|同事"
)
_BY_ITS_PLACE = re.compile(
    rf"(?:{_ROLE})({_NAME})(?=[，。、（的等和与及\d])|(?<=、)({_NAME})(?=[、\d]|等人|的?(?:证言|陈述|供述))"
    rf"|(?:[将致]|行驶的|骑行的|步行的)({_NAME}?)(?=[撞打砍捅刺受死当所驾])"
)
_ORDINARY = re.compile(
    "陈述|付清|申请|孙[子女]|岳[父母]|曾用|许可|康复|马[上路]|方[的向]|[黄白]金|金[项戒耳手]|高速|毛发|房[门屋]|钱[包物财]"
    "|牟[利取]|许诺|叶子|张开"
)
_DETAIL = re.compile(
    r"[\w.-]{1,40}@[\w.-]{1,40}"
    r"|(?<![\d.])\d[\d*×-]{5,}[\dXx](?![\d.]|[余多]?[元万克])"  # an ID, a telephone, an account
    r"|[京津冀晋蒙辽吉黑沪苏浙皖闽赣鲁豫鄂湘粤桂琼渝川贵云藏陕甘青宁新][A-Z][·.-]?[A-Z\d*×]{4,6}"
    r"|(?<=[\u4e00-\u9fff：“])[a-zA-Z]{1,20}+[_\d][\w-]{3,30}"  # a passport, a user name
    rf"|{DATE}(?=出?生)|(?<=生于){DATE}|(?<=出生日期){DATE}"
    r"|(?<![\d月第初终再字）])\d{1,5}(?:号楼?|[栋幢室弄]|单元)",
    re.ASCII,
)
_PERSON = re.compile(f"{Mask.PERSON}+")
_PLACE_OR_BACKGROUND = re.compile(f"[{Mask.PLACE}{Mask.NOTHING}]+")


def pseudonyms(names: Iterable[str]) -> dict[str, str]:
    """Namesakes are told apart: 王某1, 王某2. A name that the court has masked stays."""
    shown = {name: name if _MASKED_BY_THE_COURT.match(name) else f"{name[0]}某" for name in names if name}
    uses = Counter(shown.values())
    taken = set(shown)
    for name, short in shown.items():
        if short != name and uses[short] > 1:
            shown[name] = next(f"{short}{n}" for n in range(1, len(taken) + 2) if f"{short}{n}" not in taken)
            taken.add(shown[name])
    return shown


class Masker:
    """Knows the people of one judgment, so that a note or a passage alone gives none away."""

    def __init__(self, judgment: Judgment) -> None:
        self._text = judgment.text
        names = [person.name for person in judgment.defendants] + [s.defendant for s in judgment.sentences]
        own = pseudonyms(names)
        aliases = {alias: own.get(one.name, HIDDEN) for one in judgment.defendants for alias in one.aliases}
        self._defendants = {name: shown for name, shown in (aliases | own).items() if len(name) > 1}
        cleaned = clean(judgment.text).text
        self._others = set(self._people_in(cleaned, mask(cleaned, self._defendants)))

    def names(self, text: str) -> str:
        """For the product's own sentences, whose only personal detail is a name."""
        return _changed(text, _by_place(self._named(text, self._others)))

    def text(self, text: str) -> str:
        return _changed(text, self._changes_to(text))

    @cached_property
    def changes(self) -> dict[int, str]:
        """What stands in place of each hidden character of the judgment."""
        return self._changes_to(self._text)

    def _changes_to(self, text: str) -> dict[int, str]:
        cleaned = clean(text)
        return _by_place((*cleaned.original(*at), shown) for *at, shown in self._details(cleaned.text))

    def _details(self, text: str) -> Iterator[Change]:
        """A place comes after the names, and so hides whole one that only looks like a person's."""
        covered = mask(text, self._defendants)
        yield from self._named(text, {*self._others, *self._people_in(text, covered)})
        yield from ((*found.span(), HIDDEN) for found in _PLACE_OR_BACKGROUND.finditer(covered))
        yield from ((*found.span(), HIDDEN) for found in _DETAIL.finditer(text))

    def _named(self, text: str, others: set[str]) -> Iterator[Change]:
        """Another person is 王某某, so as not to be taken for the defendant 王某."""
        shown = {name: f"{name[0]}某某" for name in others} | self._defendants
        finder = AhoCorasick(list(shown), MatchKind.LeftmostLongest)
        return (
            (start, end, shown[text[start:end]]) for _, start, end in finder.find_matches_as_indexes(text)
        )

    def _people_in(self, text: str, covered: str) -> Iterator[str]:
        """Whatever looks like a name: hiding too much does less harm."""
        names = [
            *(text[found.start() : found.end()] for found in _PERSON.finditer(covered)),
            *(found[found.lastindex or 0] for found in _BY_ITS_PLACE.finditer(text)),
            *_by_their_look(text),
        ]
        for name in names:
            known = name.startswith(tuple(self._defendants)) or _MASKED_BY_THE_COURT.match(name)
            if len(name) > 1 and not known and not _ORDINARY.match(name):
                yield name


def _by_their_look(text: str) -> Iterator[str]:
    """Words that jieba takes for names, and surnames that it leaves alone before a given name."""
    import rjieba  # it loads its dictionary at once, and most reports mask nothing

    words = [("", ""), *rjieba.tag(text), ("", "")]
    for (before, kind), (word, tag), (after, _) in zip(words, words[1:], words[2:], strict=False):
        if tag in _NAME_TAGS and re.fullmatch(_NAME, word):
            yield word
        elif word in _ONLY_SURNAMES and kind != "m" and before != "姓" and re.fullmatch(_NAME, word + after):
            yield word + after


def _by_place(changes: Iterable[Change]) -> dict[int, str]:
    """A later change overrides an earlier one."""
    places: dict[int, str] = {}
    for start, end, shown in changes:
        places |= dict.fromkeys(range(start, end), "") | {start: shown}
    return places


def _changed(text: str, changes: dict[int, str]) -> str:
    return "".join(changes.get(at, character) for at, character in enumerate(text))
