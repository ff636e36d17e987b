"""A round body on a floor, among boxes seen from above. A box is a row of x0, z0, x1, z1."""

import math
from typing import TypeAlias

from drillbay.kernels.jit import Floats, Rows, helper, kernel
from drillbay.kernels.scalar import clamp

Spot: TypeAlias = tuple[float, float]

SLACK = 1e-6
"""Metres of overlap that count as touching, so that a body pushed clear of a box is clear."""
_PUSHES = 6
_STRIDE = 0.25
"""Of the radius. A step this short cannot take the body's centre across a box with no thickness."""


@kernel
def is_clear(floors: Floats, boxes: Floats, spot: Spot, radius: float) -> bool:
    for row in range(len(boxes)):
        if _gap(boxes, row, spot) <= max(radius - SLACK, 0.0):
            return False
    for row in range(len(floors)):
        if _gap(floors, row, spot) == 0.0:
            return True
    return False


@kernel
def nearest_gap(boxes: Floats, spot: Spot) -> float:
    least = math.inf
    for row in range(len(boxes)):
        least = min(least, _gap(boxes, row, spot))
    return least


@kernel
def first_entry(boxes: Floats, start: Spot, end: Spot) -> float:
    """The share of a line before it meets a box, or infinity."""
    first = math.inf
    for row in range(len(boxes)):
        if _is_near(boxes, row, start, end, 0.0):
            first = min(first, _entry(boxes, row, start, end))
    return first


@kernel
def is_passable(boxes: Floats, start: Spot, end: Spot, radius: float) -> bool:
    """Whether the body can go straight from `start` to `end`."""
    least = max(radius - SLACK, 0.0)
    for row in range(len(boxes)):
        if _is_near(boxes, row, start, end, radius) and _path_gap(boxes, row, start, end) <= least:
            return False
    return True


@kernel
def slide(boxes: Floats, near: Rows, start: Spot, end: Spot, radius: float) -> Spot:
    """Where a step ends when it slides along what it meets. `near` is room for a row of each box.

    A body that starts too close to a box may not get closer, and one inside a box may leave it.
    """
    across, along = end[0] - start[0], end[1] - start[1]
    way, count = math.sqrt(across * across + along * along), 0
    for row in range(len(boxes)):
        if 0.0 < _gap(boxes, row, start) < way + radius:
            near[count] = row
            count += 1
    if count == 0:
        return end
    strides, here = 1 + int(way / (_STRIDE * radius)), start
    for _ in range(strides):
        gap = _least_gap(boxes, near, count, here)
        berth = radius if gap >= radius - SLACK else gap
        there = here[0] + across / strides, here[1] + along / strides
        if berth <= _STRIDE * radius and _crosses(boxes, near, count, here, there):
            break
        for _ in range(_PUSHES):
            for number in range(count):
                there = _pushed(boxes, near[number], there, berth)
        if _least_gap(boxes, near, count, there) < max(berth - SLACK, 0.5 * berth):
            break  # wedged in a gap that is too narrow
        here = there
    return here


@helper
def _offset(boxes: Floats, row: int, spot: Spot) -> Spot:
    """From the nearest point of the box."""
    x, z = spot
    return x - clamp(x, boxes[row, 0], boxes[row, 2]), z - clamp(z, boxes[row, 1], boxes[row, 3])


@helper
def _gap(boxes: Floats, row: int, spot: Spot) -> float:
    x, z = _offset(boxes, row, spot)
    return math.sqrt(x * x + z * z)


@helper
def _least_gap(boxes: Floats, near: Rows, count: int, spot: Spot) -> float:
    least = math.inf
    for number in range(count):
        least = min(least, _gap(boxes, near[number], spot))
    return least


@helper
def _crosses(boxes: Floats, near: Rows, count: int, start: Spot, end: Spot) -> bool:
    crosses = False
    for number in range(count):
        crosses = crosses or _entry(boxes, near[number], start, end) <= 1.0
    return crosses


@helper
def _pushed(boxes: Floats, row: int, spot: Spot, berth: float) -> Spot:
    x, z = _offset(boxes, row, spot)
    gap = math.sqrt(x * x + z * z)
    if gap == 0.0 or gap >= berth:
        return spot
    more = (berth - gap) / gap
    return spot[0] + more * x, spot[1] + more * z


@helper
def _is_near(boxes: Floats, row: int, start: Spot, end: Spot, radius: float) -> bool:
    for axis in range(2):
        low, high = min(start[axis], end[axis]), max(start[axis], end[axis])
        if low - radius > boxes[row, axis + 2] or high + radius < boxes[row, axis]:
            return False
    return True


@helper
def _entry(boxes: Floats, row: int, start: Spot, end: Spot) -> float:
    enters, leaves = 0.0, 1.0
    for axis in range(2):
        low, high = boxes[row, axis] - start[axis], boxes[row, axis + 2] - start[axis]
        step = end[axis] - start[axis]
        if step != 0.0:
            enters = max(enters, min(low / step, high / step))
            leaves = min(leaves, max(low / step, high / step))
        elif low > 0.0 or high < 0.0:
            return math.inf
    return enters if enters <= leaves else math.inf


@helper
def _path_gap(boxes: Floats, row: int, start: Spot, end: Spot) -> float:
    """A segment that misses a box is nearest to it at one of its ends, or at a corner."""
    if _entry(boxes, row, start, end) <= 1.0:
        return 0.0
    least = min(_gap(boxes, row, start), _gap(boxes, row, end))
    across, along = end[0] - start[0], end[1] - start[1]
    squared = across * across + along * along
    for corner in range(4 if squared > 0.0 else 0):
        x = boxes[row, 2 * (corner % 2)] - start[0]
        z = boxes[row, 1 + 2 * (corner // 2)] - start[1]
        share = clamp((x * across + z * along) / squared, 0.0, 1.0)
        x, z = x - share * across, z - share * along
        least = min(least, math.sqrt(x * x + z * z))
    return least
