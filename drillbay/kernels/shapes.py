"""Convex shapes. Each is a core rounded by a skin.

All other geometry asks a shape only three things: `support`, `nearest` and `face`.
"""

import math
from typing import TypeAlias

from drillbay.kernels.hull import hull_face, hull_nearest, hull_support
from drillbay.kernels.jit import Floats, Table, helper
from drillbay.kernels.rotation import Frame, compose, frame_of, rotate, to_local, to_world, unrotate
from drillbay.kernels.scalar import clamp
from drillbay.kernels.triangle import on_triangle, triangle_corners, triangle_support
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    X,
    Y,
    Z,
    along,
    dot,
    length,
    put,
    scale,
    sub,
    unit,
    vec,
)

SPHERE, CAPSULE, BOX, CYLINDER, HULL, MESH, TRIANGLE = 0, 1, 2, 3, 4, 5, 6
"""Capsules and cylinders lie along Y. A cylinder's core is (radius, half height, radius).

A hull's or a mesh's `core` is the box round it. A mesh is not convex: `kernels.mesh` hands out its
triangles, and the functions here would take it for that box.
"""
MISS = math.inf
FACE_POINTS = 16

Convex: TypeAlias = tuple[int, Frame, Vec, float, Table]
"""Kind, frame in the world, the core's half extents, skin, and a hull's or a mesh's parts."""

_DIAGONAL = math.sqrt(0.5)
_RIM_POINTS = 8
_LEANING = 2e-6  # m by which a rim is lower than its middle
_SQUARE = ((1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0))


@helper
def placed(shapes: Table, index: int, owner: Frame) -> Convex:
    shape = shapes[index]
    parts = shapes[shape["first"] : shape["first"] + shape["count"]]
    return shape["kind"], compose(owner, frame_of(shape)), vec(shape["core"]), shape["skin"], parts


@helper
def support(convex: Convex, direction: Vec) -> Vec:
    """The point of the core that lies furthest along `direction`."""
    kind, frame, core, _, parts = convex
    x, y, z = unrotate(frame[1], direction)
    point = math.copysign(core[0], x), math.copysign(core[1], y), math.copysign(core[2], z)
    if kind == CYLINDER:
        radial = math.sqrt(x * x + z * z)
        stretch = core[0] / radial if radial > 1e-30 else 0.0
        point = x * stretch, point[1], z * stretch
    elif kind == HULL:
        point = hull_support(parts, (x, y, z))
    elif kind == TRIANGLE:
        point = triangle_support(core, (x, y, z))
    return to_world(frame, point)


@helper
def nearest(convex: Convex, point: Vec) -> tuple[float, Vec]:
    """The distance from the surface to `point`, negative inside, and the outward normal there."""
    kind, frame, core, skin, parts = convex
    local = to_local(frame, point)
    x, y, z = local
    height = clamp(y, -core[1], core[1])
    depth, normal = core[1] - abs(y), scale(Y, math.copysign(1.0, y))
    if kind == CYLINDER:
        radial = math.sqrt(x * x + z * z)
        shrink = core[0] / radial if radial > core[0] else 1.0
        inner = (x * shrink, height, z * shrink)
        if core[0] - radial < depth:
            depth, normal = core[0] - radial, unit((x + 1e-20, 0.0, z))
    elif kind == HULL:
        inner, depth, normal = hull_nearest(parts, local)
    elif kind == TRIANGLE:
        inner, depth, normal = on_triangle(core, local), 0.0, Z
    else:
        inner = (clamp(x, -core[0], core[0]), height, clamp(z, -core[2], core[2]))
        if core[0] - abs(x) < depth:
            depth, normal = core[0] - abs(x), scale(X, math.copysign(1.0, x))
        if core[2] - abs(z) < depth:
            depth, normal = core[2] - abs(z), scale(Z, math.copysign(1.0, z))
    outside = sub(local, inner)
    if outside != ZERO:
        return length(outside) - skin, rotate(frame[1], unit(outside))
    return -depth - skin, rotate(frame[1], normal)


@helper
def cast(convex: Convex, origin: Vec, direction: Vec, radius: float, reach: float) -> float:
    """How far a sphere travels before it touches, or MISS. It is 0 if it starts in touch.

    Each step goes to the tangent plane at the nearest point, which a convex shape never crosses.
    """
    travelled = 0.0
    for _ in range(40):
        gap, normal = nearest(convex, along(origin, direction, travelled))
        if gap - radius < 1e-6:
            return travelled
        closing = -dot(normal, direction)
        if closing <= 0.0:
            return MISS
        travelled += (gap - radius) / closing
        if travelled > reach:
            return MISS
    return MISS


@helper
def half_extents(convex: Convex) -> Vec:
    """Of a world-aligned box round the shape."""
    _, (_, (x, y, z, w)), (a, b, c), skin, _ = convex
    # The rows of the rotation's matrix, halved.
    return (
        skin
        + 2.0 * (a * abs(0.5 - y * y - z * z) + b * abs(x * y - z * w) + c * abs(x * z + y * w)),
        skin
        + 2.0 * (a * abs(x * y + z * w) + b * abs(0.5 - x * x - z * z) + c * abs(y * z - x * w)),
        skin
        + 2.0 * (a * abs(x * z - y * w) + b * abs(y * z + x * w) + c * abs(0.5 - x * x - y * y)),
    )


@helper
def rim_start(radius: float, direction: Vec) -> Vec:
    """The way to the first corner of a cylinder's cap, in its own frame. That of a cap which leans
    is its lowest point, so that it tips over its true rim."""
    x, _, z = direction
    return unit((x, 0.0, z)) if radius * math.sqrt(x * x + z * z) > _LEANING else X


@helper
def face(convex: Convex, direction: Vec, points: Floats) -> tuple[int, Vec]:
    """Writes the corners of the core's face, or the ends of its edge, that looks most along
    `direction`. Returns how many there are, and the face's outward normal."""
    kind, frame, core, _, parts = convex
    x, y, z = unrotate(frame[1], direction)
    if kind == HULL:
        return hull_face(parts, frame, (x, y, z), points[:FACE_POINTS])
    if kind == TRIANGLE:
        for corner, point in enumerate(triangle_corners(frame, core)):
            put(points[corner], point)
        return 3, rotate(frame[1], scale(Z, math.copysign(1.0, z)))
    if kind == BOX:
        if abs(x) >= abs(y) and abs(x) >= abs(z):
            out, u, v = scale(X, math.copysign(1.0, x)), scale(Y, core[1]), scale(Z, core[2])
        elif abs(y) >= abs(z):
            out, u, v = scale(Y, math.copysign(1.0, y)), scale(Z, core[2]), scale(X, core[0])
        else:
            out, u, v = scale(Z, math.copysign(1.0, z)), scale(X, core[0]), scale(Y, core[1])
        middle = to_world(frame, (out[0] * core[0], out[1] * core[1], out[2] * core[2]))
        u, v = rotate(frame[1], u), rotate(frame[1], v)
        for corner, (first, second) in enumerate(_SQUARE):
            put(points[corner], along(along(middle, u, first), v, second))
        return 4, rotate(frame[1], out)
    if kind == CYLINDER and abs(y) > _DIAGONAL:
        side = math.copysign(1.0, y)
        rim_x, _, rim_z = scale(rim_start(core[0], (x, y, z)), core[0])
        for corner in range(_RIM_POINTS):
            put(points[corner], to_world(frame, (rim_x, side * core[1], rim_z)))
            rim_x, rim_z = (rim_x - rim_z) * _DIAGONAL, (rim_x + rim_z) * _DIAGONAL
        return _RIM_POINTS, rotate(frame[1], scale(Y, side))
    rim = scale(unit((x + 1e-20, 0.0, z)), core[0])
    put(points[0], to_world(frame, along(rim, Y, core[1])))
    put(points[1], to_world(frame, along(rim, Y, -core[1])))
    return (1 if kind == SPHERE else 2), direction
