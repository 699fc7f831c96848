"""Chinese words, by private jieba tokenizers."""

import logging
from collections.abc import Iterator, Mapping
from functools import cache
from io import BytesIO

import jieba

from cptp_core.paths import home

jieba.setLogLevel(logging.WARNING)


@cache
def general_tokenizer() -> jieba.Tokenizer:
    """With jieba's whole dictionary, cached in the user's folder and not in the shared temporary one."""
    tokenizer = jieba.Tokenizer()
    tokenizer.tmp_dir = str(home())
    tokenizer.initialize()
    return tokenizer


def tokenizer_of(counts: Mapping[str, int]) -> jieba.Tokenizer:
    """With these words alone. A model's vocabulary loads in milliseconds, so it needs no cache."""
    tokenizer = jieba.Tokenizer()
    dictionary = BytesIO("".join(f"{word} {count}\n" for word, count in counts.items()).encode())
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(dictionary)
    tokenizer.initialized = True
    return tokenizer


def cut(tokenizer: jieba.Tokenizer, run: str) -> Iterator[tuple[int, int]]:
    """Where the words of a run of Chinese characters lie: `tokenize` without its sorting out of scripts."""
    route: dict[int, tuple[float, int]] = {}
    tokenizer.calc(run, tokenizer.get_DAG(run), route)
    start = 0
    while start < len(run):
        yield start, (start := route[start][1] + 1)
