"""Colliders from a model's triangles: a coarser mesh if it stays put, and hulls if it moves.

Every choice is made on whole numbers or by element-wise arithmetic, so all machines agree.
"""

import math
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.hulls import heights, hull_of, rounded, thickness, vectors
from drillbay.formats.scene import Shape
from drillbay.kernels.jit import Floats

MOST_TRIANGLES, MOST_HULLS = 8000, 8

_Indices: TypeAlias = NDArray[np.int64]
_CELLS = 24  # along each side of the box in which cuts are judged
_CUTS = 6  # parts into which the cuts that are tried divide a side
_WORTH = 0.06  # of the whole hull's volume, that a cut must save
_MOST_SAMPLES = 100_000
_THINNEST = 0.002  # m
_DIRECTIONS = [each for each in product(range(-2, 3), repeat=3) if math.gcd(*each) == 1]


def fixed_proxy(points: Floats, triangles: _Indices) -> tuple[Shape, ...]:
    """Corners that share a cell are merged, in ever larger cells, until it is within the limit."""
    low, size = points.min(axis=0), np.ptp(points, axis=0).max()
    cells = 1 << 20
    while True:
        x, y, z = ((points - low) * (cells / size) + 0.5).astype(np.int64).T
        _, cluster = np.unique(x + (cells + 1) * (y + (cells + 1) * z), return_inverse=True)
        a, b, c = (merged := cluster[triangles]).T
        merged = merged[(a != b) & (b != c) & (a != c)]
        merged = merged[np.sort(np.unique(np.sort(merged), axis=0, return_index=True)[1])]
        if len(merged) <= MOST_TRIANGLES:
            break
        cells = min(int(0.95 * cells * math.sqrt(MOST_TRIANGLES / len(merged))), 1024)
    sums = np.column_stack([np.bincount(cluster, axis) for axis in points.T])
    means = rounded(sums / np.bincount(cluster)[:, None], size)
    p, q, r = means[merged.T]
    merged = merged[np.abs(np.cross(q - p, r - p)).max(axis=1, initial=0.0) > 1e-14]
    if not len(merged):
        return moving_proxy(points, triangles)
    used, corners = np.unique(merged, return_inverse=True)
    faces = tuple((i, j, k) for i, j, k in corners.reshape(-1, 3).tolist())
    outline = tuple(vectors(means[used].tolist()))
    return (Shape("mesh", points=outline, triangles=faces, when="never"),)


def moving_proxy(points: Floats, triangles: _Indices) -> tuple[Shape, ...]:
    """The hull, cut along the axes where that frees enough space. A hollow stays filled."""
    low, sides = points.min(axis=0), np.maximum(np.ptp(points, axis=0), _THINNEST)
    cloud = _covered((points - low) / sides, triangles)
    cells = np.minimum(cloud * _CELLS, _CELLS - 1).astype(np.int64)
    filled = np.zeros((_CELLS,) * 3, bool)
    filled[tuple(cells.T)] = True
    worth = _WORTH * _volume(whole := np.argwhere(filled))
    parts = [(_best_cut(whole), whole)]
    while len(parts) < MOST_HULLS:
        best = max(range(len(parts)), key=lambda at: parts[at][0][0])
        (gain, axis, at), part = parts[best]
        if gain <= worth:
            break
        parts[best : best + 1] = [(_best_cut(half), half) for half in _halves(part, axis, at)]
    within = (((cells >= p.min(axis=0)) & (cells <= p.max(axis=0))).all(axis=1) for _, p in parts)
    return tuple(_hull(low + sides * cloud[inside]) for inside in within)


def _covered(points: Floats, triangles: _Indices) -> Floats:
    """The points, and more across each triangle that spans several cells of the unit cube."""
    corners = points[triangles]
    spans = np.ceil(np.ptp(corners, axis=1).max(axis=1) * _CELLS).astype(np.int64)
    while int((spans[spans > 1] ** 2).sum()) > 2 * _MOST_SAMPLES:
        spans //= 2
    clouds = [points]
    for steps in np.unique(spans[spans > 1]).tolist():
        a, b, c = corners[spans == steps].transpose(1, 0, 2)[:, :, None]
        lattice = [(i, j) for i in range(steps + 1) for j in range(steps + 1 - i)]
        s, t = (np.array(lattice) / steps).T[:, :, None]
        clouds.append((a + s * (b - a) + t * (c - a)).reshape(-1, 3))
    return np.concatenate(clouds).clip(0.0, 1.0)


def _best_cut(part: _Indices) -> tuple[int, int, int]:
    """The volume that it saves, its axis, and its layer of cells."""
    whole, cuts = _volume(part), [(0, 0, 0)]
    for axis in range(3):
        low, high = int(part[:, axis].min()), int(part[:, axis].max())
        for at in sorted({low + (high - low) * k // _CUTS for k in range(1, _CUTS)} - {low}):
            cuts.append((whole - sum(map(_volume, _halves(part, axis, at))), axis, at))
    return max(cuts)


def _halves(part: _Indices, axis: int, at: int) -> tuple[_Indices, _Indices]:
    """Both keep the layer that is cut, so they leave no gap."""
    return part[part[:, axis] <= at], part[part[:, axis] >= at]


def _volume(cells: _Indices) -> int:
    """Of their hull, in sixths of a cell, which makes it whole. They come sorted."""
    from scipy.spatial import ConvexHull, QhullError

    new_column = np.diff(cells[:, 0] * _CELLS + cells[:, 1]) != 0
    ends = cells[np.r_[True, new_column] | np.r_[new_column, True]]
    try:
        return round(6.0 * float(ConvexHull(ends).volume))
    except QhullError:  # They are flat.
        return 0


def _hull(cloud: Floats) -> Shape:
    """Of its furthest points in 98 directions. A sheet is given a thickness."""
    sides = np.maximum(np.ptp(cloud, axis=0), _THINNEST)
    spread, size = np.asfortranarray(cloud / sides), float(sides.max())
    furthest = sorted({int(np.argmax(heights(spread, way))) for way in vectors(_DIRECTIONS)})
    corners = cloud[furthest]
    least = max(min(_THINNEST, 0.05 * size), 1e-3 * size)
    if thickness(tuple(corners.tolist())) < 0.5 * least:
        nudges = 0.5 * least * np.array(list(product((-1.0, 1.0), repeat=3)))
        corners = (corners[:, None] + nudges).reshape(-1, 3)
    # Coarsely, so that corners which float32 has left almost alike become one.
    hull = hull_of(tuple(rounded(corners, 1e4 * size).tolist()))
    return Shape("hull", points=hull.corners, triangles=hull.triangles, when="never")
