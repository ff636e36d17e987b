"""Darkens the edges of the view while the wearer is moved, and all of it near a wall."""

import math
from collections.abc import Sequence

import moderngl

from drillbay.kernels.rotation import normalised, rotate
from drillbay.kernels.scalar import lerp
from drillbay.kernels.vector import FORWARD, add, unit
from drillbay.render.camera import Sight
from drillbay.render.programs import build_program
from drillbay.render.view import Eye, View

_OPEN, _NARROW, _FEATHER = math.radians(50.0), math.radians(24.0), math.radians(18.0)
"""From straight ahead to the darkening, at its weakest and at its strongest; and its width."""


class Vignette:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._program = build_program(gl, "window", "vignette")
        self._quad = gl.vertex_array(self._program, [])
        self._strength = self._fade = 0.0

    def prepare(self, view: View) -> None:
        self._strength, self._fade = view.vignette, view.fade

    def draw(self, eyes: Sequence[Eye], size: tuple[int, int], sight: Sight) -> None:
        if self._strength <= 0.0 and self._fade <= 0.0:
            return
        gl, program, start = self._gl, self._program, lerp(_OPEN, _NARROW, self._strength)
        # Canted displays turn the eyes apart.
        first, last = (rotate(normalised(eye.orientation), FORWARD) for eye in (eyes[0], eyes[-1]))
        program["ahead"] = unit(add(first, last))
        program["edge"] = start, start + _FEATHER
        program["darkness"] = min(2.0 * self._strength, 1.0), self._fade
        program["windows"] = [(0, 0, *size)] * 2
        gl.enable_only(moderngl.BLEND)
        gl.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        self._quad.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(eyes))
        sight.calls += 1

    def release(self) -> None:
        self._quad.release()
        self._program.release()
