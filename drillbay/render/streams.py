"""Jets, drops and what clings to things, as one surface cut from a screen-space thickness pass."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.ecs.swarm import Swarm
from drillbay.kernels.particle import DROP_RATE, NECKING
from drillbay.kernels.vector import ZERO
from drillbay.render.camera import NEAR, view_projection
from drillbay.render.clinging import COLUMNS, Clinging
from drillbay.render.programs import build_program, write_floats
from drillbay.render.target import DYED, Target
from drillbay.render.view import Eye

_DEPTH_UNIT, _SUM_UNITS = 8, (9, 10)
_MARGIN, _MARGIN_PIXELS = 0.04, 4
"""How far a particle or a stain may be drawn from its place: metres, then pixels."""


class Streams:
    def __init__(self, gl: moderngl.Context, target: Target, defines: Sequence[str]) -> None:
        self._gl, self._target = gl, target
        sampling = ("MULTISAMPLED",) if target.samples > 1 else ()
        self._parcel = build_program(gl, "parcel", "parcel", sampling)
        self._stain = build_program(gl, "stain", "stain", sampling)
        self.lit = build_program(gl, "screen", "stream", defines)
        self._parcel["necking"], self._parcel["drop_rate"] = NECKING, DROP_RATE
        self._parcel_buffer, self._stain_buffer = (
            gl.buffer(reserve=64, dynamic=True) for _ in range(2)
        )
        self._parcel_quads = gl.vertex_array(self._parcel, [])
        layout = (self._stain_buffer, "4f 4f 1f/i", "ball", "band", "depth")
        self._stain_quads = gl.vertex_array(self._stain, [layout])
        self._screen = gl.vertex_array(self.lit, [])
        self._sums: moderngl.Framebuffer | None = None
        self._textures: list[moderngl.Texture] = []

    def prepare(self, particles: Swarm, clinging: Clinging, time: float, behind: float) -> None:
        """The frame's `time` is `behind` seconds before the last tick."""
        pendants, alive = clinging.pendants(), len(particles)
        self._columns = columns = np.empty((len(COLUMNS), alive + pendants.shape[1]), np.float32)
        for column, name in zip(columns, COLUMNS, strict=True):
            column[:alive] = particles[name]
        columns[:, alive:] = pendants
        self._stains, self._time, self._behind = clinging.stains(), time, behind
        centres, radii = self._stains[:, :3], self._stains[:, 3:4]
        low = np.minimum(
            columns[:3].min(1, initial=np.inf), (centres - radii).min(0, initial=np.inf)
        )
        high = np.maximum(
            columns[:3].max(1, initial=-np.inf), (centres + radii).max(0, initial=-np.inf)
        )
        self._box = low - _MARGIN, high + _MARGIN

    def upload(self) -> None:
        pairs = (self._parcel_buffer, self._columns), (self._stain_buffer, self._stains)
        for buffer, values in pairs:
            if values.size:
                buffer.orphan(values.nbytes)
                buffer.write(values)
        self._parcel["count"], self._parcel["behind"] = self._columns.shape[1], self._behind
        self._parcel["clock"] = self._time % 1.0

    def draw(self, eye: Eye, matrix: NDArray[np.float32], scene: moderngl.Framebuffer) -> int:
        """After the solids. Only the pixels round the liquid are touched."""
        parcels, stains = self._columns.shape[1], len(self._stains)
        window = _window(self._box, matrix, scene.size) if parcels or stains else None
        if window is None:
            return 0
        self._aim(eye, matrix, scene.size)
        sums = self._sums_for(scene.size)
        sums.viewport, sums.scissor = scene.viewport, window
        sums.use()
        sums.clear(viewport=window)
        self._gl.enable_only(moderngl.BLEND)
        self._gl.blend_func = moderngl.ONE, moderngl.ONE
        self._target.depth.use(_DEPTH_UNIT)
        if parcels:
            self._parcel_buffer.bind_to_storage_buffer(0)
            self._parcel_quads.render(moderngl.TRIANGLES, vertices=6 * parcels)
        if stains:
            self._stain_quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=stains)

        scene.use()
        scene.scissor = window
        self._gl.blend_func = DYED
        for texture, unit in zip(self._textures, _SUM_UNITS, strict=True):
            texture.use(unit)
        self._screen.render(moderngl.TRIANGLES, vertices=3)
        scene.scissor = scene.viewport
        return 1 + bool(parcels) + bool(stains)

    def release(self) -> None:
        self._release_sums()
        arrays = self._parcel_quads, self._stain_quads, self._screen
        buffers = self._parcel_buffer, self._stain_buffer
        for resource in (*arrays, *buffers, self._parcel, self._stain, self.lit):
            resource.release()

    def _aim(self, eye: Eye, matrix: NDArray[np.float32], size: tuple[int, int]) -> None:
        to_clip = np.diag([2.0 / size[0], 2.0 / size[1], 2.0, 1.0])
        to_clip[:3, 3] = -1.0
        centred = view_projection(replace(eye, position=ZERO)).astype(np.float64)
        unprojection = np.linalg.inv(centred) @ to_clip
        pixel_angle = (math.tan(eye.fov[2]) - math.tan(eye.fov[3])) / size[1]
        for program in (self._parcel, self._stain):
            write_floats(program, "view_projection", matrix.T)
        for program in (self._stain, self.lit):
            write_floats(program, "unprojection", unprojection.T)
        self._parcel["pixel_angle"] = self.lit["pixel_angle"] = pixel_angle
        self._parcel["eye"] = self._stain["eye"] = self.lit["eye"] = eye.position

    def _sums_for(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        """One buffer, as large as the largest picture so far, serves every eye."""
        width, height = self._sums.size if self._sums else (0, 0)
        if self._sums is None or size[0] > width or size[1] > height:
            self._release_sums()
            size = max(size[0], width), max(size[1], height)
            self._textures = [self._gl.texture(size, 4, dtype="f2") for _ in _SUM_UNITS]
            self._sums = self._gl.framebuffer(self._textures)
        return self._sums

    def _release_sums(self) -> None:
        if self._sums:
            self._sums.release()
            for texture in self._textures:
                texture.release()


def _window(
    box: tuple[NDArray[np.float32], NDArray[np.float32]],
    matrix: NDArray[np.float32],
    size: tuple[int, int],
) -> tuple[int, int, int, int] | None:
    """The pixels that a box may cover, as x, y, width and height. None if it is out of sight."""
    corners = np.array(list(itertools.product(*zip(*box, strict=True), (1.0,)))) @ matrix.T
    if (corners[:, 3] < NEAR).all():
        return None
    if not (corners[:, 3] >= NEAR).all():
        return 0, 0, *size
    pixels = (0.5 + 0.5 * corners[:, :2] / corners[:, 3:]) * size
    left, bottom = np.clip(pixels.min(0) - _MARGIN_PIXELS, 0, size).astype(int).tolist()
    right, top = np.clip(pixels.max(0) + _MARGIN_PIXELS, 0, size).astype(int).tolist()
    return (left, bottom, right - left, top - bottom) if right > left and top > bottom else None
