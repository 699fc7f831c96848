"""Elapsed time and peak memory, of a whole process or of one step in this one, with their children."""

import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

CPTP = [sys.executable, "-c", "from cptp_core.cli import main; main()"]


class Cost(NamedTuple):
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{say_seconds(self.seconds)}, {self.megabytes:,} MB"


Timing = tuple[str, str, Cost]  # a feature, its input, and what it cost


def say_seconds(seconds: float) -> str:
    if seconds < 1:
        return f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"
    return f"{seconds:.{2 if seconds < 10 else 1}f} s"


def whole_process(*command: object, lines: int = 0) -> Cost:
    """Given `lines`, it must print as many, mostly without error."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors)
        with _peaks_of(process.pid) as peaks:
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        output.seek(0), errors.seek(0)
        rows = output.readlines()
        failed = sum(b'"error": ' in row for row in rows)
        if (len(rows) != lines or failed > lines / 2) if lines else process.returncode:
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
    return Cost(seconds, max(sum(peaks.values()), usage.ru_maxrss // 1024))


def step(work: Callable[..., object], *arguments: object) -> Cost:
    """The memory includes all that earlier steps left."""
    for member in _family(os.getpid()):
        with suppress(OSError):
            Path(f"/proc/{member}/clear_refs").write_text("5")  # forgets the earlier peak
    with _peaks_of(os.getpid()) as peaks:
        started = time.perf_counter()
        work(*arguments)
        seconds = time.perf_counter() - started
    return Cost(seconds, sum(peaks.values()))


def apart(function: str, inputs: object) -> Any:
    """In a new process, which keeps this one small: a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_call, f"timing.{function}", inputs).result()


@contextmanager
def _peaks_of(pid: int) -> Iterator[dict[int, int]]:
    """The peak megabytes of a process and of each of its children, noted while they live."""
    peaks, ended = dict[int, int](), threading.Event()

    def note() -> None:
        for member in _family(pid):
            with suppress(OSError, IndexError):  # it has just ended
                status = Path(f"/proc/{member}/status").read_text()
                peaks[member] = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024

    def watch() -> None:
        while not ended.wait(0.1):
            note()

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield peaks
    finally:
        ended.set()
        watcher.join()
        note()


def _family(pid: int) -> Iterator[int]:
    yield pid
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            yield from map(int, children.read_text().split())


def _call(function: str, inputs: object) -> object:
    return resolve_name(function)(inputs)
