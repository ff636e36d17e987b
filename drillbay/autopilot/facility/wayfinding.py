"""Finds the way across a floor plan."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from drillbay.formats.floorplan import Area, Spot
from drillbay.kernels.jit import Floats
from drillbay.sim.footing import Footing

_FINEST = 0.001  # m between the lines of a grid
_MOST_LINES = 700
_LOOK_AHEAD = 40  # cells past the first that is out of sight


class Ways:
    """The ways of a body of one radius, from wherever it last said that it starts.

    The grid's lines are the sides of what is in the way, so each cell is all free or all blocked,
    and a big empty hall costs no more than a small one.
    """

    def __init__(self, footing: Footing, radius: float) -> None:
        self._footing, self._radius = footing, radius
        grown = footing.boxes + radius * np.array((-1.0, -1.0, 1.0, 1.0))
        (self._xs, x0, x1), (self._zs, z0, z1) = _lines(grown[:, 0::2]), _lines(grown[:, 1::2])
        cover = np.zeros((len(self._xs), len(self._zs)), np.int32)
        for x, z, sign in ((x0, z0, 1), (x1, z0, -1), (x0, z1, -1), (x1, z1, 1)):
            np.add.at(cover, (x, z), sign)
        self._free = cover.cumsum(0).cumsum(1)[:-1, :-1] == 0
        self._middles = [0.5 * (lines[1:] + lines[:-1]) for lines in (self._xs, self._zs)]
        self._graph = self._join()
        self._start: Spot | None = None
        self._far = np.full(self._free.shape, np.inf)
        self._before = np.zeros(0, np.int32)

    def start_at(self, spot: Spot) -> None:
        if spot == self._start:
            return
        self._start, self._far = spot, np.full(self._free.shape, np.inf)
        if (cell := self._entry(spot)) is not None:
            far, self._before = dijkstra(self._graph, False, cell, return_predecessors=True)
            self._far = far.reshape(self._free.shape)

    def reaches(self, spot: Spot) -> bool:
        cell = self._cell(spot)
        return cell is not None and bool(np.isfinite(self._far[cell]))

    def nearest_in(self, area: Area) -> Spot | None:
        """The first place in the area that it comes to."""
        (left, right), (back, front) = self._overlaps(area)
        far = np.where(np.outer(left < right, back < front), self._far, np.inf)
        x, z = np.unravel_index(far.argmin(), far.shape)
        if not np.isfinite(far[x, z]):
            return None
        return float(0.5 * (left[x] + right[x])), float(0.5 * (back[z] + front[z]))

    def corners(self, end: Spot) -> list[Spot]:
        """Of a way to a place that it reaches, which is the last of them."""
        cell = self._cell(end)
        assert cell is not None
        assert self._start is not None
        spots, node = [end], int(np.ravel_multi_index(cell, self._free.shape))
        while node >= 0:
            x, z = divmod(node, self._free.shape[1])
            spots.append((float(self._middles[0][x]), float(self._middles[1][z])))
            node = int(self._before[node])
        return _pulled_tight([self._start, *reversed(spots)], self._is_passable)

    def _is_passable(self, start: Spot, end: Spot) -> bool:
        return self._footing.is_passable(start, end, self._radius)

    def _cell(self, spot: Spot) -> tuple[int, int] | None:
        x, z = int(self._xs.searchsorted(spot[0])) - 1, int(self._zs.searchsorted(spot[1])) - 1
        return (x, z) if 0 <= x < self._free.shape[0] and 0 <= z < self._free.shape[1] else None

    def _entry(self, spot: Spot) -> int | None:
        """One who starts too near to something first steps clear, on this side of the walls."""
        if (cell := self._cell(spot)) and self._free[cell]:
            return int(np.ravel_multi_index(cell, self._free.shape))
        xs, zs = self._middles
        away = np.add.outer((xs - spot[0]) ** 2, (zs - spot[1]) ** 2)
        away = np.where(self._free, away, np.inf).ravel()
        near = np.flatnonzero(away < 16.0)
        inside = not self._footing.is_clear(spot, 0.5 * self._radius)
        for node in near[away[near].argsort(kind="stable")].tolist():
            place = xs[node // len(zs)], zs[node % len(zs)]
            if self._footing.is_passable(spot, place, 0.5 * self._radius) or (
                inside and not self._footing.is_walled_off(spot, place)
            ):
                return int(node)
        return None

    def _overlaps(self, area: Area) -> list[tuple[Floats, Floats]]:
        return [
            (np.maximum(lines[:-1], low), np.minimum(lines[1:], high))
            for lines, low, high in zip((self._xs, self._zs), *area, strict=True)
        ]

    def _join(self) -> object:
        free = self._free
        nodes = np.arange(free.size).reshape(free.shape)
        across, along = np.nonzero(free[:-1] & free[1:]), np.nonzero(free[:, :-1] & free[:, 1:])
        starts = np.concatenate((nodes[across], nodes[along]))
        ends = np.concatenate((nodes[across] + free.shape[1], nodes[along] + 1))
        steps = np.diff(self._middles[0])[across[0]], np.diff(self._middles[1])[along[1]]
        return coo_array((np.concatenate(steps), (starts, ends)), (free.size, free.size)).tocsr()


def _lines(spans: Floats) -> tuple[Floats, NDArray[np.intp], NDArray[np.intp]]:
    """Along one axis, and the line at each end of each span. Too many are rounded outward."""
    step = _FINEST
    while True:
        lows, highs = np.floor(spans[:, 0] / step), np.ceil(spans[:, 1] / step)
        lines = np.union1d(lows, highs)
        if len(lines) <= _MOST_LINES or step > 0.03:
            return lines * step, lines.searchsorted(lows), lines.searchsorted(highs)
        step *= 2.0


def _pulled_tight(spots: list[Spot], is_passable: Callable[[Spot, Spot], bool]) -> list[Spot]:
    kept, at = [spots[0]], 0
    while at < len(spots) - 1:
        start, at = spots[at], at + 1
        for ahead in range(at + 1, len(spots)):
            if is_passable(start, spots[ahead]):
                at = ahead
            elif ahead > at + _LOOK_AHEAD:
                break
        kept.append(spots[at])
    return [end for start, end in pairwise(kept) if end != start]
