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

from drillbay.kernels.jit import helper
from drillbay.kernels.rotation import Quat
from drillbay.kernels.vector import Mat, Vec

Instances: TypeAlias = NDArray[np.float32]
Rgba: TypeAlias = tuple[float, float, float, float]

SHAPE = (6, 4)
ORIGIN, TINT, GLOW = 3, 4, 5
PLAIN: Rgba = (1.0, 1.0, 1.0, 0.0)
NO_GLOW: Rgba = (0.0, 0.0, 0.0, 0.0)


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
