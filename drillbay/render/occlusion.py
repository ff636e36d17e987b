"""How much of the surroundings' light reaches each part of the room, from each of six sides.

It is worked out once from the fixed things, on a grid. Being in world space, it is the same for
both eyes, and it costs a fragment two texture reads.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.vector import Vec

_FINEST = 0.05
_MOST_CELLS = 600_000
_MOST_POINTS = 250_000
_POINTS_PER_FACE = 10.0
_REACH = 0.75
"""Metres over which the light that something blocks is made up by bounces."""
_WALL_SHARE = 0.25
"""Of the open room's light, that which a wall or the floor gives to what is right beside it."""
_SEQUENCE = (0.7548776662466927, 0.5698402909980532)
"""Steps that spread points evenly over a square: the plastic number's inverse, and its square."""


class Openness(NamedTuple):
    cells: NDArray[np.uint8]
    """Indexed by sign (light from +, then from -), z, y, x and axis. 255 is wide open."""
    cell: float
    """The longest side of a cell, in metres."""


def openness(triangles: NDArray[np.float32], room: tuple[Vec, Vec]) -> Openness:
    """`triangles` has three corners of x, y and z for each, in the world."""
    low, high = np.array(room, np.float32)
    size = np.maximum(high - low, _FINEST)
    wanted = max(_FINEST, float(np.prod(size) / _MOST_CELLS) ** (1.0 / 3.0))
    counts = np.clip(np.rint(size / wanted), 2, 256).astype(np.int64)
    cell = size / counts
    places, areas = _scatter((triangles - low) / cell.astype(np.float32), counts)
    cells = np.empty((2, *counts[::-1], 4), np.uint8)
    for axis in range(3):
        for side, sign in enumerate((-1.0, 1.0)):
            # Light from + is stopped by the faces that look towards -.
            cover = np.bincount(places, np.maximum(sign * areas[axis], 0.0), int(counts.prod()))
            clear = (1.0 - np.minimum(cover, 1.0)).astype(np.float32).reshape(counts[::-1])
            order = slice(None, None, int(sign))
            slices = np.ascontiguousarray(np.moveaxis(clear, 2 - axis, 0)[order])
            _sweep(slices, float(cell[axis]))
            np.moveaxis(cells[side, ..., axis], 2 - axis, 0)[order] = slices * 255.0
    cells[..., 3] = 255
    return Openness(cells, float(cell.max()))


def _scatter(
    triangles: NDArray[np.float32], counts: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Spreads points over triangles given in cells: each one's cell, and its area by axis."""
    a, b, c = np.ascontiguousarray(triangles.transpose(1, 2, 0))
    # The room's own shell is where each sweep starts.
    least, most = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
    inside = ((most > 0.3) & (least < counts[:, None] - 0.3)).all(axis=0)
    u, v = b - a, c - a
    facing = 0.5 * (u[[1, 2, 0]] * v[[2, 0, 1]] - u[[2, 0, 1]] * v[[1, 2, 0]])
    areas = np.sqrt((facing * facing).sum(axis=0))
    totals = np.cumsum(areas * inside, dtype=np.float64)
    if not inside.any() or totals[-1] == 0.0:
        return np.zeros(0, np.int64), np.zeros((3, 0), np.float32)
    density = min(_POINTS_PER_FACE, _MOST_POINTS / totals[-1])
    shares = np.diff(np.floor(totals * density), prepend=0.0).astype(np.int64)
    owners = np.repeat(np.arange(len(shares)), shares)
    steps = np.outer(_SEQUENCE, np.arange(len(owners)))
    spread = (steps - np.floor(steps)).astype(np.float32)
    s, t = np.where(spread.sum(axis=0) > 1.0, 1.0 - spread, spread)
    points = a.take(owners, 1) + u.take(owners, 1) * s + v.take(owners, 1) * t
    x, y, z = np.clip(points.astype(np.int64), 0, counts[:, None] - 1)
    weights = facing.take(owners, 1) / (areas[owners] * np.float32(density))
    return (z * counts[1] + y) * counts[0] + x, weights


def _sweep(slices: NDArray[np.float32], step: float) -> None:
    """Turns each cell's clearness into the light that reaches it, spreading as it goes."""
    regained = 1.0 - np.exp(-step / _REACH).item()
    light = np.full(slices.shape[1:], _WALL_SHARE, np.float32)
    for clear in slices:
        for view in (light, light.T) * 2:
            pairs = view[1:] + view[:-1]
            view[1:-1] = 0.25 * (pairs[1:] + pairs[:-1])
            view[0], view[-1] = 0.5 * pairs[0], 0.5 * pairs[-1]
        light += (1.0 - light) * regained
        light, clear[...] = light * clear, light
