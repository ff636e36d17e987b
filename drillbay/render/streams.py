"""Jets, drops and what clings to things, as one surface cut from a screen-space thickness pass."""

import itertools
from collections.abc import Sequence

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.components.fluid import PARTICLES, Leak, Wet
from drillbay.components.pose import Pose
from drillbay.kernels.particle import DROP_RATE, NECKING, Particles
from drillbay.kernels.vector import Y, length, scale, unit
from drillbay.render.binding import bound
from drillbay.render.camera import MOST_EYES, NEAR, Lenses, Sight
from drillbay.render.kernels.clinging import COLUMNS, PENDANT_PARCELS, STAIN
from drillbay.render.kernels.streams import gather_streams
from drillbay.render.placement import Placement
from drillbay.render.programs import InstancedArrays, build_program, refill, write_floats
from drillbay.render.target import DYED, Target
from drillbay.sim.simulation import Simulation

_DEPTH_UNIT, _SUM_UNITS = 8, (9, 10)
_MARGIN, _MARGIN_PIXELS = 0.04, 4
"""How far a particle or a stain may be drawn from its place: metres, then pixels."""


class Streams:
    def __init__(self, gl: moderngl.Context, target: Target, defines: Sequence[str]) -> None:
        self._gl, self._target = gl, target
        self._parcel = build_program(gl, "parcel", "parcel", target.sampling)
        self._stain = build_program(gl, "stain", "stain", target.sampling)
        self.lit = build_program(gl, "window", "stream", defines)
        self._parcel["necking"], self._parcel["drop_rate"] = NECKING, DROP_RATE
        self._parcel_buffer, self._stain_buffer = (
            gl.buffer(reserve=64, dynamic=True) for _ in range(2)
        )
        self._parcel_quads = gl.vertex_array(self._parcel, [])
        self._stain_quads = InstancedArrays(gl, self._stain_buffer, STAIN)
        self._screen = gl.vertex_array(self.lit, [])
        self._box = np.zeros((2, 3))
        self._sums: moderngl.Framebuffer | None = None
        self._textures: list[moderngl.Texture] = []

    def bind(self, sim: Simulation, placement: Placement) -> None:
        """Call it again when the world's version changes."""
        world, gravity = sim.world, sim.cast.scene.gravity
        down = unit(gravity) if length(gravity) > 0.0 else scale(Y, -1.0)
        leaks, wettable = world.rows(Leak), world.rows(Wet, Pose)
        swarm = Particles(*world.swarm(PARTICLES).arrays())
        most = len(swarm.x) + PENDANT_PARCELS * len(leaks)
        self._columns = np.zeros((len(COLUMNS), most), np.float32)
        self._stains = np.zeros((len(leaks) + len(wettable), sum(n for _, n in STAIN)), np.float32)
        clinging = leaks, wettable, *world.tables(Leak, Wet), placement.places, down
        gathered = self._columns, self._stains, self._box
        self._gather = bound(gather_streams, *clinging, swarm, *gathered)

    def prepare(self) -> None:
        self._counts = self._gather()

    def upload(self, time: float, behind: float) -> None:
        """The frame's `time` is `behind` seconds before the last tick."""
        parcels, stains = self._counts
        if parcels:
            size = parcels * self._columns.itemsize
            self._parcel_buffer.orphan(len(COLUMNS) * size)
            for index, column in enumerate(self._columns):
                self._parcel_buffer.write(column[:parcels], index * size)
        if stains:
            refill(self._stain_buffer, self._stains[:stains])
        self._parcel["count"], self._parcel["behind"] = parcels, behind
        self._parcel["clock"] = time % 1.0

    def draw(self, lenses: Lenses, sight: Sight, scene: moderngl.Framebuffer) -> None:
        """After the solids. Only the pixels round the liquid are touched."""
        (parcels, stains), eyes = self._counts, sight.eyes
        if not (parcels or stains):
            return
        windows = _windows(self._box, lenses)
        if not windows.any():
            return
        sums = self._sums_for(scene.size)
        sums.viewport = scene.viewport
        sums.use()
        for side, (left, bottom, right, top) in enumerate(windows.tolist()):
            if right > left:
                place = side * lenses.size[0] + left, bottom
                sums.clear(viewport=(*place, right - left, top - bottom))
        self._gl.enable_only(moderngl.BLEND)
        self._gl.blend_func = moderngl.ONE, moderngl.ONE
        self._target.depth.use(_DEPTH_UNIT)
        if parcels:
            self._parcel_buffer.bind_to_storage_buffer(0)
            self._parcel_quads.render(moderngl.TRIANGLES, vertices=6 * parcels, instances=eyes)
        if stains:
            quads = self._stain_quads.of(self._stain, eyes)
            quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=stains * eyes)

        scene.use()
        self._gl.blend_func = DYED
        for texture, slot in zip(self._textures, _SUM_UNITS, strict=True):
            texture.use(slot)
        write_floats(self.lit, "windows", windows)
        self._screen.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=eyes)
        sight.calls += 1 + bool(parcels) + bool(stains)

    def release(self) -> None:
        self._release_sums()
        arrays = self._parcel_quads, self._stain_quads, self._screen
        buffers = self._parcel_buffer, self._stain_buffer
        for resource in (*arrays, *buffers, self._parcel, self._stain, self.lit):
            resource.release()

    def _sums_for(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        """One buffer, as large as the largest picture so far, serves them all."""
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


def _windows(box: NDArray[np.float64], lenses: Lenses) -> NDArray[np.int64]:
    """For each eye, the pixels that a box may cover: left, bottom, right and top, or zeros."""
    windows, size = np.zeros((MOST_EYES, 4), np.int64), lenses.size
    points = np.array(list(itertools.product(*np.add(box.T, (-_MARGIN, _MARGIN)), (1.0,))))
    for window, corners in zip(windows, points @ lenses.matrices.mT, strict=False):
        ahead = corners[:, 3] >= NEAR
        if ahead.all():
            pixels = (0.5 + 0.5 * corners[:, :2] / corners[:, 3:]) * size
            edges = pixels.min(0) - _MARGIN_PIXELS, pixels.max(0) + _MARGIN_PIXELS
            low, high = np.clip(edges, 0, size).astype(int)
            if (high > low).all():
                window[:] = *low, *high
        elif not (corners[:, 3] < NEAR).all():
            window[2:] = size
    return windows
