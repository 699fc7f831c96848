"""Fuzz the judgment reader, from the fictional samples. Needs `pip install atheris`.

python benchmarks/fuzz_reader.py -max_total_time=60
"""

import json
import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cptp_core.judgment", "cptp_core.text"]):
    from cptp_core.cli.read import judgment_row
    from cptp_core.errors import CptpError
    from cptp_core.judgment.reader import read_case, read_judgment
    from cptp_core.paths import RESOURCES

SEEDS = [path.read_text("utf-8") for path in sorted((RESOURCES / "samples").glob("*.txt"))]
WORDS = re.split(
    " ",
    "撤销 维持 即 与前罪 余刑 缓刑 假释 决定执行 总和刑期 分别 判处 犯 罪 以 被告人 被告单位 上诉人 "
    "无罪 单处罚金 发回 建议 至 有期徒刑 拘役 管制 死刑 零 半 年 个月 日 9999年 2月30日 同年 次日 "
    "一、 （ ） “ ” 、 ， 。 ； \n",
)
PIECES = [*WORDS, *(clause for seed in SEEDS for clause in re.findall("[^，。；]+[，。；]", seed))]


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """Bytes changed at random are seldom Chinese, so words and clauses are moved instead."""
    chance, text = random.Random(seed), data.decode(errors="ignore")
    for _ in range(chance.randint(1, 4)):
        verdict = max(text.rfind("如下"), 0) * chance.getrandbits(1)
        at = chance.randint(verdict, len(text))
        piece = chance.choice(chance.choice([WORDS, PIECES, [""]]))
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 2, 8, 60]) :]
    return text.encode()[:max_size]


def read(data: bytes) -> None:
    """Whatever the text, it is read or refused with a message, and a term that is unknown is reported."""
    text = data.decode(errors="ignore")
    try:
        judgment = read_judgment(text)
        read_case(text[:300], text[300:400], text[:2])
    except CptpError:
        return
    json.dumps(judgment_row("", judgment))
    for sentence in judgment.sentences:
        known = sentence.total and all(charge.name and charge.term for charge in sentence.charges)
        assert sentence.charges and (known or sentence.unread)
        assert all(0 <= span.start <= span.end <= len(text) for span in sentence.unread)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        atheris.Setup([*sys.argv, "-timeout=60", "-max_len=8000", corpus], read, custom_mutator=mutate)
        atheris.Fuzz()
