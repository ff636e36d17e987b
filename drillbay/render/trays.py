"""The liquid in catch trays."""

from collections.abc import Sequence

import moderngl

from drillbay.render.camera import Sight
from drillbay.render.kernels.clinging import Singles
from drillbay.render.kernels.pools import TRAY
from drillbay.render.programs import InstancedArrays, build_program, refill

_VERTICES = 6 * 12 * 12
"""Of the grid in `tray.vert.glsl`."""


class Trays:
    def __init__(self, gl: moderngl.Context, defines: Sequence[str]) -> None:
        self.lit = build_program(gl, "tray", "tray", defines)
        self._buffer = gl.buffer(reserve=64, dynamic=True)
        self._grids = InstancedArrays(gl, self._buffer, TRAY)
        self._count = 0

    def upload(self, surfaces: Singles) -> None:
        self._count = len(surfaces)
        if self._count:
            refill(self._buffer, surfaces)

    def draw(self, sight: Sight) -> None:
        if self._count:
            grids = self._grids.of(self.lit, sight.eyes)
            grids.render(moderngl.TRIANGLES, vertices=_VERTICES, instances=self._count * sight.eyes)
            sight.calls += 1

    def release(self) -> None:
        for resource in (self._grids, self._buffer, self.lit):
            resource.release()
