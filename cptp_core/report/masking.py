"""Hide personal details as published judgments do: 王小明 becomes 王某, and an address ××."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

import rjieba

from cptp_core.checker.masks import SURNAMES, Mask, mask
from cptp_core.judgment.model import Judgment
from cptp_core.text.clean import clean
from cptp_core.text.dates import DATE

HIDDEN = "××"

_ALREADY_MASKED = re.compile(r"[某*×xX\d]|^.[甲乙丙丁戊己庚]$")
_NAME = re.compile(rf"[{SURNAMES}][\u4e00-\u9fff]{{1,2}}")
_NAME_TAGS = {"nr", "nrfg", "nrt", "x"}  # jieba's for a person, and for a word that it doesn't know
_DETAIL = re.compile(
    r"[\w.-]{1,40}@[\w.-]{1,40}"
    r"|(?<![\d.])(?:\d[\d*×-]{5,}[\dXx])(?![\d.]|[余多]?[元万克])"  # an ID, a telephone, an account
    r"|[京津冀晋蒙辽吉黑沪苏浙皖闽赣鲁豫鄂湘粤桂琼渝川贵云藏陕甘青宁新][A-Z][·.-]?[A-Z\d*×]{4,6}"
    r"|(?<![\da-zA-Z])[a-zA-Z]{1,20}+[_\d][\w-]{3,30}"  # a passport, a user name
    rf"|{DATE}(?=出?生)|(?<=生于){DATE}|(?<=出生日期){DATE}"
    r"|(?<![\d月第初终再字])\d{1,5}(?:号楼?|[栋幢室弄]|单元)",
    re.ASCII,
)
_COVERED = re.compile(rf"(?P<person>{Mask.PERSON}+)|[{Mask.PLACE}{Mask.NOTHING}]+")


def pseudonyms(names: Iterable[str]) -> dict[str, str]:
    """Namesakes are told apart: 王某1, 王某2. A name that the court has masked stays."""
    shown = {name: name if _ALREADY_MASKED.search(name) else f"{name[:1]}某" for name in names if name}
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
        self._shown = pseudonyms(
            [*(person.name for person in judgment.defendants), *(s.defendant for s in judgment.sentences)]
        )
        for person in judgment.defendants:
            self._shown = dict.fromkeys(person.aliases, self._shown.get(person.name, HIDDEN)) | self._shown
        self._others = set(_names_in(clean(judgment.text).text, self._shown)) - self._shown.keys()

    def names(self, text: str) -> str:
        """For the product's own sentences, whose only personal detail is a name."""
        names = sorted(filter(None, self._shown), key=len, reverse=True)
        return (
            re.sub("|".join(map(re.escape, names)), lambda name: self._shown[name[0]], text)
            if names
            else text
        )

    def text(self, text: str) -> str:
        changes = self._changes_to(text)
        return "".join(changes.get(at, character) for at, character in enumerate(text))

    @cached_property
    def changes(self) -> dict[int, str]:
        """What stands in place of each hidden character of the judgment."""
        return self._changes_to(self._text)

    def _changes_to(self, text: str) -> dict[int, str]:
        cleaned, changes = clean(text), dict[int, str]()
        for start, end, shown in self._details(cleaned.text):
            place = cleaned.original(start, end)
            changes |= dict.fromkeys(range(*place), "") | {place.start: shown}
        return changes

    def _details(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each with what stands for it. A later one overrides an earlier one."""
        names = {*self._shown, *self._others, *_names_in(text, self._shown)}
        for found in _COVERED.finditer(mask(text, (), names)):
            words = text[found.start() : found.end()]
            yield *found.span(), self._persons(words, names) if found["person"] else HIDDEN
        yield from ((*found.span(), HIDDEN) for found in _DETAIL.finditer(text))

    def _persons(self, words: str, names: set[str]) -> str:
        """The words are one name, or several with nothing between them."""
        known = next((words[:n] for n in range(min(len(words), 30), 0, -1) if words[:n] in names), words)
        if known == words or len(words) - len(known) < 2:
            return self._shown.get(known) or (words if _is_one_masked(words) else f"{words[0]}某")
        return self._persons(known, names) + HIDDEN


def _is_one_masked(words: str) -> bool:
    return len(words) <= 4 and bool(_ALREADY_MASKED.search(words[:3]))


def _names_in(text: str, known: Iterable[str]) -> Iterator[str]:
    """Those that come with a role, and those that only look like names: hiding too much does less harm."""
    for found in _COVERED.finditer(mask(text, known, ())):
        if found["person"] and not _ALREADY_MASKED.search(name := text[found.start() : found.end()]):
            yield name
    for word, tag in rjieba.tag(text):
        if tag in _NAME_TAGS and _NAME.fullmatch(word) and not _ALREADY_MASKED.search(word):
            yield word
