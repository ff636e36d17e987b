"""`step.c`, called once a tick."""

import ctypes
from pathlib import Path

import numpy as np

from benchmarks.peers.compiler import aligned, build
from benchmarks.peers.match import Match
from benchmarks.peers.particles.job import COLUMNS, Columns, Outcome, Setting, match


def matches(size: int | None) -> list[Match]:
    return match(size, _C, aim=0.8)


class _Swarm(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_double) for name in Setting._fields),
        *((name, ctypes.c_void_p) for name in (*COLUMNS, "low")),
        ("count", ctypes.c_int64),
        ("on_floor", ctypes.c_double),
        ("in_tray", ctypes.c_double),
    )


class _C:
    def __init__(self, start: Columns, setting: Setting) -> None:
        self._step = build(Path(__file__).with_name("step.c")).step
        self._start, self._columns = start, {name: aligned(start[name]) for name in COLUMNS}
        self._low = aligned(np.zeros(len(start["x"]) + 8, np.uint8))
        arrays = *self._columns.values(), self._low
        self._swarm = _Swarm(*setting, *(array.ctypes.data for array in arrays))

    def reset(self) -> None:
        for name, column in self._columns.items():
            column[:] = self._start[name]
        self._swarm.count = len(self._start["x"])
        self._swarm.on_floor = self._swarm.in_tray = 0.0

    def run(self, ticks: int) -> None:
        step, swarm = self._step, ctypes.byref(self._swarm)
        for _ in range(ticks):
            step(swarm)

    def result(self) -> Outcome:
        alive = {name: column[: self._swarm.count] for name, column in self._columns.items()}
        return Outcome(alive, self._swarm.on_floor, self._swarm.in_tray)
