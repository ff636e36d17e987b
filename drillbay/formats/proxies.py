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
_FEWEST_CELLS = 3
_CELLS = 24  # along each side of the box in which cuts are judged
_CUTS = 6  # parts into which the cuts that are tried divide a side
_WORTH = 0.06  # of the whole hull's volume, that a cut must save
_MOST_SAMPLES = 100_000
_THINNEST = 0.002  # m
_DIRECTIONS = [each for each in product(range(-2, 3), repeat=3) if math.gcd(*each) == 1]


def fixed_proxy(points: Floats, triangles: _Indices) -> tuple[tuple[Shape, ...], float]:
    """With the metres by which it may be off.

    Corners that share a cell are merged, in ever larger cells, until it is within the limit. Each
    separate piece keeps a few cells of its own, for as long as there is room for that.
    """
    size = np.ptp(points, axis=0).max()
    welded = _clusters(points - points.min(axis=0), size / (1 << 20))
    pieces = _pieces(welded, triangles)
    lows, highs = np.full((pieces.max() + 1, 3), np.inf), np.full((pieces.max() + 1, 3), -np.inf)
    np.minimum.at(lows, pieces, points)
    np.maximum.at(highs, pieces, points)
    coarsest = np.maximum((highs - lows).max(axis=1) / _FEWEST_CELLS, size / (1 << 20))[pieces]
    cluster, cell, apart = welded, size / 1024, True
    while len(merged := _merged(cluster, triangles)) > MOST_TRIANGLES:
        cell *= min(max(math.sqrt(len(merged) / MOST_TRIANGLES), 1.15), 2.0)
        if apart and cell > size / _FEWEST_CELLS:
            cell, apart = size / 1024, False
        if apart:
            cluster = _clusters(points - lows[pieces], np.minimum(cell, coarsest)[:, None], pieces)
        else:
            cluster = _clusters(points - points.min(axis=0), cell)
    sums = np.column_stack([np.bincount(cluster, axis) for axis in points.T])
    means = rounded(sums / np.bincount(cluster)[:, None], size)
    p, q, r = means[merged.T]
    areas = np.cross(q - p, r - p)
    kept = np.abs(areas).max(axis=1, initial=0.0) > 1e-14
    if not kept.any():
        return moving_proxy(points, triangles), 0.0
    used, corners = np.unique(merged[kept], return_inverse=True)
    faces = tuple((i, j, k) for i, j, k in corners.reshape(-1, 3).tolist())
    shape = Shape(
        "mesh", points=tuple(vectors(means[used].tolist())), triangles=faces, when="never"
    )
    return (shape,), _furthest_off(points[triangles], means[cluster[triangles]])


def _clusters(offsets: Floats, cell: float | Floats, pieces: _Indices | None = None) -> _Indices:
    x, y, z = (offsets / cell + 0.5).astype(np.int64).T
    keys = x + (x.max() + 1) * (y + (y.max() + 1) * z)
    if pieces is not None:
        keys += (keys.max() + 1) * pieces
    return np.unique(keys, return_inverse=True)[1].astype(np.int64)


def _pieces(welded: _Indices, triangles: _Indices) -> _Indices:
    """For each point, the number of the piece that it is joined to."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    corners, count = welded[triangles], int(welded.max()) + 1
    ends = corners[:, :2].ravel(), corners[:, 1:].ravel()
    _, labels = connected_components(
        coo_array((np.ones(len(ends[0])), ends), (count, count)), False
    )
    # Numbered by their first corners, whatever order scipy finds them in.
    firsts = np.unique(labels, return_index=True)[1]
    return np.asarray(np.argsort(np.argsort(firsts))[labels][welded], np.int64)


def _merged(cluster: _Indices, triangles: _Indices) -> _Indices:
    a, b, c = (merged := cluster[triangles]).T
    merged = merged[(a != b) & (b != c) & (a != c)]
    (a, b, c), count = np.sort(merged).T, cluster.max() + 1
    pairs = np.unique(a * count + b, return_inverse=True)[1]
    distinct: _Indices = merged[np.sort(np.unique(pairs * count + c, return_index=True)[1])]
    return distinct


def _furthest_off(corners: Floats, moved: Floats) -> float:
    """How far any corner has left its triangle's plane."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.maximum(np.sqrt((normals * normals).sum(axis=1, keepdims=True)), 1e-300)
    return float(np.abs(((moved - corners) * normals[:, None]).sum(axis=2)).max())


def moving_proxy(points: Floats, triangles: _Indices) -> tuple[Shape, ...]:
    """The hull, cut along the axes where that frees enough space. A hollow stays filled."""
    hull = _hull(points)
    own, outer = (
        _enclosed(points[triangles]),
        _enclosed(np.array(hull.points)[list(hull.triangles)]),
    )
    if abs(own - outer) <= _WORTH * outer:
        return (hull,)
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


def _enclosed(corners: Floats) -> float:
    """Six times the volume inside triangles that are closed."""
    a, b, c = (corners - corners[0, 0]).transpose(1, 0, 2)
    return abs(math.fsum((a * np.cross(b, c)).ravel().tolist()))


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
