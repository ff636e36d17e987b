"""The gap between two convex shapes, by the Gilbert-Johnson-Keerthi algorithm."""

from drillbay.kernels.jit import Floats, helper
from drillbay.kernels.rotation import rotate
from drillbay.kernels.scalar import clamp
from drillbay.kernels.shapes import MISS, Convex, nearest, support
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    X,
    Y,
    Z,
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

SIMPLEX_SHAPE = (3, 4, 3)
"""Scratch for four vertices: points of the difference, their points on `a`, and their weights."""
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
            return _penetration(a, b)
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
        weights[1, 0] = _on_segment(vec(points[0]), vec(points[1]))[0]
        weights[0, 0] = 1.0 - weights[1, 0]
    elif count == 4 and _holds_origin(points):
        return 4, ZERO, ZERO
    else:
        best, newest = MISS, count - 1
        for first in range(1 if count == 3 else 3):
            second = (first + 1) % 3
            shares, square = _on_triangle(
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
def _on_segment(p: Vec, q: Vec) -> tuple[float, float]:
    """The share of the way to `q` that is nearest the origin, and the squared distance there."""
    edge = sub(q, p)
    share = clamp(-dot(p, edge) / max(dot(edge, edge), 1e-300), 0.0, 1.0)
    point = along(p, edge, share)
    return share, dot(point, point)


@helper
def _on_triangle(p: Vec, q: Vec, r: Vec) -> tuple[Vec, float]:
    """The weights of the point nearest the origin, and its squared distance."""
    normal = cross(sub(q, p), sub(r, p))
    u, v, w = dot(normal, cross(q, r)), dot(normal, cross(r, p)), dot(normal, cross(p, q))
    if min(u, v, w) > 0.0:
        shares = scale((u, v, w), 1.0 / (u + v + w))
        point = along(along(scale(p, shares[0]), q, shares[1]), r, shares[2])
        return shares, dot(point, point)
    share, best = _on_segment(p, q)
    shares = (1.0 - share, share, 0.0)
    share, square = _on_segment(q, r)
    if square < best:
        shares, best = (0.0, 1.0 - share, share), square
    share, square = _on_segment(r, p)
    if square < best:
        shares, best = (share, 0.0, 1.0 - share), square
    return shares, best


@helper
def _holds_origin(points: Floats) -> bool:
    p, q, r, s = vec(points[0]), vec(points[1]), vec(points[2]), vec(points[3])
    a, b = dot(q, cross(r, s)), -dot(p, cross(r, s))
    c, d = dot(p, cross(q, s)), -dot(p, cross(q, r))
    # Four points of one flat face have no volume, and the signs are then noise.
    flat = abs(a + b + c + d) <= 1e-10 * length(sub(q, p)) * length(sub(r, p)) * length(sub(s, p))
    return not flat and (min(a, b, c, d) > 0.0 or max(a, b, c, d) < 0.0)


@helper
def _penetration(a: Convex, b: Convex) -> tuple[float, Vec, Vec]:
    """For cores that overlap, which skins make rare: the best of the likely ways out.

    It is exact for two boxes. For other pairs the way that it finds clears them, but may be longer
    than the shortest.
    """
    best, normal = -MISS, Y
    for candidate in range(34):
        axis = scale(_axis(a, b, candidate // 2), 1.0 - 2.0 * (candidate % 2))
        if length(axis) > 1e-6:
            axis = unit(axis)
            gap = dot(sub(support(a, scale(axis, -1.0)), support(b, axis)), axis)
            if gap > best + 1e-9:
                best, normal = gap, axis
    gap = best - a[3] - b[3]
    if length(a[2]) <= length(b[2]):
        return gap, normal, along(support(a, scale(normal, -1.0)), normal, -a[3])
    return gap, normal, along(support(b, normal), normal, b[3] + gap)


@helper
def _axis(a: Convex, b: Convex, index: int) -> Vec:
    axes = (Y, X, Z)
    if index < 3:
        return rotate(b[1][1], axes[index])
    if index < 6:
        return rotate(a[1][1], axes[index - 3])
    if index < 15:
        return cross(rotate(a[1][1], axes[index % 3]), rotate(b[1][1], axes[index // 3 - 2]))
    return nearest(b, a[1][0])[1] if index == 15 else nearest(a, b[1][0])[1]
