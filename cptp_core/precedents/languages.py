"""All that differs between Chinese and English texts, as data for one pipeline."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import add
from typing import TYPE_CHECKING, NamedTuple

from cptp_core.judgment.sections import lay_out
from cptp_core.text.clean import clean
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

if TYPE_CHECKING:
    import tantivy


class TextLanguage(StrEnum):
    CHINESE = "zh"
    ENGLISH = "en"


class Tagged(NamedTuple):
    """Words, each with its start and a letter for its part of speech.

    n noun, v verb, g participle, a adjective, d adverb, p preposition, c conjunction, t determiner,
    m numeral, r proper name, y masked name, k the end of a charge's name, q quotation mark,
    x anything else.
    """

    words: list[str]
    tags: str
    starts: list[int]


class Pattern(NamedTuple):
    """The parts of speech that may open, continue and close a candidate of up to `longest` words."""

    first: str
    inner: str
    last: str
    longest: int


@dataclass(frozen=True, slots=True)
class Grammar:
    tag: Callable[[str], Tagged]
    locate: Callable[[str, int, int], Span]  # from offsets among the tagged words to the original
    body: Callable[[str], Span]  # the part of a document that is about its case
    stem: Callable[[str], str]
    singular: Callable[[str], str]  # editors list "negotiable instrument" where the text has the plural
    patterns: tuple[Pattern, ...]
    stock: frozenset[str]  # the phrases of any judgment, which say nothing of one
    space: str
    nested: bool  # whether editors list a phrase beside a longer one that contains it
    terms: Callable[[str], list[str]]  # what the search engine indexes


_ENGLISH_WORD = lazy(r"[A-Za-z]+(?:['’-][A-Za-z]+)*|\d+|\S")
_PENN = {"NN": "n", "FW": "n", "VB": "v", "MD": "x", "JJ": "a", "RB": "d", "IN": "p", "TO": "p"}
_PENN |= {"CC": "c", "DT": "t", "VBG": "g", "VBN": "g", "VBD": "g"}
_PLURAL = lazy(r"(?<=..)(?:ies|(?<=ss|ch|sh|.x)es|(?<![siu'’])s|['’]s)$")
_AUXILIARIES = {"am", "are", "be", "been", "being", "had", "has", "have", "having", "is", "was", "were"}
_STOP_WORDS = """a about after against all also an and any are as at be because been before being between both
but by can could did do does for from had has have having he her here him his how i if in into is it its may
more must my no nor not of on only or other our out shall she should so some such than that the their them
then there these they this those to under up upon was we were what when where whether which while who whom
why will with would"""

_ICTCLAS = {"nr": "r", "ns": "r", "nt": "r", "vn": "g", "an": "g", "n": "n", "l": "n", "i": "n", "j": "n"}
_ICTCLAS |= {"s": "n", "f": "t", "r": "t", "k": "n", "v": "v", "a": "a", "b": "a", "z": "a", "h": "a"}
_ICTCLAS |= {"d": "d", "p": "p", "c": "c", "m": "m", "q": "m", "t": "m", "g": "n", "e": "n"}
_STOCK = """本院 本院认为 被告人 被害人 上诉人 罪犯 公诉机关 证据 证据确实 确实 供述 陈述 户籍证明 情况说明
犯罪 罪名 罪行 行为 情节 目的 为目的 主观 认定 适用 量刑 申请 诉讼 执行 自动 致人 刑事责任 以非法占有"""
_HAN_OR_WORD = lazy(r"[^\W_]+")


@lru_cache(maxsize=100_000)
def _english_tag(word: str) -> str:
    from textblob.en import lexicon, parser

    capital, word = word[0].isupper(), word.lower()
    if not word[0].isalpha() or len(word) == 1 and word != "a" or word in _AUXILIARIES:
        return "m" if word.isdigit() else "q" if word in "\"'“”‘’" else "x"
    if capital and not any(lexicon.get(part) or lexicon.get(part[:-1]) for part in word.split("-")):
        return "r"
    penn = parser.find_tags([word])[0][1]
    return _PENN.get(penn) or _PENN.get(penn[:2], "x")


def _tag_english(text: str) -> Tagged:
    found = list(_ENGLISH_WORD.finditer(text))
    words = [word[0] for word in found]
    return Tagged(words, "".join(map(_english_tag, words)), [word.start() for word in found])


@cache
def _english_analyser() -> "tantivy.TextAnalyzer":
    from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

    builder = (
        TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(40)).filter(Filter.lowercase())
    )
    return (
        builder.filter(Filter.custom_stopword(_STOP_WORDS.split())).filter(Filter.stemmer("english")).build()
    )


@lru_cache(maxsize=100_000)
def _english_stem(word: str) -> str:
    return "".join(_english_analyser().analyze(word.encode(errors="replace").decode()))


@lru_cache(maxsize=100_000)
def _english_singular(word: str) -> str:
    return _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word)


def _english_terms(text: str) -> list[str]:
    """Stems, and pairs of neighbouring stems."""
    stems = _english_analyser().analyze(text.encode(errors="replace").decode())
    return stems + list(map("_".join, pairwise(stems)))


@lru_cache(maxsize=100_000)
def _chinese_tag(word: str, tag: str) -> str:
    if not word.isalpha():
        return "c" if word == "、" else "q" if word in '“”"《》' else "m" if word[0].isdigit() else "x"
    if "某" in word:
        return "y"
    if word.endswith("罪") and not word.endswith(("犯罪", "认罪", "悔罪", "定罪")):
        return "k"
    return "n" if tag == "x" else _ICTCLAS.get(tag[:2]) or _ICTCLAS.get(tag[0], "x")


def _tag_chinese(text: str) -> Tagged:
    import rjieba

    tagged = rjieba.tag(clean(text).text.encode(errors="replace").decode())  # Rust takes no lone surrogate
    words = [word for word, _ in tagged]
    starts = list(accumulate(map(len, words), initial=0))[:-1]
    return Tagged(words, "".join(_chinese_tag(*pair) for pair in tagged), starts)


def _chinese_body(text: str) -> Span:
    """Of a judgment, the facts and the reasoning; the rest is much the same in all."""
    cleaned = clean(text)
    layout = lay_out(cleaned.text)
    if layout.parties.end and layout.reasoning.of(cleaned.text) and layout.verdict.of(cleaned.text):
        return cleaned.original(layout.facts.start, layout.reasoning.end)
    return Span(0, len(text))


def _chinese_terms(text: str) -> list[str]:
    """Pairs of characters, so that a search never depends on where a segmenter cuts."""
    runs = _HAN_OR_WORD.findall(text.lower())
    return [term for run in runs for term in (map(add, run, run[1:]) if len(run) > 1 else run)]


GRAMMARS = {
    TextLanguage.CHINESE: Grammar(
        tag=_tag_chinese,
        locate=lambda text, start, end: clean(text).original(start, end),
        stem=lambda word: word.removesuffix("罪"),
        singular=lambda word: word,
        patterns=(Pattern("nvgadrkp", "nvgadrk", "nvgark", 4), Pattern("nvgadrp", "nvgadrcpt", "k", 12)),
        body=_chinese_body,
        stock=frozenset(_STOCK.split()),
        space="",
        nested=False,
        terms=_chinese_terms,
    ),
    TextLanguage.ENGLISH: Grammar(
        tag=_tag_english,
        locate=lambda text, start, end: Span(start, end),
        stem=_english_stem,
        singular=_english_singular,
        patterns=(Pattern("nvgadr", "nvgapctr", "nvgadr", 3), Pattern("nvga", "ngapct", "nvgr", 5)),
        body=lambda text: Span(0, len(text)),
        stock=frozenset(),
        space=" ",
        nested=True,
        terms=_english_terms,
    ),
}
