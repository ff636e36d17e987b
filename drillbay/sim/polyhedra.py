"""Lays hulls and meshes out as the records that `kernels.hull` and `kernels.mesh` read.

Arrays are only added, multiplied and rooted element by element, which every machine rounds alike.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from drillbay.components.collider import SHAPES
from drillbay.formats.hulls import (
    SAME_PLACE,
    Plane,
    Triangles,
    bulk_of,
    corners_of,
    heights,
    outline,
    planes_of,
    vectors,
)
from drillbay.formats.scene import Outline
from drillbay.kernels.hull import CORNER, FACE, FACET
from drillbay.kernels.jit import Floats
from drillbay.kernels.shapes import BOX, TRIANGLE
from drillbay.kernels.vector import ZERO, Mat, Vec

_ONE_FACE = 1e-4  # m from a face's plane within which a corner bears with it, as rounded ones must
_THINNEST_SKIN = 2.5e-4  # m: more than a resting body sinks, so that its core stays clear
_LEAF = 4  # triangles at most
_NO_AREA = 1e-15  # m^2


@dataclass(frozen=True)
class Polyhedron:
    """Equal for equal records, so that sharing them does not depend on what is cached."""

    records: bytes
    """Its parts, about `centre`."""
    centre: Vec
    """Of a hull's mass, or of a mesh's box."""
    half: Vec
    """Of a box about the centre that holds the core."""
    skin: float = 0.0
    thickness: float = 0.0
    """From the centre to the nearest face."""
    volume: float = 0.0
    inertia: Mat = (ZERO, ZERO, ZERO)
    """For each kilogram."""

    @property
    def parts(self) -> NDArray[np.void]:
        return np.frombuffer(self.records, SHAPES.dtype)


@lru_cache(maxsize=256)
def hull_parts(points: Outline, triangles: Triangles, skin: float) -> Polyhedron:
    """The core's faces lie a skin inside the hull's, so only its edges and corners are rounded."""
    bulk = bulk_of(points, triangles)
    outer = np.array(points) - bulk.centre
    planes, size = planes_of(outer, triangles), float(np.ptp(outer, axis=0).max())
    thickness = min(offset for _, offset in planes)
    limit, skin = skin, min(skin, 0.5 * thickness)
    corners = corners_of(_moved_in(planes, skin), size)
    # Rounding takes far more than the skin off a sharp tip.
    blunted = max(_lengths(corners - point).min() for point in outer) - skin
    if blunted > limit:
        skin = max(float(skin * limit / blunted), min(skin, _THINNEST_SKIN))
        corners = corners_of(_moved_in(planes, skin), size)
    parts = _hull_records(corners, _moved_in(planes, skin), 4.0 * SAME_PLACE * size, skin)
    (half,) = vectors([np.abs(corners).max(axis=0).tolist()])
    return Polyhedron(
        parts.tobytes(), bulk.centre, half, skin, thickness, bulk.volume, bulk.inertia
    )


def _moved_in(planes: list[Plane], depth: float) -> list[Plane]:
    return [(normal, offset - depth) for normal, offset in planes]


def _hull_records(
    corners: Floats, planes: list[Plane], noise: float, skin: float
) -> NDArray[np.void]:
    points = vectors(corners.tolist())
    sides: dict[tuple[int, tuple[int, ...]], Plane] = {}
    for kind, tolerance, fewest in ((FACE, min(_ONE_FACE, 0.25 * skin), 3), (FACET, 0.0, 1)):
        for normal, offset in planes:
            near = np.flatnonzero(heights(corners, normal) > offset - tolerance - noise)
            loop = outline(points, near.tolist(), normal)
            if len(loop) >= fewest:
                sides.setdefault((kind, loop), (normal, offset))
    outlines = [index for _, loop in sides for index in loop]
    first = len(corners) + len(sides)
    parts = np.zeros(first + len(outlines), SHAPES.dtype)
    parts["kind"] = CORNER
    parts["position"][: len(corners)], parts["position"][first:] = corners, corners[outlines]
    for side, ((kind, loop), plane) in zip(parts[len(corners) :], sides.items(), strict=False):
        side["kind"], side["first"], side["count"] = kind, first, len(loop)
        side["core"], side["skin"] = plane
        first += len(loop)
    return parts


@lru_cache(maxsize=8)
def mesh_parts(points: Outline, triangles: Triangles) -> Polyhedron:
    """A balanced tree, each box of which is halved across its longest side."""
    corners = np.array(points, np.float64)[np.array(triangles)]
    corners = corners[_lengths(_normals(corners)) > _NO_AREA]
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    centre, half = vectors([(0.5 * (low + high)).tolist(), (0.5 * (high - low)).tolist()])
    corners -= centre
    count, depth = len(corners), ((len(corners) - 1) // _LEAF).bit_length()
    lows, highs, order = corners.min(axis=1), corners.max(axis=1), np.arange(count)
    parts, places = np.zeros(count + (2 << depth) - 1, SHAPES.dtype), np.zeros(1, np.int64)
    for level in range(depth + 1):
        cuts = count * np.arange((1 << level) + 1) >> level
        low = np.minimum.reduceat(lows[order], cuts[:-1])
        high = np.maximum.reduceat(highs[order], cuts[:-1])
        under = np.diff(cuts) + (2 << (depth - level)) - 2
        if level:
            places = np.repeat(places + 1, 2)
            places[1::2] += 1 + under[::2]
        parts["kind"][places], parts["count"][places] = BOX, under
        parts["position"][places], parts["core"][places] = 0.5 * (low + high), 0.5 * (high - low)
        node = np.repeat(np.arange(1 << level), np.diff(cuts))
        axis = np.argmax(high - low, axis=1)[node]
        order = order[np.lexsort((lows[order, axis] + highs[order, axis], node))]
    parts[places[node] + 1 + np.arange(count) - cuts[node]] = _triangle_records(corners[order])
    return Polyhedron(parts.tobytes(), centre, half)


def _triangle_records(corners: Floats) -> NDArray[np.void]:
    """In the form of `kernels.triangle`."""
    base, apex = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    x, z = _units(base), _units(_normals(corners))
    y = _units(np.cross(z, x))
    z = np.cross(x, y)
    records = np.zeros(len(corners), SHAPES.dtype)
    records["kind"], records["position"] = TRIANGLE, corners[:, 0]
    records["core"] = np.stack([_lengths(base), _dots(apex, x), _dots(apex, y)], axis=1)
    # Each row is the quaternion times one of its own components. The largest is the most exact.
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = x.T, y.T, z.T
    rows = np.array(
        [
            [1.0 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
            [xy + yx, 1.0 - xx + yy - zz, yz + zy, zx - xz],
            [xz + zx, yz + zy, 1.0 - xx - yy + zz, xy - yx],
            [yz - zy, zx - xz, xy - yx, 1.0 + xx + yy + zz],
        ]
    )
    turns = rows[np.argmax(np.diagonal(rows), axis=1), :, np.arange(len(corners))]
    size = np.sqrt(_dots(turns, turns) + turns[:, 3] * turns[:, 3])
    records["orientation"] = turns / size[:, None]
    return records


def _normals(corners: Floats) -> Floats:
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def _dots(a: Floats, b: Floats) -> Floats:
    return a[:, 0] * b[:, 0] + a[:, 1] * b[:, 1] + a[:, 2] * b[:, 2]


def _lengths(a: Floats) -> Floats:
    return np.sqrt(_dots(a, a))


def _units(a: Floats) -> Floats:
    return a / _lengths(a)[:, None]
