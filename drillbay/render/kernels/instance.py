"""One drawn copy of a mesh, as `instance.glsl` reads it: six rows of four floats.

| Row | x, y, z | w |
|---|---|---|
| 0 | the mesh's X axis in the world | a rod's radius at its start; 0 for any other mesh |
| 1 | its Y axis; for a rod, from its start to its end | a rod's radius at its end |
| 2 | its Z axis | |
| 3 | its origin | the mesh's number in its library |
| 4 | linear tint | lit: how much it shines by itself; unlit: opacity |
| 5 | linear glow at its rim | the share of that glow that covers all of it |
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.jit import Rows, helper
from drillbay.kernels.rotation import Frame, Quat
from drillbay.kernels.vector import ZERO, Mat, Vec, scale, sub

Instances: TypeAlias = NDArray[np.float32]
Sink: TypeAlias = tuple[Instances, Rows]
"""A layer as kernels fill it: its instances, then its count and whether it must be uploaded."""
Rgba: TypeAlias = tuple[float, float, float, float]

SHAPE = (6, 4)
ORIGIN, TINT, GLOW = 3, 4, 5
COUNT, WRITTEN = 0, 1
PLAIN: Rgba = (1.0, 1.0, 1.0, 0.0)
NO_GLOW: Rgba = (0.0, 0.0, 0.0, 0.0)
ONES: Vec = (1.0, 1.0, 1.0)


@helper
def axes(orientation: Quat) -> Mat:
    """Where a unit quaternion takes X, Y and Z. A row vector times this is turned by it."""
    x, y, z, w = orientation
    return (
        (w * w + x * x - y * y - z * z, 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)),
        (2.0 * (x * y - z * w), w * w - x * x + y * y - z * z, 2.0 * (y * z + x * w)),
        (2.0 * (x * z + y * w), 2.0 * (y * z - x * w), w * w - x * x - y * y + z * z),
    )


@helper
def vector_in(instances: Instances, at: int, row: int) -> Vec:
    x, y, z = instances[at, row, 0], instances[at, row, 1], instances[at, row, 2]
    return np.float64(x), np.float64(y), np.float64(z)


@helper
def put_row(instances: Instances, at: int, row: int, vector: Vec, last: float) -> None:
    instances[at, row, 0], instances[at, row, 1], instances[at, row, 2] = vector
    instances[at, row, 3] = last


@helper
def append(sink: Sink, mesh: int, sides: Mat, origin: Vec, color: Vec, amount: float) -> int:
    """Returns its place in the layer. `amount` is the tint's fourth number."""
    instances, tally = sink
    at = tally[COUNT]
    tally[COUNT], tally[WRITTEN] = at + 1, True
    for row in range(3):
        put_row(instances, at, row, sides[row], 0.0)
    put_row(instances, at, ORIGIN, origin, float(mesh))
    put_row(instances, at, TINT, color, amount)
    put_row(instances, at, GLOW, ZERO, 0.0)
    return int(at)


@helper
def append_placed(
    sink: Sink, mesh: int, frame: Frame, size: Vec, color: Vec, amount: float
) -> None:
    x, y, z = axes(frame[1])
    sides = scale(x, size[0]), scale(y, size[1]), scale(z, size[2])
    append(sink, mesh, sides, frame[0], color, amount)


@helper
def append_rod(
    sink: Sink,
    mesh: int,
    ends: tuple[Vec, Vec],
    radii: tuple[float, float],
    color: Vec,
    amount: float,
) -> None:
    """A capsule between two points, or a ball where they are one."""
    at = append(sink, mesh, (ZERO, sub(ends[1], ends[0]), ZERO), ends[0], color, amount)
    sink[0][at, 0, 3], sink[0][at, 1, 3] = radii


@helper
def append_copy(sink: Sink, instances: Instances, source: int) -> int:
    copies, tally = sink
    at = tally[COUNT]
    tally[COUNT], tally[WRITTEN] = at + 1, True
    for row in range(SHAPE[0]):
        for column in range(SHAPE[1]):
            copies[at, row, column] = instances[source, row, column]
    return int(at)
