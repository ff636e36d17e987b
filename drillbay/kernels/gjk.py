"""The gap between two convex shapes, by the Gilbert-Johnson-Keerthi algorithm."""

from drillbay.kernels.epa import POLYTOPE_SHAPE, penetration
from drillbay.kernels.jit import Floats, helper
from drillbay.kernels.shapes import MISS, Convex, support
from drillbay.kernels.triangle import segment_share, triangle_shares
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    Y,
    along,
    cross,
    dot,
    length,
    put,
    scale,
    sub,
    unit,
    vec,
)

SIMPLEX_SHAPE = POLYTOPE_SHAPE
"""Scratch for four vertices: points of the difference, their points on `a`, and their weights.
Where cores overlap, the rest of it is used too."""
_POINT, _ON_A, _WEIGHT = 0, 1, 2
_TOUCHING = 1e-7  # m between cores, below which their direction is noise


@helper
def separation(a: Convex, b: Convex, limit: float, simplex: Floats) -> tuple[float, Vec, Vec]:
    """The gap between the surfaces (negative if they overlap, MISS if it is over `limit`), the
    normal from `b` to `a`, and the point of `a`'s surface that is nearest or deepest."""
    skins = a[3] + b[3]
    closest, on_a = unit(sub(a[1][0], b[1][0])), ZERO
    size, count = MISS, 0
    for _ in range(48):
        furthest = support(a, scale(closest, -1.0))
        point = sub(furthest, support(b, closest))
        at_least = dot(point, closest) / length(closest)
        if at_least > limit + skins:
            return MISS, Y, ZERO
        if size - at_least <= 1e-7 * at_least:
            break
        put(simplex[_POINT, count], point)
        put(simplex[_ON_A, count], furthest)
        count, nearer, nearer_on_a = _reduce(simplex, count + 1)
        if count == 4 or length(nearer) < _TOUCHING:
            return penetration(a, b, simplex)
        if length(nearer) >= size:
            break
        closest, on_a, size = nearer, nearer_on_a, length(nearer)
    normal = scale(closest, 1.0 / size)
    return size - skins, normal, along(on_a, normal, -a[3])


@helper
def _reduce(simplex: Floats, count: int) -> tuple[int, Vec, Vec]:
    """Keeps the vertices that carry the simplex's nearest point to the origin."""
    points, weights = simplex[_POINT], simplex[_WEIGHT]
    for vertex in range(4):
        weights[vertex, 0] = 0.0
    if count == 1:
        weights[0, 0] = 1.0
    elif count == 2:
        weights[1, 0] = segment_share(vec(points[0]), vec(points[1]))[0]
        weights[0, 0] = 1.0 - weights[1, 0]
    elif count == 4 and _holds_origin(points):
        return 4, ZERO, ZERO
    else:
        best, newest = MISS, count - 1
        for first in range(1 if count == 3 else 3):
            second = (first + 1) % 3
            shares, square = triangle_shares(
                vec(points[first]), vec(points[second]), vec(points[newest])
            )
            if square < best:
                best = square
                weights[(first + 2) % 3, 0] = 0.0
                weights[first, 0], weights[second, 0], weights[newest, 0] = shares
    kept, closest, on_a = 0, ZERO, ZERO
    for vertex in range(count):
        if weights[vertex, 0] > 0.0:
            closest = along(closest, vec(points[vertex]), weights[vertex, 0])
            on_a = along(on_a, vec(simplex[_ON_A, vertex]), weights[vertex, 0])
            put(points[kept], vec(points[vertex]))
            put(simplex[_ON_A, kept], vec(simplex[_ON_A, vertex]))
            kept += 1
    return kept, closest, on_a


@helper
def _holds_origin(points: Floats) -> bool:
    p, q, r, s = vec(points[0]), vec(points[1]), vec(points[2]), vec(points[3])
    a, b = dot(q, cross(r, s)), -dot(p, cross(r, s))
    c, d = dot(p, cross(q, s)), -dot(p, cross(q, r))
    # Four points of one flat face have no volume, and the signs are then noise.
    flat = abs(a + b + c + d) <= 1e-10 * length(sub(q, p)) * length(sub(r, p)) * length(sub(s, p))
    return not flat and (min(a, b, c, d) > 0.0 or max(a, b, c, d) < 0.0)
