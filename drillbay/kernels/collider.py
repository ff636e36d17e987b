"""Questions about a whole collider, which is a run of convex shapes."""

from typing import TypeAlias

from drillbay.kernels.jit import Record, Table, helper
from drillbay.kernels.rotation import Frame
from drillbay.kernels.shapes import MISS, Convex, cast, half_extents, nearest, placed
from drillbay.kernels.vector import Vec, Y, add, put, sub, vec

Bounds: TypeAlias = tuple[Vec, Vec]
"""The lowest and highest corners of a world-aligned box."""


@helper
def bounds_of(collider: Record) -> Bounds:
    return vec(collider.low), vec(collider.high)


@helper
def shape_bounds(convex: Convex) -> Bounds:
    half = half_extents(convex)
    return sub(convex[1][0], half), add(convex[1][0], half)


@helper
def joined(a: Bounds, b: Bounds) -> Bounds:
    return (
        (min(a[0][0], b[0][0]), min(a[0][1], b[0][1]), min(a[0][2], b[0][2])),
        (max(a[1][0], b[1][0]), max(a[1][1], b[1][1]), max(a[1][2], b[1][2])),
    )


@helper
def within(a: Bounds, b: Bounds, margin: float) -> bool:
    for axis in range(3):
        if a[0][axis] - margin > b[1][axis] or b[0][axis] - margin > a[1][axis]:
            return False
    return True


@helper
def ray_meets(bounds: Bounds, origin: Vec, direction: Vec, radius: float, reach: float) -> bool:
    enter, leave = 0.0, reach
    for axis in range(3):
        low, high = bounds[0][axis] - radius - origin[axis], bounds[1][axis] + radius - origin[axis]
        if abs(direction[axis]) > 1e-12:
            first, second = low / direction[axis], high / direction[axis]
            enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
        elif low > 0.0 or high < 0.0:
            return False
    return enter <= leave


@helper
def fit_bounds(collider: Record, frame: Frame, shapes: Table) -> None:
    bounds = (MISS, MISS, MISS), (-MISS, -MISS, -MISS)
    for index in range(collider.first, collider.first + collider.count):
        bounds = joined(bounds, shape_bounds(placed(shapes[index], frame)))
    put(collider.low, bounds[0])
    put(collider.high, bounds[1])


@helper
def gap_to(collider: Record, frame: Frame, shapes: Table, point: Vec) -> tuple[float, Vec]:
    """The distance from the surface to `point`, negative inside, and the outward normal there."""
    best = MISS, Y
    for index in range(collider.first, collider.first + collider.count):
        found = nearest(placed(shapes[index], frame), point)
        if found[0] < best[0]:
            best = found
    return best


@helper
def cast_at(
    collider: Record, frame: Frame, shapes: Table, ray: tuple[Vec, Vec], radius: float, reach: float
) -> float:
    """How far a sphere travels along a ray (origin, direction) before it touches, or MISS."""
    best = MISS
    if ray_meets(bounds_of(collider), ray[0], ray[1], radius, reach):
        for index in range(collider.first, collider.first + collider.count):
            convex = placed(shapes[index], frame)
            best = min(best, cast(convex, ray[0], ray[1], radius, min(best, reach)))
    return best
