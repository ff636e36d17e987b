"""The film on the floor, and the haze above it."""

import math
from collections.abc import Sequence

import moderngl
import numpy as np

from drillbay.components.fluid import Film, film_grid
from drillbay.ecs import World
from drillbay.render.binding import bound
from drillbay.render.camera import Sight
from drillbay.render.kernels.pools import read_film
from drillbay.render.programs import build_program

_FILM_UNIT = 11
_LIFT = 6e-4
"""Metres above the floor, to be clear of it in the depth buffer."""
_RING_REACH, _HAZE_REACH = 0.03, 0.2  # m beyond the wet cells
_HAZE_LAYERS, _HAZE_STEP, _HAZE_BLUR = 5, 0.04, 0.03  # a count, then metres
_LEVELS = 5
"""Of mipmaps. The texture's side is a multiple of the coarsest one's cell."""
_BORDER = 1 << _LEVELS
"""Dry cells round the grid in the texture, so that a puddle at the map's edge has an edge too."""


class Puddle:
    def __init__(self, gl: moderngl.Context, defines: Sequence[str]) -> None:
        self._gl = gl
        self.lit = build_program(gl, "film", "puddle", defines)
        self.haze = build_program(gl, "film", "haze")
        self._sheet, self._layers = (gl.vertex_array(each, []) for each in (self.lit, self.haze))
        self._texture: moderngl.Texture | None = None
        self._shown: tuple[int, int, int, int] | None = None
        """The box of the texture that is not dry."""

    def bind(self, world: World, row: int) -> None:
        """Call it again when the world's version changes."""
        grid, self._film = film_grid(world), world.view(row, Film)
        self._texels = np.zeros(2 * grid.size, np.float32)
        self._read = bound(read_film, row, world.table(Film), grid, self._texels)
        self._side = (math.ceil(len(grid) / _BORDER) + 2) * _BORDER
        self._rim = (len(grid) - self._film.cells) // 2 + _BORDER

    def prepare(self) -> None:
        x, z, width, length = self._read()
        self._box = x + _BORDER, z + _BORDER, width, length

    def upload(self) -> None:
        texture, cells = self._blank_texture(), self._box[2] * self._box[3]
        if not cells:
            return
        cell, (x, floor, z) = self._film.cell, self._film.corner.tolist()
        corner = np.subtract((x, z), self._rim * cell)
        self._shown = self._box
        texture.write(self._texels[: 2 * cells], self._box)
        texture.build_mipmaps(max_level=_LEVELS)
        low = corner + np.multiply(self._box[:2], cell)
        high = low + np.multiply(self._box[2:], cell)
        for program, reach in ((self.lit, _RING_REACH), (self.haze, _HAZE_REACH)):
            reach += 2.0 * cell
            program["area"] = (*low - reach, *high + reach)
            program["grid"] = (*corner, self._side * cell)
        self.lit["levels"] = floor + _LIFT, 0.0
        self.haze["levels"] = floor + 0.5 * _HAZE_STEP, _HAZE_STEP
        level = min(max(round(math.log2(_HAZE_BLUR / cell)), 0), _LEVELS - 1)
        self.haze["spread"] = level, _HAZE_LAYERS

    def draw(self, sight: Sight) -> None:
        self._draw(self._sheet, 1, sight)

    def draw_haze(self, sight: Sight) -> None:
        self._draw(self._layers, _HAZE_LAYERS, sight)

    def release(self) -> None:
        for resource in (self._sheet, self._layers, self.lit, self.haze, self._texture):
            if resource:
                resource.release()

    def _draw(self, sheets: moderngl.VertexArray, count: int, sight: Sight) -> None:
        if self._texture is not None and self._shown is not None:
            self._texture.use(_FILM_UNIT)
            sheets.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=count * sight.eyes)
            sight.calls += 1

    def _blank_texture(self) -> moderngl.Texture:
        """Dry everywhere but in the box that is about to be written."""
        if self._texture is None or self._texture.width != self._side:
            if self._texture:
                self._texture.release()
            size = self._side, self._side
            self._texture = self._gl.texture(size, 2, np.zeros((*size, 2), np.float32), dtype="f4")
            self._texture.repeat_x = self._texture.repeat_y = False
        elif self._shown and self._shown != self._box:
            self._texture.write(np.zeros((*self._shown[2:], 2), np.float32), self._shown)
        self._shown = None
        return self._texture
