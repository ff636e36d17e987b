"""Draws rings, beams, flashes and a drain's burst. Shaders work out each from its age alone."""

import struct
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import moderngl

from drillbay.kernels.vector import ZERO, Vec
from drillbay.render.camera import Sight
from drillbay.render.kernels.palette import PULSE_RATE
from drillbay.render.overlay import draw_through
from drillbay.render.programs import build_program

MOST_FLARES = 8
_RECORD = struct.Struct("11f4x")
_BLOCK, _DROPS = 2, 600
_BEHIND = 0.35
"""A flare's opacity where something solid is in front of it."""


class Kind(IntEnum):
    """As `flare.glsl` numbers them."""

    RING = 0
    BEAM = 1
    PASSED = 2
    CLICK = 3
    DRAIN = 4


class Flare(NamedTuple):
    """`flare.glsl` says what each is."""

    kind: Kind
    centre: Vec
    radius: float
    clearance: float = 0.0
    direction: Vec = ZERO
    start: float = 0.0
    seconds: float = 1.0


class Flares:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._programs = [build_program(gl, name, name) for name in ("flare", "drain")]
        self._squares, self._drops = (gl.vertex_array(each, []) for each in self._programs)
        self._programs[1]["drops"] = _DROPS
        self._buffer = gl.buffer(reserve=MOST_FLARES * _RECORD.size, dynamic=True)

    def draw(
        self, flares: Sequence[Flare], time: float, target: moderngl.Framebuffer, sight: Sight
    ) -> None:
        if not flares:
            return
        gl, (glowing, draining) = self._gl, self._programs
        self._buffer.orphan()
        self._buffer.write(b"".join(_packed(flare, time) for flare in flares))
        self._buffer.bind_to_uniform_block(_BLOCK)
        gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        gl.blend_func, target.depth_mask = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA), False
        glowing["beat"] = PULSE_RATE * time % 1.0

        def render(array: moderngl.VertexArray, count: int) -> None:
            array.render(moderngl.TRIANGLE_STRIP, 4, instances=count * sight.eyes)
            sight.calls += 1

        draw_through(gl, glowing, _BEHIND, lambda: render(self._squares, len(flares)))
        for number, flare in enumerate(flares):
            if flare.kind == Kind.DRAIN:
                draining["number"] = number
                render(self._drops, _DROPS)

    def release(self) -> None:
        for resource in (self._squares, self._drops, self._buffer):
            resource.release()
        for program in self._programs:
            program.release()


def _packed(flare: Flare, time: float) -> bytes:
    kind, centre, radius, clearance, direction, start, seconds = flare
    return _RECORD.pack(*centre, radius, *direction, clearance, kind, time - start, seconds)
