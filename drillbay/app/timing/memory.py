"""How much of this process is in RAM."""

import ctypes
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

MEGABYTE = 1e6
_STATUS = re.compile(rb"VmHWM:\s*(\d+) kB.*VmRSS:\s*(\d+) kB", re.DOTALL)


class Memory(NamedTuple):
    """In bytes."""

    resident: int
    peak: int


class _Counters(ctypes.Structure):
    """Windows' PROCESS_MEMORY_COUNTERS."""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("page_faults", ctypes.c_uint32),
        ("peak_working_set", ctypes.c_size_t),
        ("working_set", ctypes.c_size_t),
        ("pools_and_page_file", ctypes.c_size_t * 6),
    )


def process_memory() -> Memory | None:
    """None where the system does not say."""
    if sys.platform == "win32":
        return working_set(_kernel32())
    try:
        found = _STATUS.search(Path("/proc/self/status").read_bytes())
    except OSError:
        return None
    return found and Memory(1024 * int(found[2]), 1024 * int(found[1]))


def working_set(kernel32: Any) -> Memory | None:
    counters = _Counters(ctypes.sizeof(_Counters))
    this_process = ctypes.c_void_p(-1)  # What GetCurrentProcess always returns.
    if kernel32.K32GetProcessMemoryInfo(this_process, ctypes.pointer(counters), counters.size):
        return Memory(counters.working_set, counters.peak_working_set)
    return None


if sys.platform == "win32":

    @cache
    def _kernel32() -> Any:
        return ctypes.WinDLL("kernel32")
