"""The shortest way out for two cores that overlap, by the expanding polytope algorithm.

A polytope grows inside the shapes' difference, always at its face nearest the origin, until that
face lies on the difference's surface.
"""

from drillbay.kernels.jit import Floats, helper
from drillbay.kernels.shapes import MISS, Convex, support
from drillbay.kernels.triangle import triangle_shares
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    along,
    cross,
    dot,
    perpendicular,
    put,
    scale,
    sub,
    unit,
    vec,
)

_MOST_POINTS = 96
POLYTOPE_SHAPE = (5, 3 * _MOST_POINTS, 3)
"""Scratch: points of the difference, their points on `a`, each face's corners and its normal, and
the edges round a hole."""
_POINT, _ON_A, _FACE, _NORMAL, _EDGE = 0, 1, 2, 3, 4
_TOLERANCE = 1e-8  # m
_IN_PLANE = 1e-11  # m


@helper
def penetration(a: Convex, b: Convex, polytope: Floats) -> tuple[float, Vec, Vec]:
    """As `gjk.separation`. Should curved shapes use up the points, the way still clears them."""
    points = polytope[_POINT]
    way, depth, faces = unit(sub(b[1][0], a[1][0])), MISS, 0
    for count in range(1, 4):
        # Each new corner is the further of two opposite ones. With no width, there is no depth.
        if count > 1:
            side = sub(vec(points[1]), vec(points[0]))
            way = perpendicular(unit(side))
            if count > 2:
                way = unit(cross(side, sub(vec(points[2]), vec(points[0]))))
        behind = _reach(a, b, scale(way, -1.0), polytope, 0 if count == 1 else count + 1)
        ahead = _reach(a, b, way, polytope, count)
        if ahead + behind < _TOLERANCE:
            return _way_out(a, b, way, ahead, _shared_point(a, b))
        if count > 1 and ahead - dot(vec(points[0]), way) < 0.5 * (ahead + behind):
            put(points[count], vec(points[count + 1]))
            put(polytope[_ON_A, count], vec(polytope[_ON_A, count + 1]))
    second, third = (2, 1) if dot(sub(vec(points[3]), vec(points[0])), way) > 0.0 else (1, 2)
    for corners in ((0, second, third), (0, 3, second), (second, 3, third), (third, 3, 0)):
        faces = _add_face(polytope, faces, corners[0], corners[1], corners[2])

    for count in range(4, _MOST_POINTS):
        nearest, least = 0, MISS
        for index in range(faces):
            if _height(polytope, index, ZERO) > -least:
                nearest, least = index, -_height(polytope, index, ZERO)
        normal = vec(polytope[_NORMAL, nearest])
        reach = _reach(a, b, normal, polytope, count)
        if reach < depth:
            way, depth = normal, reach
        if reach - least < _TOLERANCE:
            break
        faces = _expand(polytope, faces, count)
    return _way_out(a, b, way, depth, _witness(polytope, faces, scale(way, depth)))


@helper
def _way_out(a: Convex, b: Convex, way: Vec, depth: float, on_a: Vec) -> tuple[float, Vec, Vec]:
    return -depth - a[3] - b[3], scale(way, -1.0), along(on_a, way, a[3])


@helper
def _shared_point(a: Convex, b: Convex) -> Vec:
    """Of cores too thin to hold a polytope: the middle of the smaller."""
    return a[1][0] if dot(a[2], a[2]) <= dot(b[2], b[2]) else b[1][0]


@helper
def _reach(a: Convex, b: Convex, way: Vec, polytope: Floats, slot: int) -> float:
    """How far the difference reaches along `way`. The point is stored."""
    on_a = support(a, way)
    point = sub(on_a, support(b, scale(way, -1.0)))
    put(polytope[_POINT, slot], point)
    put(polytope[_ON_A, slot], on_a)
    return dot(point, way)


@helper
def _corner(polytope: Floats, layer: int, face: int, corner: int) -> Vec:
    return vec(polytope[layer, int(polytope[_FACE, face, corner])])


@helper
def _height(polytope: Floats, face: int, point: Vec) -> float:
    return dot(sub(point, _corner(polytope, _POINT, face, 0)), vec(polytope[_NORMAL, face]))


@helper
def _add_face(polytope: Floats, faces: int, p: int, q: int, r: int) -> int:
    if faces == polytope.shape[1]:
        return faces
    start = vec(polytope[_POINT, p])
    normal = cross(sub(vec(polytope[_POINT, q]), start), sub(vec(polytope[_POINT, r]), start))
    put(polytope[_FACE, faces], (float(p), float(q), float(r)))
    put(polytope[_NORMAL, faces], unit(normal))
    return faces + 1


@helper
def _expand(polytope: Floats, faces: int, new: int) -> int:
    """Removes the faces that the new point sees, and joins it to the rim of the hole."""
    edges, rim, kept = polytope[_EDGE], 0, 0
    for index in range(faces):
        if _height(polytope, index, vec(polytope[_POINT, new])) <= _IN_PLANE:
            put(polytope[_FACE, kept], vec(polytope[_FACE, index]))
            put(polytope[_NORMAL, kept], vec(polytope[_NORMAL, index]))
            kept += 1
            continue
        for corner in range(3):
            start, end = polytope[_FACE, index, corner], polytope[_FACE, index, (corner + 1) % 3]
            twin = 0
            while twin < rim and not (edges[twin, 0] == end and edges[twin, 1] == start):
                twin += 1
            if twin < rim:
                rim -= 1
                put(edges[twin], vec(edges[rim]))
            elif rim < len(edges):
                put(edges[rim], (start, end, 0.0))
                rim += 1
    for index in range(rim):
        kept = _add_face(polytope, kept, int(edges[index, 0]), int(edges[index, 1]), new)
    return kept


@helper
def _witness(polytope: Floats, faces: int, exit: Vec) -> Vec:
    """The point of `a` that stands for the polytope's point nearest to `exit`."""
    best, on_a = MISS, ZERO
    for index in range(faces):
        shares, square = triangle_shares(
            sub(_corner(polytope, _POINT, index, 0), exit),
            sub(_corner(polytope, _POINT, index, 1), exit),
            sub(_corner(polytope, _POINT, index, 2), exit),
        )
        if square < best:
            best, on_a = square, ZERO
            for corner in range(3):
                on_a = along(on_a, _corner(polytope, _ON_A, index, corner), shares[corner])
    return on_a
