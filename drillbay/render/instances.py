"""One drawn copy of a mesh, as `instance.glsl` reads it: six rows of four floats.

| Row | x, y, z | w |
|---|---|---|
| 0 | the mesh's X axis in the world | a rod's radius at its start; 0 for any other mesh |
| 1 | its Y axis; for a rod, from its start to its end | a rod's radius at its end |
| 2 | its Z axis | |
| 3 | its origin | |
| 4 | linear tint | lit: how much it shines by itself; unlit: opacity |
| 5 | linear glow at its rim | the share of that glow that covers all of it |
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Color
from drillbay.kernels.rotation import Frame, Quat
from drillbay.kernels.vector import Mat, Vec

Instances: TypeAlias = NDArray[np.float32]
Instance: TypeAlias = tuple[float, ...]
Rgba: TypeAlias = tuple[float, float, float, float]

SHAPE = (6, 4)
ORIGIN, TINT, GLOW = 3, 4, 5
PLAIN: Rgba = (1.0, 1.0, 1.0, 0.0)
NO_GLOW: Rgba = (0.0, 0.0, 0.0, 0.0)


def linear(color: Color) -> Color:
    """Decodes sRGB (IEC 61966-2-1)."""
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
    return r, g, b


def axes(orientation: Quat) -> Mat:
    """Where a unit quaternion takes X, Y and Z. A row vector times this is turned by it."""
    x, y, z, w = orientation
    return (
        (w * w + x * x - y * y - z * z, 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)),
        (2.0 * (x * y - z * w), w * w - x * x + y * y - z * z, 2.0 * (y * z + x * w)),
        (2.0 * (x * z + y * w), 2.0 * (y * z - x * w), w * w - x * x - y * y + z * z),
    )


def _quadratic_form() -> NDArray[np.float64]:
    """`axes` as weights of the 16 products of a quaternion's numbers."""

    def value(q: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.ravel(axes((q[0], q[1], q[2], q[3])))

    return np.array([(value(a + b) - value(a - b)) / 4.0 for a in np.eye(4) for b in np.eye(4)])


_FORM = _quadratic_form()
_FIRST, _SECOND = np.divmod(np.arange(16), 4)


def many_axes(orientations: NDArray[np.float64]) -> NDArray[np.float64]:
    """`axes` for each row."""
    products = orientations.take(_FIRST, 1) * orientations.take(_SECOND, 1)
    return np.reshape(products.dot(_FORM), (-1, 3, 3))


def placed(frame: Frame, tint: Rgba = PLAIN, size: Vec = (1.0, 1.0, 1.0)) -> Instance:
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = axes(frame[1])
    x, y, z = size
    return (
        *(xx * x, xy * x, xz * x, 0.0),
        *(yx * y, yy * y, yz * y, 0.0),
        *(zx * z, zy * z, zz * z, 0.0),
        *frame[0],
        0.0,
        *tint,
        *NO_GLOW,
    )


def rod(start: Vec, end: Vec, radius: float, tint: Rgba) -> Instance:
    """A capsule between two points, or a ball where they are one."""
    x, y, z = start
    return (
        *(0.0, 0.0, 0.0, radius),
        *(end[0] - x, end[1] - y, end[2] - z, radius),
        *(0.0, 0.0, 0.0, 0.0),
        *(x, y, z, 0.0),
        *tint,
        *NO_GLOW,
    )


def moved(instances: Instances, frame: Frame) -> Instances:
    """Instances given in `frame`, in the world."""
    x, y, z = axes(frame[1])
    rows = np.array((*x, 0.0, *y, 0.0, *z, 0.0, 0.0, 0.0, 0.0, 1.0, *frame[0], 0.0), np.float32)
    # One product over every row, colours too, is quicker than picking out the vectors first.
    result: Instances = instances.reshape(-1, 4).dot(rows[:16].reshape(4, 4)).reshape(-1, *SHAPE)
    result[:, TINT:] = instances[:, TINT:]
    result[:, ORIGIN] += rows[16:]
    return result
