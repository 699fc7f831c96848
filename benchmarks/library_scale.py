"""Import rate, memory and query time with 25,000 and 250,000 judgments in the library.

python benchmarks/library_scale.py ../shared/data /tmp/similar /tmp/scale [--sizes 25000 250000]

The judgments are synthetic: each joins halves of two real ones on the same charge, with new amounts, a new
date and a new number. They are recombined after reading, so storing and indexing are timed at full size,
and reading, whose cost does not depend on the library, on real judgments. Times are CPU times. Needs Unix.
"""

import argparse
import os
import random
import resource
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median, quantiles

from similar_cases import judgments, training_library

from cptp_core.errors import CptpError
from cptp_core.precedents.browsing import browse
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.library import open_library
from cptp_core.precedents.model import Entry, Reading, Status
from cptp_core.precedents.reading import read_precedent, read_query
from cptp_core.precedents.similar import find_similar
from cptp_core.store.keys import digest

LONGEST = 3000  # characters in a real judgment that is recombined
WORDS = [
    "入户 盗窃",
    "交通肇事 逃逸",
    "自首 谅解",
    "甲基苯丙胺",
    "职务便利 工程",
    "轻伤二级 邻里",
    "正当防卫",
]


def recombined(real: list[Reading], start: int) -> Iterator[Reading]:
    by_charge = defaultdict(list)
    for reading in real:
        by_charge[reading.precedent.entries[0].charge].append(reading)
    chance = random.Random(start)

    def varied(entry: Entry) -> Entry:
        factor = chance.lognormvariate(0, 0.4)
        amounts = {
            measure: replace(amount, value=round(amount.value * factor, 2)) if amount.value > 9 else amount
            for measure, amount in entry.profile.amounts.items()
        }
        return replace(entry, profile=replace(entry.profile, amounts=amounts))

    for serial in range(start, 10**9):
        first = chance.choice(real)
        second, case = chance.choice(by_charge[first.precedent.entries[0].charge]), first.precedent
        day = case.heard and case.heard + timedelta(chance.randint(-200, 200))
        named = {
            "key": digest(str(serial)),
            "id": f"synthetic-{serial}",
            "number": f"（2020）合成刑初{serial}号",
        }
        case = replace(case, **named, decided=day, heard=day, earlier=(), reverses=False, fingerprints=())
        text, story = (
            a[: len(a) // 2] + b[len(b) // 2 :]
            for a, b in [(first.text, second.text), (first.story, second.story)]
        )
        yield Reading(replace(case, entries=tuple(map(varied, case.entries))), text, story)


def peak() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB at the peak"


def seconds(work: Callable, *arguments: object) -> float:
    start = time.process_time()
    with suppress(CptpError):
        work(*arguments)
    return time.process_time() - start


def fill(data: Path, source: Path, home: Path, size: int) -> str:
    cases = training_library(data, source).readings()
    real = [r for r in cases if r.precedent.entries and r.precedent.status is Status.FINAL]
    real = [reading for reading in real if len(reading.text) <= LONGEST]
    os.environ["CPTP_HOME"] = str(home)
    library = open_library()
    added = size - library.size()
    if added <= 0:
        return "already filled"
    fresh = islice(recombined(real, library.size()), added)
    storing = sum(seconds(library.add, batch) for batch in iter(lambda: list(islice(fresh, 50)), []))
    indexing = seconds(library.index)
    disk = sum(path.stat().st_size for path in home.rglob("*") if path.is_file()) / 2**20
    rates = f"stored {added / storing:.0f}/s, indexed {added / indexing:.0f}/s"
    rates += f", {mean(len(reading.text) for reading in real):,.0f} characters each"
    return f"{rates}, {peak()}, {disk:,.0f} MB on disk"


def query(data: Path, home: Path) -> str:
    os.environ["CPTP_HOME"] = str(home)
    library, cases = open_library(), []
    for row in judgments(data, "valid")[:150]:
        with suppress(CptpError):
            reading, judgment = read_query(row["id"], row["text"])
            cases += [(judgment, entry.defendant, entry.charge) for entry in reading.precedent.entries[:1]]
    find_similar(library, *cases[0])  # loads the models
    similar = [1000 * seconds(find_similar, library, *case) for case in cases]
    words = [1000 * seconds(browse, library, Filters(words=typed), 20) for typed in WORDS * 3]
    return (
        f"similar cases {median(similar):.0f} ms (95th percentile {quantiles(similar, n=20)[-1]:.0f}), "
        f"free text {median(words):.0f} ms, {peak()}"
    )


def apart(work: Callable[..., str], *arguments: object) -> str:
    """In a new process, whose peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def reading_rate(data: Path) -> str:
    rows = judgments(data, "valid")[:300]
    spent = sum(seconds(read_precedent, row["id"], row["text"]) for row in rows)
    return f"read {len(rows) / spent:.0f}/s a core"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "source", "home"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[25_000, 250_000])
    options = parser.parse_args()
    print("Real judgments:", apart(reading_rate, options.data))
    for size in options.sizes:
        home = options.home / str(size)
        print(
            f"{size:,} synthetic judgments:",
            apart(fill, options.data, options.source, home, size),
            flush=True,
        )
        print(f"{size:,} synthetic judgments:", apart(query, options.data, home), flush=True)
