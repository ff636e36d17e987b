"""What surrounds a facility's objects: the light of its rooms, and the sky over its yards."""

from collections.abc import Sequence
from dataclasses import replace

import moderngl
import numpy as np

from drillbay.formats.scene import Scene
from drillbay.render.camera import Sight
from drillbay.render.footprints import floor_shade
from drillbay.render.layer import Layer
from drillbay.render.objects import Objects
from drillbay.render.programs import build_program
from drillbay.render.shadows import Shadows
from drillbay.render.spaces import Spaces
from drillbay.render.view import Eye

_FIRST_UNIT = 4
_SMALLEST = 0.3
"""The radius in pixels under which a thing is left out."""


class Premises:
    """It has the members of `Moonscape`. The building is made of objects."""

    background = (0.012, 0.014, 0.018)
    replaced: tuple[str, ...] = ()
    casters: tuple[Layer, ...] = ()

    def __init__(self, gl: moderngl.Context, shadows: Shadows, models: bool) -> None:
        self._gl, self._shadows = gl, shadows
        self.lit = self.soil = build_program(gl, "lit", "lit", ["FACILITY"])
        self.coated = (
            build_program(gl, "lit", "lit", ["FACILITY", "COATED"]) if models else self.lit
        )
        self.programs = tuple({self.lit, self.coated})
        self._sky = build_program(gl, "horizon", "horizon")
        self._backdrop = gl.vertex_array(self._sky, [])
        self._maps: list[moderngl.Texture] = []

    def load(self, scene: Scene, objects: Objects) -> None:
        self._release_maps()
        self._spaces = spaces = Spaces(scene)
        spaces.look(np.zeros((1, 3)), Sight.boundless().sides)  # which compiles it before play
        places, size = spaces.places, spaces.cells.shape[::-1]
        boxes = np.zeros((len(places), 8), np.float32)
        boxes[:, :2], boxes[:, 2:4], boxes[:, 4] = places["low"], places["high"], places["ceiling"]
        self._maps = [
            self._gl.texture(size, 1, spaces.cells, dtype="u2"),
            self._gl.texture((2, len(boxes)), 4, boxes, dtype="f4"),
            self._gl.texture(size, 1, floor_shade(spaces, objects.standing())),
        ]
        for texture in self._maps:
            texture.repeat_x = texture.repeat_y = False
        for texture in self._maps[:2]:
            texture.filter = moderngl.NEAREST, moderngl.NEAREST
        for program in self.programs:
            program["grid"], program["lighting"] = spaces.plan[1], scene.lighting
        self._sky["lighting"] = scene.lighting
        self._shadows.fit_site(scene.room)

    def narrowed(self, sight: Sight, eyes: Sequence[Eye], pixel: float) -> Sight:
        """Leaves out the rooms that no eye sees into, and specks. `pixel` is in radians."""
        positions = np.array([eye.position for eye in eyes], np.float64)
        self._spaces.look(positions, sight.sides)
        x, y, z = positions[0].tolist()
        return replace(sight, plan=self._spaces.plan, least=((x, y, z), _SMALLEST * pixel, 0.0))

    def use(self) -> None:
        for unit, texture in enumerate(self._maps, _FIRST_UNIT):
            texture.use(unit)

    def draw(self, sight: Sight) -> None:
        """After the objects, which hide most of it."""
        self._backdrop.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=sight.eyes)
        sight.calls += 1

    def release(self) -> None:
        self._release_maps()
        self._backdrop.release()
        for program in (self._sky, *self.programs):
            program.release()

    def _release_maps(self) -> None:
        while self._maps:
            self._maps.pop().release()
