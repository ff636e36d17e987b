"""Normals for a bare list of triangles: smooth across gentle edges, and split along sharp ones."""

import math

import numpy as np
from numpy.typing import NDArray

CREASE = math.radians(35.0)
"""Faces of a mesh that meet at more than this keep their edge."""
_MOST_NEIGHBOURS = 32
"""Faces that a corner is compared with, which bounds the work at the hub of a large fan."""

_Floats = NDArray[np.float64]


def shaded(
    points: _Floats, triangles: NDArray[np.int64], crease: float
) -> tuple[_Floats, _Floats, NDArray[np.int64]]:
    """Positions, normals and triangles. A `crease` of 0 leaves every face flat."""
    a, b, c = points[triangles].transpose(1, 0, 2)
    weighted = np.cross(b - a, c - a)
    areas = np.linalg.norm(weighted, axis=1)
    kept = areas > 0.0
    owners = triangles[kept].ravel()
    order = np.argsort(owners, kind="stable")
    owners, weighted, areas = owners[order], weighted[kept][order // 3], areas[kept][order // 3]
    facing = weighted / areas[:, None]

    # A point's corners now lie together, so each one's neighbours are a few places away.
    sums = weighted.copy()
    for gap in range(1, _MOST_NEIGHBOURS if crease > 0.0 else 0):
        first = np.flatnonzero(owners[:-gap] == owners[gap:])
        first = first[np.vecdot(facing[first], facing[first + gap]) > math.cos(crease)]
        sums[first] += weighted[first + gap]
        sums[first + gap] += weighted[first]
    normals = sums / np.linalg.norm(sums, axis=1, keepdims=True)

    fresh = np.ones(len(owners), bool)
    fresh[1:] = (owners[1:] != owners[:-1]) | (np.abs(np.diff(normals, axis=0)).max(axis=1) > 1e-9)
    vertices = np.empty(len(owners), np.int64)
    vertices[order] = np.cumsum(fresh) - 1
    return points[owners[fresh]], normals[fresh], vertices.reshape(-1, 3)
