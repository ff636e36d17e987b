"""What the lit shader knows of the room: its size, its lamps, its openness, and the grain."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Scene
from drillbay.kernels.vector import FORWARD, along
from drillbay.render.occlusion import openness

_ARM = 0.55
"""Metres from where the trainee starts to the work."""
_NOISE_SIZE = 32
_NOISE_UNIT, _OPENNESS_UNITS = 3, (4, 5)


class Ambience:
    def __init__(self, gl: moderngl.Context, program: moderngl.Program) -> None:
        self._gl, self._program = gl, program
        noise = np.random.default_rng(0).bytes(4 * _NOISE_SIZE**3)
        self._noise = gl.texture3d((_NOISE_SIZE,) * 3, 4, noise)
        self._volumes: list[moderngl.Texture3D] = []

    def load(self, scene: Scene, fixed_triangles: NDArray[np.float32]) -> None:
        self._release_volumes()
        cells, cell = openness(fixed_triangles, scene.room)
        for side in cells:
            depth, height, width, _ = side.shape
            volume = self._gl.texture3d((width, height, depth), 4, side)
            volume.repeat_x = volume.repeat_y = volume.repeat_z = False
            self._volumes.append(volume)
        self._program["room_low"], self._program["room_high"] = scene.room
        self._program["work"] = along(scene.spawn, FORWARD, _ARM)
        self._program["cell"] = cell
        self._program["lighting"] = scene.lighting

    def use(self) -> None:
        self._noise.use(_NOISE_UNIT)
        for volume, unit in zip(self._volumes, _OPENNESS_UNITS, strict=True):
            volume.use(unit)

    def release(self) -> None:
        self._release_volumes()
        self._noise.release()

    def _release_volumes(self) -> None:
        while self._volumes:
            self._volumes.pop().release()
