"""The bounds of the parsers' process: on its memory, and on the time that it may go without progress."""

import ctypes
import faulthandler
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

_EXTENDED_LIMIT_INFORMATION = 9
_LIMIT_PROCESS_MEMORY, _DIE_ON_UNHANDLED_EXCEPTION = 0x100, 0x400
_THIS_PROCESS = c_void_p(-1)

_seconds = 0.0


class _JobLimits(ctypes.Structure):
    """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = [
        ("user_times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("active_processes", c_uint32),
        ("affinity", c_size_t),
        ("priority_and_scheduling", c_uint32 * 2),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    ]


def confine(memory: int) -> None:
    """Past so many bytes an allocation fails. A crash leaves no dump, which would hold the case."""
    if sys.platform == "win32":
        _join_job(ctypes.windll.kernel32, memory)
    elif sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > memory:
            resource.setrlimit(resource.RLIMIT_DATA, (memory, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _join_job(kernel: Any, memory: int) -> None:
    """Where a policy forbids jobs these calls fail, and files are read without the cap."""
    kernel.CreateJobObjectW.restype = c_void_p
    job = c_void_p(kernel.CreateJobObjectW(None, None))
    limits = _JobLimits(flags=_LIMIT_PROCESS_MEMORY | _DIE_ON_UNHANDLED_EXCEPTION, process_memory=memory)
    kernel.SetInformationJobObject(
        job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    kernel.AssignProcessToJobObject(job, _THIS_PROCESS)


@contextmanager
def watching(seconds: float) -> Iterator[None]:
    """Ends the process when it makes no progress for so long, even inside native code."""
    global _seconds
    _seconds = seconds
    made_progress()
    try:
        yield
    finally:
        _seconds = 0
        faulthandler.cancel_dump_traceback_later()


def made_progress() -> None:
    """Start the time again. The timer is a thread of the interpreter's that needs no lock."""
    if _seconds:
        faulthandler.dump_traceback_later(_seconds, exit=True, file=2)
