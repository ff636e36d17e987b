"""The liquid in catch trays."""

from collections.abc import Sequence

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.render.camera import Sight
from drillbay.render.instances import many_axes
from drillbay.render.placement import Placement
from drillbay.render.programs import InstancedArrays, build_program, refill

_TRAY = (
    *((name, 3) for name in ("axis_x", "axis_y", "axis_z", "origin", "size", "plane")),
    ("row", 1),
)
_VERTICES = 6 * 12 * 12
"""Of the grid in `tray.vert.glsl`."""
_SAMPLES = (np.arange(24) + 0.5) / 24 - 0.5


class Trays:
    def __init__(self, gl: moderngl.Context, defines: Sequence[str]) -> None:
        self.lit = build_program(gl, "tray", "tray", defines)
        self._buffer = gl.buffer(reserve=64, dynamic=True)
        self._grids = InstancedArrays(gl, self._buffer, _TRAY)

    def prepare(self, table: NDArray[np.void], rows: NDArray[np.int64], at: Placement) -> None:
        rows = rows[table["level"][rows] > 0.0]
        trays, turns = table[rows], many_axes(at.orientations[rows])
        origins = at.positions[rows] + np.einsum("ni,nij->nj", trays["floor"], turns)
        middles = [_middle(tray["level"], tray["tilt"] * tray["size"][::2]) for tray in trays]
        parts = turns.reshape(-1, 9), origins, trays["size"], middles, trays["tilt"], rows
        self._instances = np.column_stack(parts).astype(np.float32, order="C")

    def upload(self) -> None:
        if len(self._instances):
            refill(self._buffer, self._instances)

    def draw(self, sight: Sight) -> None:
        if copies := len(self._instances) * sight.eyes:
            grids = self._grids.of(self.lit, sight.eyes)
            grids.render(moderngl.TRIANGLES, vertices=_VERTICES, instances=copies)
            sight.calls += 1

    def release(self) -> None:
        for resource in (self._grids, self._buffer, self.lit):
            resource.release()


def _middle(level: float, rises: NDArray[np.float64]) -> float:
    """The surface's height over the middle. Where its tilt bares the bottom, that is below `level`.

    `rises` are from wall to wall. With the n deepest samples wet, their depths must add up to the
    volume, and the true n is the one that gives the lowest surface.
    """
    if np.abs(rises).sum() <= 2.0 * level:
        return level
    depths = np.sort(np.add.outer(_SAMPLES * rises[0], _SAMPLES * rises[1]), axis=None)[::-1]
    return float(np.min((level * depths.size - np.cumsum(depths)) / np.arange(1, depths.size + 1)))
