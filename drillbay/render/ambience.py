"""What the lit shader knows of the workshop: its size, its lamps and its openness."""

from collections.abc import Sequence

import moderngl

from drillbay.formats.scene import Scene
from drillbay.kernels.vector import FORWARD, along
from drillbay.render.camera import Sight
from drillbay.render.layer import Layer
from drillbay.render.objects import Objects
from drillbay.render.occlusion import openness
from drillbay.render.programs import build_program
from drillbay.render.shadows import Shadows

_ARM = 0.55
"""Metres from where the trainee starts to the work."""
_OPENNESS_UNITS = (4, 5)
NO_SPOT = (0.0, 0.0, 0.0, 0.0)


class Ambience:
    """It has the members of `Moonscape`. The room is made of objects, so it draws nothing."""

    background = (0.012, 0.014, 0.018)
    replaced: tuple[str, ...] = ()
    casters: tuple[Layer, ...] = ()

    def __init__(self, gl: moderngl.Context, shadows: Shadows, models: bool) -> None:
        self._gl, self._shadows = gl, shadows
        self.lit = self.soil = build_program(gl, "lit", "lit")
        self.coated = build_program(gl, "lit", "lit", ["COATED"]) if models else self.lit
        self.programs = tuple({self.lit, self.coated})
        self._volumes: list[moderngl.Texture3D] = []
        self._spot: Sequence[float] = NO_SPOT
        self._opened = False

    def load(self, scene: Scene, objects: Objects) -> None:
        self._release_volumes()
        self.follow(NO_SPOT, opened=False)
        grids = [openness(triangles, scene.room) for triangles in objects.occluders()]
        for side in (side for grid in grids for side in grid.cells):
            depth, height, width, _ = side.shape
            volume = self._gl.texture3d((width, height, depth), 4, side)
            volume.repeat_x = volume.repeat_y = volume.repeat_z = False
            self._volumes.append(volume)
        for program in self.programs:
            program["room_low"], program["room_high"] = scene.room
            program["work"] = along(scene.spawn, FORWARD, _ARM)
            program["cell"], program["lighting"] = grids[0].cell, scene.lighting
        self._shadows.fit(scene.room)

    def follow(self, spot: Sequence[float], opened: bool) -> None:
        """Takes up a mission's spotlight, and whether its engine is shown opened."""
        self._opened = opened
        if spot != self._spot:
            self._spot = spot
            for program in self.programs:
                program["spot"] = spot

    def use(self) -> None:
        volumes = self._volumes[-2:] if self._opened else self._volumes[:2]
        for volume, unit in zip(volumes, _OPENNESS_UNITS, strict=True):
            volume.use(unit)

    def draw(self, sight: Sight) -> None:
        """Its walls are among the objects."""

    def release(self) -> None:
        self._release_volumes()
        for program in self.programs:
            program.release()

    def _release_volumes(self) -> None:
        while self._volumes:
            self._volumes.pop().release()
