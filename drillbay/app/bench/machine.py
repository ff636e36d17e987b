"""The hardware and the versions, and how fast the machine is just now."""

import os
import platform
import re
import sys
from contextlib import suppress
from pathlib import Path
from time import perf_counter_ns
from typing import Any

import numba
import numpy as np

from drillbay import __version__
from drillbay.sim.simulation import SOLVER

_LAPS, _STRIDES = 2, 4000
"""A lap takes some tens of milliseconds, and so sees the scheduler take the core away."""


def describe_machine() -> dict[str, Any]:
    return {
        "cpu": _processor(),
        "cores": os.cpu_count(),
        "system": f"{platform.system()} {platform.release()} {platform.machine()}",
        "python": platform.python_version(),
        "numpy": np.__version__,
        "numba": numba.__version__,
        "drillbay": __version__,
        "solver": SOLVER,
    }


def yardstick() -> list[float]:
    """Microseconds for each of a few laps of work that owes nothing to drillbay's own code.

    Saved runs hold these times, so the work must never change.
    """
    values, times = np.linspace(1.0, 2.0, 2048), []
    roots = np.empty_like(values)
    for _ in range(_LAPS):
        start = perf_counter_ns()
        for stride in range(_STRIDES):
            np.sqrt(values, out=roots)
            sum([stride * step % 7 for step in range(64)])
        times.append(round((perf_counter_ns() - start) / 1e3, 1))
    return times


def _processor() -> str:
    with suppress(OSError):
        if sys.platform == "win32":
            import winreg

            place = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
                return str(winreg.QueryValueEx(key, "ProcessorNameString")[0]).strip()
        listing = Path("/proc/cpuinfo").read_text(encoding="utf-8", errors="replace")
        if found := re.search(r"^model name\s*:\s*(.+)$", listing, re.MULTILINE):
            return found[1].strip()
    return platform.processor() or platform.machine()
