"""Whole-array operations into arrays made once. The map is flat, so every slice is contiguous."""

import numpy as np

from benchmarks.peers.compiler import aligned
from benchmarks.peers.film.job import LIBRARY_AIM, Depths, Model, Outcome, match
from benchmarks.peers.match import Match


def matches(size: int | None) -> list[Match]:
    return match(size, _Numpy, LIBRARY_AIM)


class _Numpy:
    def __init__(self, start: Depths, model: Model) -> None:
        self._start, self._model, self._grid = start, model, aligned(start)
        self._floats = [aligned(np.zeros(start.size, np.float32)) for _ in range(4)]
        self._whole = aligned(start.ravel())
        # numpy's maximum is several times as fast against an array as against a number.
        self._zeros = aligned(np.zeros(start.size, np.float32))

    def reset(self) -> None:
        self._grid[:] = self._start
        self._due, self._beyond, self._evaporated = 0.0, 0, 0

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self._flow()
            for rim in (
                self._grid[:: len(self._grid) - 1],
                self._grid[:, :: len(self._grid) - 1].T,
            ):
                self._beyond += int(rim.sum())
                rim[:] = 0
            self._due += self._model.drying
            if self._due >= self._model.drying_step:
                dried = np.minimum(self._grid, int(self._due))
                self._grid -= dried
                self._due, self._evaporated = self._due % 1.0, self._evaporated + int(dried.sum())

    def result(self) -> Outcome:
        return Outcome(self._grid[1:-1, 1:-1], self._beyond, self._evaporated)

    def _flow(self) -> None:
        model, cells, (head, trail, flux, creep) = self._model, self._grid.ravel(), self._floats
        np.copyto(trail, cells, casting="unsafe")
        np.subtract(trail, model.edge, out=head)
        trail -= 0.5 * model.edge
        np.maximum(head, self._zeros, out=head)
        np.maximum(trail, self._zeros, out=trail)
        head *= model.share
        for stride, rate in ((1, model.creep_x), (len(self._grid), model.creep_z)):
            np.multiply(trail, rate, out=creep)
            np.subtract(head[:-stride], head[stride:], out=flux[:-stride])
            flux += creep
            np.copyto(self._whole, flux, casting="unsafe")
            cells[:-stride] -= self._whole[:-stride]
            cells[stride:] += self._whole[:-stride]
