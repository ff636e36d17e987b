"""The lunar ground as it is drawn: what is solid, the rest to the horizon, and loose stones."""

import math
from functools import cache
from random import Random

import mapbox_earcut
import numpy as np
from numpy.typing import NDArray

from drillbay.formats.landscape import (
    HORIZON,
    LEVEL,
    Field,
    Triangles,
    heights,
    ring_triangles,
    rings,
    spreading,
)
from drillbay.formats.moon import RING_GAPS, RING_POINTS, STONE
from drillbay.formats.rocks import rock
from drillbay.formats.scene import Shape
from drillbay.render.kernels.instance import ORIGIN, SHAPE, TINT, Instances
from drillbay.render.meshes import Model
from drillbay.render.soil_maps import SUN

_FINER = 3
"""Points of a far ring for each of a near one, since the far ones make the skyline."""
_FAR_GROWTH = 1.05
_STONE_KINDS = 6
_STONE_BELTS = (
    (0.0, 4.0, 420, 0.005, 0.022),
    (3.5, 10.0, 480, 0.018, 0.09),
    (10.0, 43.0, 480, 0.05, 0.15),
    (43.0, 200.0, 120, 0.2, 1.2),
)
"""The nearest and farthest distance, the count, and the least and greatest radius of each."""


@cache
def landscape_mesh() -> tuple[Field, Triangles]:
    """All that lies round the clearing, nearest first. Its first triangles are the solid ones."""
    near = rings(RING_GAPS, RING_POINTS)
    gaps, count = spreading(RING_GAPS[-1], HORIZON, _FAR_GROWTH)[1:], _FINER * RING_POINTS
    inner, outer = np.arange(RING_POINTS), np.arange(count)
    last, first = len(near) - RING_POINTS, len(near)
    fans = last + (outer + 1) // _FINER % RING_POINTS, first + outer, first + (outer + 1) % count
    between = last + inner, first + _FINER * inner + 2, last + (inner + 1) % RING_POINTS
    triangles = (
        ring_triangles(len(RING_GAPS), RING_POINTS),
        np.column_stack(fans),
        np.column_stack(between),
        ring_triangles(len(gaps), count) + first,
    )
    return np.concatenate([near, rings(gaps, count)]), np.concatenate(triangles)


def clearing_mesh(edge: Field, holes: list[Field]) -> tuple[Field, Triangles]:
    """The level ground inside `edge`, less `holes`. All are rows of x and z."""
    # Earcut drops points that lie in line, and the rings outside would leave cracks at them.
    inset = 0.99 * edge[:: RING_POINTS // 4]
    loops = [inset, *holes]
    ends = np.cumsum([len(loop) for loop in loops]).astype(np.uint32)
    flat = np.concatenate(loops)
    inside = mapbox_earcut.triangulate_float64(flat, ends).astype(np.int64).reshape(-1, 3)
    steps, corners, side = np.arange(RING_POINTS), np.arange(4), RING_POINTS // 4
    fans = steps // side, len(flat) + steps, len(flat) + (steps + 1) % RING_POINTS
    between = corners, len(flat) + (corners + 1) % 4 * side, (corners + 1) % 4
    triangles = np.concatenate([inside[:, ::-1], np.column_stack(fans), np.column_stack(between)])
    return np.insert(np.concatenate([flat, edge]), 1, 0.0, axis=1), triangles


@cache
def stone_models() -> list[Model]:
    random, models = Random(8), list[Model]()
    for _ in range(_STONE_KINDS):
        points, triangles = (tuple(map(tuple, rows.tolist())) for rows in rock(random, 2))
        models.append((Shape("mesh", (), STONE, points=points, triangles=triangles),))
    return models


def stones(scale: float, floor: float) -> Instances:
    """Inside the room they are all too small to stop a part."""
    random = np.random.default_rng(6)
    belts = [_belt(random, *belt) for belt in _STONE_BELTS]
    x, z, radii = np.concatenate(belts, axis=1)
    rise, step = heights(x, z), np.hypot(x, z) * 0.04 + 0.01
    # Stones are lit as objects are, so one in a crater's shadow would shine.
    skyline = [(heights(x + SUN[0] * n * step, z + SUN[2] * n * step) - rise) / n for n in (1, 4)]
    lit = np.max(skyline, axis=0) < 0.8 * SUN[1] * step
    turns = random.uniform(0.0, math.tau, len(x))
    radii = radii * np.where(np.hypot(x, z) > 15.0 * LEVEL, scale, 1.0)
    instances = np.zeros((len(x), *SHAPE), np.float32)
    instances[:, 0, 0] = instances[:, 2, 2] = radii * np.cos(turns)
    instances[:, 2, 0] = radii * np.sin(turns)
    instances[:, 0, 2], instances[:, 1, 1] = -instances[:, 2, 0], radii
    level = floor + scale * _on_the_mesh(x, z) + 0.15 * radii
    instances[:, ORIGIN, :3] = np.column_stack([scale * x, level, scale * z])
    instances[:, TINT, :3] = random.uniform(0.7, 1.15, (len(x), 1))
    return instances.compress(lit, axis=0)


def _belt(
    random: np.random.Generator, near: float, far: float, count: int, least: float, most: float
) -> Field:
    """Rows of x, z and radius. Small stones far outnumber large ones."""
    away = np.sqrt(random.uniform(near * near, far * far, count))
    if near:
        away = near * (far / near) ** random.random(count)
    bearings = random.uniform(0.0, math.tau, count)
    radii = least * (most / least) ** (random.random(count) ** 3)
    return np.array([away * np.cos(bearings), away * np.sin(bearings), radii])


def _on_the_mesh(x: Field, z: Field) -> NDArray[np.float64]:
    """Heights of the drawn triangles, which cut the corners of the landscape's own curves."""
    points, triangles = landscape_mesh()
    corners = points[triangles]
    middles = corners.mean(axis=1)
    out, order = np.hypot(x, z), np.argsort(np.hypot(middles[:, 0], middles[:, 2]))
    corners, middles = corners[order], middles[order]
    starts, ends = np.searchsorted(np.hypot(middles[:, 0], middles[:, 2]), [0.93 * out, 1.07 * out])
    found = np.zeros(len(x))
    for index in np.flatnonzero(np.maximum(np.abs(x), np.abs(z)) > LEVEL):
        dx, y, dz = (corners[starts[index] : ends[index]] - (x[index], 0.0, z[index])).T
        weights = dz[[1, 2, 0]] * dx[[2, 0, 1]] - dx[[1, 2, 0]] * dz[[2, 0, 1]]
        under = weights.min(axis=0).argmax()
        found[index] = weights[:, under] @ y[:, under] / weights[:, under].sum()
    return found
