"""Times every feature through the command line, the Python API and the window, and prints Markdown.

    xvfb-run -a -s "-screen 0 1366x768x24" python benchmarks/speed.py DATA [--only PART] [--shrink 10]

DATA holds cases/ and judgments/. Needs Linux, two idle cores, the train and ocr extras, and `soffice`.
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

WAYS = {
    "command-line": ("Command line", command_line.measure),
    "api": ("Python API", lambda inputs: apart("python_api.measure", inputs)),
    "window": ("Window", lambda inputs: apart("window.measure", inputs)),
}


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


def print_features(columns: dict[str, Iterable[Timing]]) -> None:
    cells: dict[tuple[str, str], dict[str, str]] = defaultdict(lambda: dict.fromkeys(columns, "no route"))
    for way, timings in columns.items():
        for feature, given, cost in timings:
            cells[feature, given][way] = str(cost)
    features = list(dict.fromkeys(feature for feature, _ in cells))
    rows = sorted(cells, key=lambda row: features.index(row[0]))
    print_table(("Feature", "Input", *columns), *((*row, *cells[row].values()) for row in rows))


def machine() -> str:
    processor = Path("/proc/cpuinfo").read_text().partition("model name\t: ")[2].partition("\n")[0]
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    cores = len(os.sched_getaffinity(0))
    return f"{cores} cores of {processor}, {gigabytes:.0f} GB, Python {platform.python_version()}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["targets", *WAYS], action="append", help="may be repeated")
    parser.add_argument("--shrink", type=int, default=1, help="divide the collections' sizes, for a trial")
    options = parser.parse_args()
    parts = options.only or ["targets", *WAYS]

    started, load = time.monotonic(), os.getloadavg()[0]
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    for name in ("PYTHONDONTWRITEBYTECODE", "OMP_NUM_THREADS"):  # as an installed program runs
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CPTP_HOME=f"{folder}/home", TMPDIR=folder, PYTHONPATH=sys.path[0])
        inputs = Inputs(options.data, Path(folder), options.shrink)
        versions = apart("inputs.versions", inputs)
        print_table(("Input", "Judgment", "Case's `facts`"), *apart("inputs.write_all", inputs))
        if "targets" in parts:
            print_targets(inputs)
        if ways := [WAYS[part] for part in WAYS if part in parts]:
            print_features({heading: list(measure(inputs)) for heading, measure in ways})
    seconds = time.monotonic() - started
    print(f"One run of {seconds:.0f} s, at a load of {load:.1f} before it: {machine()}, {versions}.")


if __name__ == "__main__":
    main()
