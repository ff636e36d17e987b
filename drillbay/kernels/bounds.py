"""Axis-aligned boxes."""

from typing import TypeAlias

from drillbay.kernels.jit import Record, helper
from drillbay.kernels.shapes import Convex, half_extents
from drillbay.kernels.vector import Vec, add, sub, vec

Bounds: TypeAlias = tuple[Vec, Vec]
"""The lowest and highest corners of a world-aligned box."""


@helper
def largest(a: Vec) -> float:
    return max(a[0], a[1], a[2])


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
def grown(bounds: Bounds, margin: float) -> Bounds:
    return sub(bounds[0], (margin, margin, margin)), add(bounds[1], (margin, margin, margin))


@helper
def shifted(bounds: Bounds, shift: Vec) -> Bounds:
    return add(bounds[0], shift), add(bounds[1], shift)


@helper
def within(a: Bounds, b: Bounds, margin: float) -> bool:
    return max(largest(sub(a[0], b[1])), largest(sub(b[0], a[1]))) <= margin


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
