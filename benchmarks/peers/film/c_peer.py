"""`step.c`, called once a tick."""

import ctypes
from pathlib import Path

from benchmarks.peers.compiler import aligned, build
from benchmarks.peers.film.job import Depths, Model, Outcome, match
from benchmarks.peers.match import Match


def matches(size: int | None) -> list[Match]:
    return match(size, _C, aim=1.0)


class _Film(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_double) for name in Model._fields),
        ("grid", ctypes.c_void_p),
        ("scratch", ctypes.c_void_p),
        ("side", ctypes.c_int64),
        ("due", ctypes.c_double),
        ("beyond", ctypes.c_int64),
        ("evaporated", ctypes.c_int64),
    )


class _C:
    def __init__(self, start: Depths, model: Model) -> None:
        self._step = build(Path(__file__).with_name("step.c")).step
        self._start, self._grid, self._scratch = start, aligned(start), aligned(start[:3])
        self._film = _Film(*model, self._grid.ctypes.data, self._scratch.ctypes.data, len(start))

    def reset(self) -> None:
        self._grid[:] = self._start
        self._film.due = self._film.beyond = self._film.evaporated = 0

    def run(self, ticks: int) -> None:
        step, film = self._step, ctypes.byref(self._film)
        for _ in range(ticks):
            step(film)

    def result(self) -> Outcome:
        return Outcome(self._grid[1:-1, 1:-1], self._film.beyond, self._film.evaporated)
