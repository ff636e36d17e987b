"""Whole-array operations in place. Only the particles below the rim are tested further."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.peers.compiler import aligned
from benchmarks.peers.match import Match
from benchmarks.peers.particles.job import Columns, Outcome, Setting, match


def matches(size: int | None) -> list[Match]:
    return match(size, _Numpy, aim=5.0)


class _Numpy:
    def __init__(self, start: Columns, setting: Setting) -> None:
        self._start, self._setting = start, setting
        self._columns = {name: aligned(column) for name, column in start.items()}
        self._scratch = aligned(start["x"])

    def reset(self) -> None:
        for name, column in self._columns.items():
            column[:] = self._start[name]
        self._count, self._on_floor, self._in_tray = len(self._scratch), 0.0, 0.0

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            alive = self.result().alive
            self._fly(alive)
            self._remove(self._land(alive))

    def result(self) -> Outcome:
        alive = {name: column[: self._count] for name, column in self._columns.items()}
        return Outcome(alive, self._on_floor, self._in_tray)

    def _fly(self, alive: Columns) -> None:
        dt, gravity, step = self._setting.dt, self._setting.gravity, self._scratch[: self._count]
        for axis in "xzy":
            np.multiply(alive[f"v{axis}"], dt, out=step)
            if axis == "y":
                step += 0.5 * gravity * dt * dt
                alive["vy"] += gravity * dt
            alive[axis] += step
        alive["age"] += dt

    def _land(self, alive: Columns) -> NDArray[np.intp]:
        at = self._setting
        low = np.flatnonzero((alive["y"] <= at.rim) | (alive["age"] > at.oldest))
        x, y, z, vx, vy, vz, age, volume = (alive[name].take(low) for name in list(alive)[:8])
        x, z, drop = x - at.tray_x, z - at.tray_z, (0.5 * at.gravity * at.dt - vy) * at.dt
        # The seconds since it came through the rim's plane, or since the tick began.
        since = at.dt * np.divide(at.rim - y, drop, out=np.ones_like(y), where=y + drop > at.rim)
        entered = self._over(x - vx * since, z - vz * since) & (y + drop >= at.bottom)
        old = age > at.oldest
        caught = entered & ((y <= at.bottom) | ~self._over(x, z)) & ~old
        fallen = (y <= at.floor) & ~(caught | old)
        self._in_tray += volume[caught].sum()
        self._on_floor += volume[fallen].sum()
        spent: NDArray[np.intp] = low[caught | fallen | old]
        return spent

    def _over(self, x: NDArray[Any], z: NDArray[Any]) -> Any:
        return (np.abs(x) <= self._setting.half_x) & (np.abs(z) <= self._setting.half_z)

    def _remove(self, spent: NDArray[np.intp]) -> None:
        """The last survivors fill the holes, which is less work than compressing a column."""
        self._count -= len(spent)
        inside = np.searchsorted(spent, self._count)
        stays = np.ones(len(spent), np.bool_)
        stays[spent[inside:] - self._count] = False
        holes, movers = spent[:inside], self._count + np.flatnonzero(stays)
        for column in self._columns.values():
            column[holes] = column[movers]
