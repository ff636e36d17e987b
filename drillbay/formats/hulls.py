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
from drillbay.kernels.vector import Mat, Vec, cross, distance, dot, sub, unit

Triangles: TypeAlias = tuple[tuple[int, int, int], ...]

_DIGITS = 9
_COPLANAR = 1e-7  # of a hull's size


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
    from trimesh.convex import convex_hull

    cloud = sorted(set(vectors(points)))
    array = np.array(cloud)
    size, middle = np.ptp(array, axis=0).max(), 0.5 * (array.min(axis=0) + array.max(axis=0))
    scaled = (array - middle) / size
    mesh = convex_hull(scaled, repair=True)
    faces = {}
    for triangle, normal in zip(mesh.triangles, mesh.face_normals.tolist(), strict=True):
        on_it = np.flatnonzero(np.abs(heights(scaled - triangle[0], normal)) < _COPLANAR).tolist()
        faces[frozenset(on_it)] = outline(cloud, on_it, normal)
    loops = sorted(
        loop
        for members, loop in faces.items()
        if len(loop) > 2 and not any(members < other for other in faces)
    )
    used = sorted({index for loop in loops for index in loop})
    new = {index: place for place, index in enumerate(used)}
    fans = ((new[loop[0]], new[q], new[r]) for loop in loops for q, r in pairwise(loop[1:]))
    return Hull(tuple(cloud[index] for index in used), tuple(fans))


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
    start = loop.index(min(loop)) if loop else 0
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


def shrunk(corners: Floats, triangles: Triangles, depth: float) -> Hull:
    """A hull that holds the origin, with each face moved in by `depth`."""
    from scipy.spatial import HalfspaceIntersection

    planes = [(*normal, depth - offset) for normal, offset in planes_of(corners, triangles)]
    found = HalfspaceIntersection(np.array(planes), np.zeros(3)).intersections
    size = np.ptp(corners, axis=0).max()
    distinct: list[Vec] = []
    for point in sorted(vectors(rounded(found, size).tolist())):
        if all(distance(point, other) > 100.0 * _COPLANAR * size for other in distinct[-32:]):
            distinct.append(point)
    return hull_of(tuple(distinct))


def planes_of(corners: Floats, triangles: Triangles) -> list[tuple[Vec, float]]:
    """Each triangle's outward normal, and its height over the origin along that."""
    points, planes = vectors(corners.tolist()), []
    for p, q, r in triangles:
        normal = unit(cross(sub(points[q], points[p]), sub(points[r], points[p])))
        planes.append((normal, dot(normal, points[p])))
    return planes


def heights(points: Floats, normal: Vec) -> Floats:
    return points[:, 0] * normal[0] + points[:, 1] * normal[1] + points[:, 2] * normal[2]


def rounded(values: Floats, size: float) -> Floats:
    """To the ninth digit of `size`."""
    exponent = int(f"{size:e}".partition("e")[2])
    return np.round(values, _DIGITS - 1 - exponent) + 0.0


def vectors(points: Iterable[Sequence[float]]) -> list[Vec]:
    return [(x, y, z) for x, y, z in points]
