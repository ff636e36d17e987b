"""The key light's depth maps: a fine one round the trainee, and a coarse one for the whole room.

They lie side by side in one texture. Fixed things are drawn into a copy that is kept, so a frame
draws only what can move.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.formats.bounds import Box
from drillbay.kernels.vector import ZERO, Vec, across, add, cross, sub, unit
from drillbay.render.camera import Sight
from drillbay.render.layer import Layer
from drillbay.render.programs import build_program, write_floats

LIGHT: Vec = unit((-0.26, 1.0, 0.40))
"""Towards the key light: above, and over the trainee's left shoulder."""
FINE_SPAN = 3.0
"""Metres across the fine map, which makes a texel 1.5 mm."""
_FINE, _COARSE = 2048, 1024
_SITE_SPAN, _SITE_WANDER = 30.0, 2.0
"""Metres across the coarse map in a facility, and that the trainee moves before it follows."""
_WANDER = 0.45
"""Metres that the trainee's attention moves before the fine map follows."""
_WALL, _CEILING = 0.03, 0.4
"""What is this near to the walls or the ceiling is part of them, and casts no shadow."""
_CLIP_DISTANCES = range(0x3000, 0x3005)

# Askew, since an edge that runs almost along a row of texels shows long steps.
_RIGHT_INDOORS, _RIGHT_OUTDOORS = (1.0, 0.0, 0.62), (-0.1, 1.0, 0.16)
"""Outdoors the light is low, and the coarse map's short side stands nearly upright."""
_NO_WALLS: Box = (-1e9, -1e9, -1e9), (1e9, 1e9, 1e9)

Caster: TypeAlias = Callable[[moderngl.Program, Sight], object]


class Shadows:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._program = build_program(gl, "shadow", "depth")
        size = (_FINE + _COARSE, _FINE)
        self._texture, self._kept_texture = gl.depth_texture(size), gl.depth_texture(size)
        self._live = gl.framebuffer(depth_attachment=self._texture)
        self._kept = gl.framebuffer(depth_attachment=self._kept_texture)
        # moderngl copies depth only along with a colour attachment, which drawing is spared.
        self._padding = [gl.renderbuffer(size, 1) for _ in range(2)]
        self._copy_to = gl.framebuffer(self._padding[:1], self._texture)
        self._copy_from = gl.framebuffer(self._padding[1:], self._kept_texture)
        self._comparing = gl.sampler(
            False, False, filter=(moderngl.LINEAR,) * 2, compare_func="<=", texture=self._texture
        )
        self._reading = gl.sampler(
            False, False, filter=(moderngl.NEAREST,) * 2, compare_func="", texture=self._texture
        )
        self.stale = True
        """Set it when something fixed has changed."""
        self._focus: Vec = (math.inf, 0.0, 0.0)
        self._maps = np.zeros((2, 4))
        """For each map, its centre in the light's frame, and its width and height, in metres."""
        self._depths = (0.0, 1.0)
        self._light, self._axes = LIGHT, np.eye(3)
        self._roams = False
        self._sights = [Sight.boundless(), Sight.boundless()]

    def fit(self, room: Box) -> None:
        inside = add(room[0], (_WALL, _WALL, _WALL)), sub(room[1], (_WALL, _CEILING, _WALL))
        self._fit(LIGHT, _RIGHT_INDOORS, room, room, inside)

    def fit_site(self, site: Box) -> None:
        """For one too large for the coarse map, which then follows the trainee too."""
        self._fit(LIGHT, _RIGHT_INDOORS, site, site, _NO_WALLS)
        self._roams, self._maps[1, :2] = True, math.inf

    def fit_outdoors(self, sun: Vec, covered: Box, room: Box) -> None:
        """The coarse map takes in `covered`. Anything in `room` casts a shadow on to it."""
        self._fit(sun, _RIGHT_OUTDOORS, covered, room, _NO_WALLS)

    def cast_once(
        self, framebuffer: moderngl.Framebuffer, covered: Box, layers: Sequence[Layer]
    ) -> tuple[float, ...]:
        """Draws a map of the caller's own, and returns its area, as `shadow_maps` has them."""
        area = self._area(covered)
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._aim(self._program)
        self._program["area"] = area
        framebuffer.use()
        framebuffer.clear()
        for layer in layers:
            layer.draw(self._program, Sight.boundless())
        return area

    def follow(self, focus: Vec) -> None:
        """Keeps `focus` well inside the fine map. It makes no GL call."""
        if math.dist(focus, self._focus) > _WANDER:
            # Moving by whole texels leaves every shadow's edge where it was.
            texel = FINE_SPAN / _FINE
            self._maps[0] = (*np.rint(self._axes[:2] @ focus / texel) * texel, FINE_SPAN, FINE_SPAN)
            self._focus, self.stale = focus, True
            if self._roams and math.dist(*self._maps[:, :2].tolist()) > _SITE_WANDER:
                texel = _SITE_SPAN / _COARSE
                self._maps[1] = *np.rint(self._maps[0, :2] / texel) * texel, _SITE_SPAN, _SITE_SPAN

    def draw(
        self, fixed: Sequence[Caster], moving: Sequence[Caster], readers: Sequence[moderngl.Program]
    ) -> int:
        """Brings the maps up to date, and the readers' uniforms. Returns the draw calls made."""
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        for plane in _CLIP_DISTANCES:
            self._gl.enable_direct(plane)
        for sight in self._sights:
            sight.calls = 0
        if self.stale:
            self._sights = [self._sight_of(*area) for area in self._maps.tolist()]
            self._aim(self._program)
            for reader in readers:
                self._aim(reader)
                write_floats(reader, "shadow_maps", self._maps)
                reader["light"] = self._light
            self._kept.use()
            self._kept.clear()
            self._cast(self._kept, fixed)
            self.stale = False
        self._gl.copy_framebuffer(self._copy_to, self._copy_from)
        self._cast(self._live, moving)
        for plane in _CLIP_DISTANCES:
            self._gl.disable_direct(plane)
        return sum(sight.calls for sight in self._sights)

    def use(self) -> None:
        self._comparing.use(1)
        self._reading.use(2)

    def release(self) -> None:
        self._comparing.release()
        self._reading.release()
        self._program.release()
        for framebuffer in (self._live, self._kept, self._copy_to, self._copy_from):
            framebuffer.release()
        for padding in self._padding:
            padding.release()
        self._texture.release()
        self._kept_texture.release()

    def _fit(self, light: Vec, right: Vec, covered: Box, room: Box, inside: Box) -> None:
        right = unit(across(right, light))
        self._light, self._axes = light, np.array([right, cross(light, right), np.negative(light)])
        self._maps[1] = self._area(covered)
        least, most = self._seen(room)
        self._depths = (least[2] - 0.5, most[2] - least[2] + 1.0)
        self._program["inside_low"], self._program["inside_high"] = inside
        self._focus, self._roams = (math.inf, 0.0, 0.0), False

    def _sight_of(self, x: float, y: float, width: float, height: float) -> Sight:
        """On a site, what lies over a map and is more than a texel or two. Elsewhere, all."""
        if not self._roams:
            return Sight.boundless()
        right, up = self._axes[:2].tolist()
        sides = [
            (*np.multiply(axis, sign), 0.5 * size - sign * middle)
            for axis, middle, size in ((right, x, width), (up, y, height))
            for sign in (1.0, -1.0)
        ]
        least = 2.0 * width / _COARSE if width > FINE_SPAN else 0.0
        return Sight(np.array([sides]), least=(ZERO, 0.0, least), casting=True)

    def _seen(self, box: Box) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The box round `box` in the light's frame."""
        corners = np.array(list(itertools.product(*zip(*box, strict=True)))) @ self._axes.T
        return corners.min(axis=0), corners.max(axis=0)

    def _area(self, box: Box) -> tuple[float, ...]:
        least, most = self._seen(box)
        return (*(0.5 * (least + most))[:2], *(most - least)[:2] + 0.2)

    def _aim(self, program: moderngl.Program) -> None:
        write_floats(program, "light_frame", self._frame().T)
        program["light_depth"] = self._depths[1]

    def _frame(self) -> NDArray[np.float32]:
        """From the world to metres across the light, and along it from the first depth."""
        frame = np.eye(4, dtype=np.float32)
        frame[:3, :3], frame[2, 3] = self._axes, -self._depths[0]
        return frame

    def _cast(self, framebuffer: moderngl.Framebuffer, casters: Sequence[Caster]) -> None:
        framebuffer.use()
        viewports = (0, 0, _FINE, _FINE), (_FINE, 0, _COARSE, _FINE)
        for viewport, area, sight in zip(viewports, self._maps.tolist(), self._sights, strict=True):
            framebuffer.viewport = viewport
            self._program["area"] = tuple(area)
            for cast in casters:
                cast(self._program, sight)
