"""Times the window's launch, and its switching of charge and layer, each against its baseline.

    python benchmarks/window_speed.py [JUDGMENTS.jsonl.gz]

Switching is timed on the longest judgment there that has two painted charges, or else on a sample
with its facts repeated. Set QT_QPA_PLATFORM=offscreen, or use xvfb-run, where there is no display.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from cptp_core.paths import RESOURCES

if TYPE_CHECKING:
    from cptp_core.review.model import Review

SAMPLE = min((RESOURCES / "samples").iterdir())
RUNS = 9

_STOP = """
import os, sys, time

def stop():
    print(time.process_time(), flush=True)
    os._exit(0)
"""
_EMPTY = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Empty(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, stop)

application = QApplication([])
window = Empty()
window.resize(window.screen().availableSize())
window.show()
application.exec()
"""
_REVIEWER = """
from reviewer_app import launch

reading = launch.begin()  # the two steps of launch.main, with the view's painting watched between them
from reviewer_app import app
from PySide6.QtCore import QTimer
from reviewer_app.views.text_view import TextView

paint = TextView.paintEvent

def paint_and_stop(view, event):
    paint(view, event)
    if view.{until}:
        QTimer.singleShot(0, stop)

TextView.paintEvent = paint_and_stop
app.run(reading)
"""


class Seconds(NamedTuple):
    wall: float
    cpu: float  # of all its threads


def launch_empty() -> Seconds:
    return _launch(_EMPTY)


def launch_to_text(path: Path = SAMPLE) -> Seconds:
    return _launch(_REVIEWER.format(until="text"), path)


def launch_to_painted_review(path: Path = SAMPLE) -> Seconds:
    """From starting the process until the gates' paint is on the text, with the estimates beside it."""
    return _launch(_REVIEWER.format(until="painted"), path)


def switching(review: "Review") -> dict[str, float]:
    """Median CPU seconds until the window is drawn again."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit

    from reviewer_app import app, operations

    application = QApplication.instance() or QApplication([])
    window = app.start([])
    window.resize(1366, 700)
    window.session.open_review(review)
    QTest.qWaitForWindowExposed(window)
    while operations.dispatcher().pending:
        application.processEvents()
    pane, places = window.review_page.document, _painted(review)

    def timed(change: Callable[[int], object]) -> float:
        times = []
        for run in range(2 * RUNS):
            started = time.process_time()
            change(run)
            application.processEvents()
            application.processEvents()  # the first only posts the painting
            times.append(time.process_time() - started)
        return median(times)

    def choose_layer(run: int) -> None:
        pane.legend.layer.setCurrentIndex((run + 1) % pane.legend.layer.count())
        pane.legend.layer.activated.emit(pane.legend.layer.currentIndex())

    def load_into(view: QPlainTextEdit | QTextEdit) -> float:
        view.setFont(pane.view.document().defaultFont())
        view.resize(pane.view.size())
        view.show()
        QTest.qWaitForWindowExposed(view)
        seconds = timed(lambda _: view.setPlainText(review.judgment.text))
        view.clear()
        return seconds

    return {
        "charge": timed(lambda run: window.session.choose(*places[(run + 1) % len(places)])),
        "layer": timed(choose_layer),
        "QPlainTextEdit": load_into(QPlainTextEdit()),
        "QTextEdit": load_into(QTextEdit()),
    }


def longest_review(path: Path | None) -> "Review":
    from cptp_core.errors import CptpError
    from cptp_core.files import Document, read_documents
    from cptp_core.review.reviewer import review_text
    from cptp_core.settings import Settings

    if path:
        texts = [each.text for each in read_documents([path]) if isinstance(each, Document)]
    else:
        lines = SAMPLE.read_text("utf-8").splitlines()
        texts = ["\n".join(line * (600 if line[:2] in ("一、", "二、") else 1) for line in lines)]
    for text in sorted(texts, key=len, reverse=True):
        with suppress(CptpError):
            if len(_painted(review := review_text(text, "longest", Settings()))) > 1:
                return review
    raise SystemExit("No judgment there has two painted charges.")


def _painted(review: "Review") -> list[tuple[int, int]]:
    sentences = enumerate(review.sentences)
    return [(s, c) for s, each in sentences for c, charge in enumerate(each.charges) if charge.painting]


def _launch(script: str, *arguments: Path) -> Seconds:
    """The reviewer's own log and settings are left alone."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        command = [sys.executable, "-c", _STOP + script, *arguments]
        # An installed program has its bytecode cached.
        environment = os.environ | {"CPTP_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        started = time.perf_counter()
        printed = subprocess.run(
            command, env=environment, stdout=subprocess.PIPE, check=True, timeout=120
        ).stdout
        return Seconds(time.perf_counter() - started, float(printed))


def main() -> None:
    launches = {"empty window": launch_empty, "text on screen": launch_to_text}
    launches["painted review"] = launch_to_painted_review
    runs = [[launch() for launch in launches.values()] for _ in range(RUNS)]
    best = [Seconds(*map(min, zip(*times, strict=True))) for times in zip(*runs, strict=True)]
    print(f"From launch, best of {RUNS}")
    for name, (wall, cpu) in zip(launches, best, strict=True):
        elapsed = f"{wall:5.2f} s {wall / best[0].wall:4.1f}x"
        print(f"  {name:15} {elapsed}   CPU {cpu:5.2f} s {cpu / best[0].cpu:4.1f}x")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["CPTP_HOME"] = home
        review = longest_review(Path(sys.argv[1]) if sys.argv[1:] else None)
        times = switching(review)
    print(f"Switching, or loading into a plain view, on {len(review.judgment.text):,} characters")
    for name, seconds in times.items():
        ratios = "  ".join(
            f"{seconds / times[view]:4.1f}x {view}" for view in ("QTextEdit", "QPlainTextEdit")
        )
        print(f"  {name:15} {1000 * seconds:5.0f} ms {ratios}")


if __name__ == "__main__":
    main()
