"""Instances made one at a time, in the layout of `kernels/instance.py`."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Color
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import Vec
from drillbay.render.kernels.instance import (
    NO_GLOW,
    ORIGIN,
    PLAIN,
    SHAPE,
    TINT,
    Instances,
    Rgba,
    axes,
)

Instance: TypeAlias = tuple[float, ...]


def linear(color: Color) -> Color:
    """Decodes sRGB (IEC 61966-2-1)."""
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
    return r, g, b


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
