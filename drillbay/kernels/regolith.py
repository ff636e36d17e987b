"""Cuts a bed of soil with the open mouth of a vessel.

A cell is a column of soil. Where the mouth passes forward through its middle, it is cut down to the
lowest point passed, and what lay above caves in with the cut. So a cut depends on the path alone.
"""

import math
from typing import TypeAlias

from drillbay.kernels.jit import Floats, Record, helper
from drillbay.kernels.vector import Vec, distance, dot, mix, sub, unit

Mouth: TypeAlias = tuple[Vec, Vec]
"""Its centre and the way that it faces, in the bed's frame."""

_STRIDE = 0.00025  # m that the rim may move in one piece of a sweep
_THINNEST = 1e-12  # m of a column: less is rounding, as under a mouth that stands still


@helper
def touches(bed: Record, point: Vec, margin: float) -> bool:
    """Whether a point of the bed's frame is within `margin` of the undug bed."""
    inside = abs(point[0]) < 0.5 * bed.size[0] + margin
    inside = inside and abs(point[2]) < 0.5 * bed.size[2] + margin
    return bool(inside and -bed.size[1] - margin < point[1] < margin)


@helper
def cut(bed: Record, depths: Floats, start: Mouth, end: Mouth, radius: float) -> float:
    """Digs what the mouth sweeps between two poses, and returns its mass."""
    travel = distance(start[0], end[0]) + radius * distance(start[1], end[1])
    if not touches(bed, end[0], radius + travel):
        return 0.0
    pieces, dug, before = int(travel / _STRIDE) + 1, 0.0, start
    for piece in range(1, pieces + 1):
        share = piece / pieces
        after = mix(start[0], end[0], share), unit(mix(start[1], end[1], share))
        if touches(bed, after[0], radius + _STRIDE):
            dug += _cut_piece(bed, depths, before, after, radius)
        before = after
    if dug > 0.0:
        bed.changes += 1
    cell: float = bed.size[0] / bed.cells_x * (bed.size[2] / bed.cells_z)
    return float(dug * cell * bed.density)


@helper
def _cells_near(place: float, radius: float, size: float, cells: int) -> tuple[int, int]:
    low, high = (place - radius) / size + 0.5, (place + radius) / size + 0.5
    return max(int(low * cells), 0), min(int(high * cells) + 1, cells)


@helper
def _cut_piece(bed: Record, depths: Floats, before: Mouth, after: Mouth, radius: float) -> float:
    """The depth that it adds, summed over the cells."""
    centre, dug = mix(before[0], after[0], 0.5), 0.0
    left, right = _cells_near(centre[0], radius, bed.size[0], bed.cells_x)
    back, front = _cells_near(centre[2], radius, bed.size[2], bed.cells_z)
    for j in range(back, front):
        z = ((j + 0.5) / bed.cells_z - 0.5) * bed.size[2]
        for i in range(left, right):
            x = ((i + 0.5) / bed.cells_x - 0.5) * bed.size[0]
            foot = (x, 0.0, z)
            room = radius * radius - (x - centre[0]) * (x - centre[0])
            room -= (z - centre[2]) * (z - centre[2])
            if room <= 0.0:
                continue
            # Swept: within the rim, ahead of the mouth before, and behind it after.
            span = max(centre[1] - math.sqrt(room), -bed.size[1]), centre[1] + math.sqrt(room)
            span = _where_positive(span, dot(sub(foot, before[0]), before[1]), before[1][1])
            span = _where_positive(span, dot(sub(after[0], foot), after[1]), -after[1][1])
            cell = bed.first + j * bed.cells_x + i
            if span[1] - span[0] > _THINNEST and -span[0] > depths[cell]:
                dug += -span[0] - depths[cell]
                depths[cell] = -span[0]
    return dug


@helper
def _where_positive(span: tuple[float, float], value: float, slope: float) -> tuple[float, float]:
    """The heights y in `span` at which `value + slope * y` is not negative."""
    if slope > 0.0:
        return max(span[0], -value / slope), span[1]
    if slope < 0.0:
        return span[0], min(span[1], -value / slope)
    return span if value >= 0.0 else (0.0, 0.0)
