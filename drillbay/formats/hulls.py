"""Convex hulls and their mass properties, from trimesh and scipy.

Those take long to import, so each function imports what it needs. Their results are rounded and put
in an order of our own, so that no state depends on a version of Qhull or of BLAS.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from drillbay.formats.scene import Outline
from drillbay.kernels.jit import Floats
from drillbay.kernels.scalar import atan2
from drillbay.kernels.vector import ZERO, Mat, Vec, along, cross, distance, dot, length, sub, unit

Triangles: TypeAlias = tuple[tuple[int, int, int], ...]
Plane: TypeAlias = tuple[Vec, float]
"""An outward normal, and the height over the origin along it."""

_DIGITS = 9
SAME_PLACE = 1e-7
"""Of a hull's size: corners that are nearer are one."""
_SAME_NORMAL = 1e-6
_MERGING = "Qt Q12 C1e-13"  # Faces that differ only by rounding are merged, then cut in triangles.


class Hull(NamedTuple):
    corners: tuple[Vec, ...]
    """Sorted."""
    triangles: Triangles


class Bulk(NamedTuple):
    volume: float
    centre: Vec
    inertia: Mat
    """For each kilogram, about the centre."""


def thickness(points: Outline) -> float:
    """Across the widest triangle that a greedy choice finds among them: 0 if they are flat."""
    cloud = vectors(points)
    first = min(cloud)
    side = sub(max(cloud, key=lambda point: distance(point, first)), first)
    normal = unit(max((cross(side, sub(p, first)) for p in cloud), key=lambda n: dot(n, n)))
    heights = [dot(sub(point, first), normal) for point in cloud]
    widths = [dot(sub(point, first), unit(cross(normal, side))) for point in cloud]
    return min(max(heights) - min(heights), max(widths) - min(widths), distance(side, (0, 0, 0)))


def hull_of(points: Outline) -> Hull:
    """Round points that are not flat. Each face is a fan from its first corner."""
    # trimesh wraps the same Qhull, but does not say which triangles make up one face.
    from scipy.spatial import ConvexHull

    cloud = sorted(set(vectors(points)))
    array = np.array(cloud)
    size, middle = np.ptp(array, axis=0).max(), 0.5 * (array.min(axis=0) + array.max(axis=0))
    found = ConvexHull((array - middle) / size, qhull_options=_MERGING)
    faces: dict[Vec, set[int]] = {}
    normals = vectors(found.equations[:, :3].tolist())
    for normal, triangle in zip(normals, found.simplices.tolist(), strict=True):
        faces.setdefault(normal, set()).update(triangle)
    loops = sorted(_in_turn(cloud, sorted(members), normal) for normal, members in faces.items())
    used = sorted({index for loop in loops for index in loop})
    new = {index: place for place, index in enumerate(used)}
    fans = ((new[loop[0]], new[q], new[r]) for loop in loops for q, r in pairwise(loop[1:]))
    return Hull(tuple(cloud[index] for index in used), tuple(fans))


def _in_turn(points: Sequence[Vec], members: list[int], normal: Vec) -> list[int]:
    """All the corners of a face, anticlockwise from the first."""
    middle = ZERO
    for index in members:
        middle = along(middle, points[index], 1.0 / len(members))
    back = sub(middle, points[members[0]])

    def bearing(index: int) -> float:
        spoke = sub(points[index], middle)
        return atan2(dot(cross(back, spoke), normal), dot(back, spoke))

    return [members[0], *sorted(members[1:], key=bearing)]


def outline(points: Sequence[Vec], members: Iterable[int], normal: Vec) -> tuple[int, ...]:
    """The corners of the convex polygon round some of `points`: anticlockwise about `normal`, and
    from the lowest index. It is Andrew's monotone chain."""
    # Askew, so that rounding cannot reorder points along an edge that follows an axis.
    u = unit(
        cross(
            normal,
            (0.7237, 0.4561, 0.5179) if normal[0] * normal[0] < 0.3 else (0.1319, 0.8273, 0.5461),
        )
    )
    ordered = sorted(members, key=lambda index: dot(points[index], u))
    if len(ordered) < 3:
        return tuple(sorted(ordered))
    loop: list[int] = []
    for run in (ordered, ordered[::-1]):
        chain: list[int] = []
        for index in run:
            while len(chain) > 1:
                before = unit(sub(points[chain[-1]], points[chain[-2]]))
                if dot(cross(before, unit(sub(points[index], points[chain[-1]]))), normal) > 1e-9:
                    break
                chain.pop()
            chain.append(index)
        loop += chain[:-1]
    start = loop.index(min(loop))
    return (*loop[start:], *loop[:start])


def bulk_of(corners: Outline, triangles: Triangles) -> Bulk:
    """For an even density."""
    from trimesh.triangles import mass_properties

    array = np.array(corners)
    size, low = np.ptp(array, axis=0).max(), array.min(axis=0)
    found = mass_properties((array - low)[np.array(triangles)])
    first, second, third = vectors(rounded(found.inertia / found.volume, size * size).tolist())
    (centre,) = vectors([(rounded(found.center_mass, size) + low).tolist()])
    return Bulk(float(f"{found.volume:.{_DIGITS}g}"), centre, (first, second, third))


def planes_of(corners: Floats, triangles: Triangles) -> list[Plane]:
    """One for each face. Each touches the hull and cuts nothing off, however thin its triangle."""
    points = vectors(corners.tolist())
    areas = (cross(sub(points[q], points[p]), sub(points[r], points[p])) for p, q, r in triangles)
    normals = np.array([unit(area) for area in sorted(areas, key=length, reverse=True)])
    planes = []
    while len(normals):
        (normal,) = vectors(normals[:1].tolist())
        planes.append((normal, float(heights(corners, normal).max())))
        normals = normals[np.abs(normals - normal).max(axis=1) > _SAME_NORMAL]
    return planes


def corners_of(planes: Sequence[Plane], size: float) -> Floats:
    """Of the solid that lies behind them all, which must hold the origin."""
    from scipy.spatial import HalfspaceIntersection

    sides = np.array([(*normal, -offset / size) for normal, offset in planes])
    found = HalfspaceIntersection(sides, np.zeros(3), qhull_options="Q12").intersections * size
    rest, distinct = np.unique(rounded(found, size), axis=0), []
    while len(rest):
        distinct.append(rest[0])
        rest = rest[np.abs(rest - rest[0]).max(axis=1) > SAME_PLACE * size]
    return np.array(distinct)


def heights(points: Floats, normal: Vec) -> Floats:
    return points[:, 0] * normal[0] + points[:, 1] * normal[1] + points[:, 2] * normal[2]


def rounded(values: Floats, size: float) -> Floats:
    """To the ninth digit of `size`."""
    exponent = int(f"{size:e}".partition("e")[2])
    return np.round(values, _DIGITS - 1 - exponent) + 0.0


def vectors(points: Iterable[Sequence[float]]) -> list[Vec]:
    return [(x, y, z) for x, y, z in points]
