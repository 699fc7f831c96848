"""Times every feature through the command line, the Python API and the window, and prints Markdown.

    xvfb-run -a -s "-screen 0 1366x768x24" python benchmarks/speed.py DATA [--only targets] [--shrink 10]

DATA holds cases/ and judgments/. Needs Linux, two idle cores, the train extra and LibreOffice's `soffice`.
"""

import argparse
import os
import platform
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from timing import command_line, targets
from timing.clock import Timing, apart
from timing.inputs import Inputs

WAYS = ("Command line", "Python API", "Window")


def print_table(*rows: Iterable[str]) -> None:
    head, *body = map(list, rows)
    print(f"| {' | '.join(head)} |\n{'|---' * len(head)}|")
    print(*(f"| {' | '.join(row)} |" for row in body), sep="\n", end="\n\n", flush=True)


def print_targets(inputs: Inputs) -> None:
    rows = (
        (t.work, t.baseline, t.shown(t.ours), t.shown(t.theirs), t.ratio, t.aim, "yes" if t.met else "no")
        for t in targets.measure(inputs)
    )
    print_table(("Work", "Baseline", "Work takes", "Baseline takes", "Ratio", "Aim", "Met"), *rows)


def print_features(inputs: Inputs) -> None:
    columns: list[Iterable[Timing]] = [
        command_line.measure(inputs),
        apart("timing.python_api", inputs),
        apart("timing.window", inputs),
    ]
    cells: dict[tuple[str, str], dict[str, str]] = defaultdict(lambda: dict.fromkeys(WAYS, ""))
    for way, timings in zip(WAYS, columns, strict=True):
        for feature, given, cost in timings:
            cells[feature, given][way] = str(cost)
    features = list(dict.fromkeys(feature for feature, _ in cells))
    rows = sorted(cells, key=lambda row: features.index(row[0]))
    print_table(("Feature", "Input", *WAYS), *((*row, *cells[row].values()) for row in rows))


def main() -> None:
    parts = {"targets": print_targets, "features": print_features}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--shrink", type=int, default=1, help="divide the collections' sizes, for a trial")
    options = parser.parse_args()

    started = time.monotonic()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    for name in ("PYTHONDONTWRITEBYTECODE", "OMP_NUM_THREADS"):  # as an installed program runs
        os.environ.pop(name, None)
    processor = Path("/proc/cpuinfo").read_text().partition("model name\t: ")[2].partition("\n")[0]
    print(f"{processor}, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f} at the start\n")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CPTP_HOME=f"{folder}/home", TMPDIR=folder, PYTHONPATH=sys.path[0])
        inputs = Inputs(options.data, Path(folder), options.shrink)
        apart("timing.inputs", inputs)
        for name in [options.only] if options.only else parts:
            parts[name](inputs)
    print(f"{time.monotonic() - started:.0f} s in all")


if __name__ == "__main__":
    main()
