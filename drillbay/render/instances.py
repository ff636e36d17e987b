"""Instances made one at a time, in the layout of `kernels/instance.py`."""

from typing import TypeAlias

from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import Vec
from drillbay.render.kernels.instance import (
    NO_GLOW,
    PLAIN,
    Rgba,
    axes,
)

Instance: TypeAlias = tuple[float, ...]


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
