"""How the docket scales: with cores, with the number of judgments, and in the window.

    python benchmarks/docket_speed.py cores ../shared/data/judgments/test.jsonl.gz
    python benchmarks/docket_speed.py memory ../shared/data/judgments/test.jsonl.gz
    python benchmarks/docket_speed.py window

The first two need Linux, and `cores` needs an idle machine.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import typer

app = typer.Typer()


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: list[int]  # the peak of the process that reads and saves, and of the largest worker


_IMPORT = """
import atexit, resource, sys
from cptp_core.cli import main
peaks = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
atexit.register(lambda: print([resource.getrusage(whose).ru_maxrss // 1024 for whose in peaks]))
main()
"""


def import_cost(judgments: Path, count: int, cpus: list[int]) -> Cost:
    """Of `cptp docket add` on a new log, from the start of the command to its end."""
    with tempfile.TemporaryDirectory() as folder, gzip.open(judgments, "rb") as rows:
        (path := Path(folder, "rows.jsonl")).write_bytes(b"".join(islice(rows, count)))
        before, start = os.times(), time.monotonic()
        output = subprocess.run(
            [sys.executable, "-c", _IMPORT, "docket", "add", path, "--json"],
            env=os.environ | {"CPTP_HOME": folder},
            preexec_fn=lambda: os.sched_setaffinity(0, cpus),
            capture_output=True,
            text=True,
        ).stdout.splitlines()
        seconds, after = time.monotonic() - start, os.times()
    assert len(list(map(json.loads, output[:-1]))) == count, "the import did not finish"
    return Cost(seconds, sum(after[2:4]) - sum(before[2:4]), json.loads(output[-1]))


@app.command()
def cores(judgments: Path, count: int = 2000) -> None:
    """The same import confined to one core and to two."""
    usable = sorted(os.sched_getaffinity(0))
    one, two = (import_cost(judgments, count, usable[:n]) for n in (1, 2))
    for name, cost in (("one core", one), ("two cores", two)):
        print(f"{name}: {cost.seconds:.1f} s, {cost.cpu_seconds:.1f} s of CPU")
    print(f"speed-up: {one.seconds / two.seconds:.2f}")


@app.command()
def memory(judgments: Path, count: int = 2000) -> None:
    """Peak memory for some judgments, and for five times as many."""
    for size in (count // 5, count):
        cost = import_cost(judgments, size, sorted(os.sched_getaffinity(0)))
        main, worker = cost.megabytes
        print(f"{size} judgments: {main} MB, and {worker} MB a worker; {cost.cpu_seconds:.1f} s of CPU")


def fill_log(count: int) -> None:
    """One fictional review under many names and figures."""
    from cptp_core.log.cases import Prepared, prepare
    from cptp_core.log.log import open_log
    from cptp_core.paths import RESOURCES
    from cptp_core.review.reviewer import review_text
    from cptp_core.settings import Settings
    from cptp_core.store.keys import digest

    sample = prepare(review_text(min((RESOURCES / "samples").iterdir()).read_text("utf-8"), "", Settings()))

    def variant(n: int) -> Prepared:
        line = {"case_number": f"（2024）示01刑初{n * 7919 % count}号", "parties_key": str(n)}
        line |= {"errors": int(n % 97 == 0), "flags": int(n % 23 == 0), "lowest_s": n % 6 / 5}
        return replace(sample, key=digest(str(n)), name=f"{n}.docx", summary=sample.summary | line)

    for start in range(0, count, 1000):
        open_log().save_prepared(map(variant, range(start, min(start + 1000, count))))


@app.command()
def window(count: int = 50_000) -> None:
    """CPU time for each step on the docket's page: in all, and the longest stretch on the window's thread."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication

    from reviewer_app import operations
    from reviewer_app.app import start

    def measure(name: str, step: Callable[[], object]) -> None:
        began, mark, longest, quiet = time.process_time(), time.thread_time(), 0.0, 0
        step()
        while quiet < 3:
            qt.processEvents()
            longest, mark = max(longest, time.thread_time() - mark), time.thread_time()
            quiet = 0 if operations.dispatcher().pending else quiet + 1
            time.sleep(0.005)
        print(f"{name}: {time.process_time() - began:.2f} s in all, {1000 * longest:.0f} ms at a stretch")

    with tempfile.TemporaryDirectory() as os.environ["CPTP_HOME"]:
        fill_log(count)
        qt = QApplication([])
        shown = start([])
        shown.resize(1366, 740)
        measure("start", lambda: None)
        measure("first listing", lambda: shown.pages.show_page("docket"))
        page = shown.pages.page("docket")
        assert page.table.cases.rowCount() == count
        measure("scroll to the middle", lambda: page.table.verticalScrollBar().setValue(count // 2))
        measure("choose a case", lambda: page.table.selectRow(count // 2))
        measure(
            "sort", lambda: page.table.horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
        )
        measure("search", lambda: page.search.setText("盗窃 刑初12"))
        measure("clear the search", page.search.clear)
        measure("overview", lambda: shown.pages.show_page("overview"))


if __name__ == "__main__":
    app()
