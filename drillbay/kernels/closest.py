"""Closed forms for the commonest pairs of shapes. The rest go to GJK."""

import math

from drillbay.kernels.gjk import separation
from drillbay.kernels.jit import Floats, helper
from drillbay.kernels.rotation import rotate, to_local
from drillbay.kernels.scalar import clamp
from drillbay.kernels.shapes import BOX, CAPSULE, MISS, SPHERE, Convex, nearest, support
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z, along, dot, length, scale, sub

_UNKNOWN = (-MISS, Y, ZERO)
_SEAM = 1e-9  # m
_TOUCHING = 1e-7  # m between cores, below which their direction is noise


@helper
def closest(a: Convex, b: Convex, limit: float, simplex: Floats) -> tuple[float, Vec, Vec]:
    """As `gjk.separation`, except that a gap over `limit` need not be MISS."""
    for swapped in range(2):
        own, other = (b, a) if swapped else (a, b)
        if own[0] == SPHERE:
            gap, normal = nearest(other, own[1][0])
            gap, point = gap - own[3], along(own[1][0], normal, -own[3])
        elif other[0] == BOX:
            gap, normal, point = _over_face(own, other, limit)
        elif own[0] == CAPSULE and other[0] == CAPSULE:
            gap, normal, point = _between_rods(own, other)
        else:
            continue
        if gap != -MISS:
            return (
                (gap, scale(normal, -1.0), along(point, normal, -gap))
                if swapped
                else (gap, normal, point)
            )
    return separation(a, b, limit, simplex)


@helper
def _over_face(a: Convex, box: Convex, limit: float) -> tuple[float, Vec, Vec]:
    """Where the lowest point of `a` is straight over the face of the box that looks toward it."""
    _, frame, core, skin, _ = box
    middle = to_local(frame, a[1][0])
    x, y, z = _beyond(middle, core)
    axis = X if x > max(y, z) else (Y if y >= z else Z)
    out = scale(axis, math.copysign(1.0, dot(middle, axis)))
    normal = rotate(frame[1], out)
    lowest = support(a, scale(normal, -1.0))
    local = to_local(frame, lowest)
    height = dot(local, out) - dot(core, axis)
    x, y, z = _beyond(local, core)
    over = max(x * (1.0 - axis[0]), y * (1.0 - axis[1]), z * (1.0 - axis[2])) <= _SEAM
    if height - skin - a[3] > limit or (over and height > 0.0):
        return height - skin - a[3], normal, along(lowest, normal, -a[3])
    return _UNKNOWN


@helper
def _beyond(point: Vec, half: Vec) -> Vec:
    return sub((abs(point[0]), abs(point[1]), abs(point[2])), half)


@helper
def _between_rods(a: Convex, b: Convex) -> tuple[float, Vec, Vec]:
    u, v, offset = rotate(a[1][1], Y), rotate(b[1][1], Y), sub(a[1][0], b[1][0])
    cosine, on_u, on_v = dot(u, v), dot(offset, u), dot(offset, v)
    sine_squared = 1.0 - cosine * cosine
    s = (cosine * on_v - on_u) / sine_squared if sine_squared > 1e-14 else 0.0
    t = clamp(on_v + cosine * clamp(s, -a[2][1], a[2][1]), -b[2][1], b[2][1])
    s = clamp(cosine * t - on_u, -a[2][1], a[2][1])
    between = along(along(offset, u, s), v, -t)
    size = length(between)
    if size < _TOUCHING:
        return _UNKNOWN
    normal = scale(between, 1.0 / size)
    return size - a[3] - b[3], normal, along(along(a[1][0], u, s), normal, -a[3])
