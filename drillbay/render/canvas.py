"""`drillbay.Canvas`: what a plugin draws with."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay.errors import UnusableError
from drillbay.formats.scene import Shape
from drillbay.render.kernels.instance import ORIGIN, SHAPE, TINT, Instances, axes
from drillbay.render.meshes import MeshLibrary
from drillbay.render.overlay import Overlay

_CUBE = (Shape("box", (1.0, 1.0, 1.0)),)
_WHITE = (1.0, 1.0, 1.0)


class Canvas:
    """Draws unlit shapes into one frame, in metres and in the pack's coordinates.

    Each argument is one value, or an array with one for each of many shapes. A colour is sRGB from
    0 to 1, with an opacity as its fourth number if it has one.
    """

    def __init__(self, library: MeshLibrary, overlay: Overlay) -> None:
        self._library, self._overlay = library, overlay

    def line(
        self, start: ArrayLike, end: ArrayLike, color: ArrayLike = _WHITE, width: ArrayLike = 0.004
    ) -> None:
        starts, ends, tints, widths = _alike(start, end, _linear(color), _column(width))
        rods = _instances(starts, tints)
        rods[:, 1, :3], rods[:, :2, 3] = ends - starts, 0.5 * widths
        self._overlay.marks.extend(self._overlay.rod, rods)

    def sphere(self, centre: ArrayLike, radius: ArrayLike, color: ArrayLike = _WHITE) -> None:
        self.line(centre, centre, color, 2.0 * np.asarray(radius))

    def box(
        self,
        centre: ArrayLike,
        size: ArrayLike,
        color: ArrayLike = _WHITE,
        orientation: ArrayLike = (0.0, 0.0, 0.0, 1.0),
    ) -> None:
        centres, sizes, tints, turns = _alike(centre, size, _linear(color), orientation)
        boxes = _instances(centres, tints)
        boxes[:, :3, :3] = np.transpose(axes(tuple(turns.T)), (2, 0, 1)) * sizes[:, :, None]
        self._overlay.marks.extend(self._library.mesh(_CUBE), boxes)


def _column(values: ArrayLike) -> NDArray[np.float64]:
    return np.reshape(np.asarray(values, np.float64), (-1, 1))


def _alike(*arguments: ArrayLike) -> list[NDArray[np.float64]]:
    """Each with a row for every shape."""
    arrays = [np.atleast_2d(np.asarray(each, np.float64)) for each in arguments]
    (count,) = np.broadcast_shapes(*(array.shape[:1] for array in arrays))
    return [np.broadcast_to(array, (count, array.shape[1])) for array in arrays]


def _linear(color: ArrayLike) -> NDArray[np.float64]:
    given = np.atleast_2d(color)
    if given.dtype.kind not in "fiu" or given.shape[1] not in (3, 4):
        raise UnusableError(f"a colour is 3 or 4 numbers from 0 to 1, and not {color!r}.")
    tints = np.ones((len(given), 4))
    tints[:, : given.shape[1]] = np.clip(given, 0.0, 1.0)
    srgb = tints[:, :3]
    tints[:, :3] = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return tints


def _instances(origins: NDArray[np.float64], tints: NDArray[np.float64]) -> Instances:
    instances = np.zeros((len(origins), *SHAPE), np.float32)
    instances[:, ORIGIN, :3], instances[:, TINT] = origins, tints
    return instances
