"""The articles of the Criminal Law that a judgment cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cptp_core.text.numerals import parse_number
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_NUMBER = r"(?:[零〇一二两三四五六七八九十百]{1,7}|\d{1,3})"
_NUMBERS = rf"（?{_NUMBER}）?(?:[、，和及]第?（?{_NUMBER}）?){{0,8}}"
_TOKEN = lazy(
    r"(?P<code>《[^《》]{0,10}刑法》|刑法》?(?=[第\d一二三四五六七八九]))"
    r"|《[^《》]{0,80}(?:《[^《》]{0,40}》[^《》]{0,40})?》|诉讼法|刑诉法|解释|通则|[^本同]法(?=第)"
    rf"|第?(?P<articles>{_NUMBERS})(?:条|(?<![款项）])(?=第.款|之.条))(?:之(?P<inserted>[一二三四五六])(?![款项]))?"
    rf"|第?(?P<paragraphs>{_NUMBERS})款"
)


@dataclass(frozen=True, slots=True)
class Cited:
    article: str  # as in `Band.article`
    paragraph: int | None
    span: Span


def cited_in(text: str, within: Span) -> Iterator[Cited]:
    """From a cleaned text. An article comes first without a paragraph, then with each that is named."""
    in_code, article = False, ""
    for token in _TOKEN.finditer(text, *within):
        if token["articles"]:
            inserted = f"-{_numbers(token['inserted'])[0]}" if token["inserted"] else ""
            for number in _numbers(token["articles"]) if in_code else ():
                article = f"{number}{inserted}"
                yield Cited(article, None, Span(*token.span()))
        elif token["paragraphs"]:
            for number in _numbers(token["paragraphs"]) if article else ():
                yield Cited(article, number, Span(*token.span()))
        else:
            in_code, article = bool(token["code"]), ""


def article_name(article: str) -> str:
    """第133条之一 for "133-1"."""
    number, _, inserted = article.partition("-")
    return f"第{number}条" + (f"之{'一二三四五六'[int(inserted) - 1]}" if inserted else "")


def _numbers(written: str) -> list[int]:
    return [int(number) for number in map(parse_number, re.findall(_NUMBER, written)) if number]
