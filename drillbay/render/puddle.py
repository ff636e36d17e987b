"""The film on the floor, and the haze above it."""

import math
from collections.abc import Sequence

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.components.fluid import Film
from drillbay.render.camera import Sight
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

    def prepare(self, film: Film, grid: NDArray[np.int32]) -> None:
        """`grid` has its rim. Only its wet box is read."""
        x, z, past_x, past_z = film.wet.tolist()
        nanometres = grid[z:past_z, x:past_x]
        self._cells = np.empty((*nanometres.shape, 2), np.float32)
        self._cells[..., 0] = nanometres * 1e-6
        self._cells[..., 1] = np.minimum(self._cells[..., 0] / (1e3 * film.thickness), 1.0)
        self._box = x + _BORDER, z + _BORDER, past_x - x, past_z - z
        self._side = (math.ceil(len(grid) / _BORDER) + 2) * _BORDER
        self._cell, self._floor = film.cell, film.corner.item(1)
        self._corner = film.corner[::2] - ((len(grid) - film.cells) // 2 + _BORDER) * film.cell

    def upload(self) -> None:
        texture = self._blank_texture()
        if not self._cells.size:
            return
        self._shown = self._box
        texture.write(self._cells, self._box)
        texture.build_mipmaps(max_level=_LEVELS)
        low = self._corner + np.multiply(self._box[:2], self._cell)
        high = low + np.multiply(self._box[2:], self._cell)
        for program, reach in ((self.lit, _RING_REACH), (self.haze, _HAZE_REACH)):
            reach += 2.0 * self._cell
            program["area"] = (*low - reach, *high + reach)
            program["grid"] = (*self._corner, self._side * self._cell)
        self.lit["levels"] = self._floor + _LIFT, 0.0
        self.haze["levels"] = self._floor + 0.5 * _HAZE_STEP, _HAZE_STEP
        level = min(max(round(math.log2(_HAZE_BLUR / self._cell)), 0), _LEVELS - 1)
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
