"""Elapsed time and peak memory, of a whole process or of one step in this one."""

import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from pathlib import Path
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
    """The memory includes its workers'. Given `lines`, it must print as many, mostly without error."""
    peaks, ended = dict[int, int](), threading.Event()
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors)
        threading.Thread(target=_watch, args=[process.pid, peaks, ended]).start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        ended.set()
        output.seek(0), errors.seek(0)
        rows = output.readlines()
        failed = sum(b'"error": ' in row for row in rows)
        if (len(rows) != lines or failed > lines / 2) if lines else process.returncode:
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
    return Cost(seconds, max(sum(peaks.values()), usage.ru_maxrss // 1024))


def step(work: Callable[..., object], *arguments: object) -> Cost:
    """The memory is this process's, with all that earlier steps left in it."""
    Path("/proc/self/clear_refs").write_text("5")  # forgets the earlier peak
    started = time.perf_counter()
    work(*arguments)
    return Cost(time.perf_counter() - started, _peak(os.getpid()))


def apart(module: str, inputs: object, function: str = "run") -> Any:
    """In a new process, which keeps this one small: a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_call, module, function, inputs).result()


def _peak(pid: int) -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def _watch(pid: int, peaks: dict[int, int], ended: threading.Event) -> None:
    """Notes the peaks of a process and its children while they live."""
    while not ended.wait(0.1):
        with suppress(OSError, IndexError):  # one has just ended
            children = (tasks.read_text() for tasks in Path(f"/proc/{pid}/task").glob("*/children"))
            for member in (pid, *map(int, " ".join(children).split())):
                peaks[member] = _peak(member)


def _call(module: str, function: str, inputs: object) -> object:
    return getattr(import_module(module), function)(inputs)
