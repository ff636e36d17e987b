"""What a mission's X-ray and cutaway add to the picture: glass skins, and the fuel's path."""

import math
from itertools import pairwise

import moderngl
import numpy as np

from drillbay.components.pick import Dwell
from drillbay.components.visual import Visual
from drillbay.formats.effects import XrayFx
from drillbay.formats.engine import swap_of
from drillbay.formats.mission import Mission
from drillbay.formats.scene import Scene
from drillbay.render.binding import bound
from drillbay.render.camera import Sight
from drillbay.render.instances import rod
from drillbay.render.kernels.engine import add_glass
from drillbay.render.kernels.instance import GLOW, PLAIN
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.overlay import ROD, draw_through
from drillbay.render.placement import Placement
from drillbay.render.programs import build_program
from drillbay.sim.simulation import Simulation

_PATH_RADIUS = 0.007  # m
_SLUG_RATE = 1.6
"""Hz at which slugs pass a place: under the 3 Hz at which flashing becomes a hazard."""
_BEHIND = 0.6
"""The path's opacity where something solid is in front of it."""


class Xray:
    def __init__(self, gl: moderngl.Context, library: MeshLibrary) -> None:
        self._gl, self._rod = gl, library.mesh(ROD)
        self._glass, self._path = Layer(gl, library), Layer(gl, library)
        self._glazing = build_program(gl, "unlit", "xray")
        self._flowing = build_program(gl, "fuel_path", "fuel_path")
        self._open, self._time = False, 0.0

    def load(self, scene: Scene, mission: Mission) -> None:
        xray = mission.effects.xray or XrayFx("", "", ())
        self._has_cutaway, self._skins = bool(xray.show), swap_of(scene, mission).skins
        self._path.clear()
        run = 0.0
        for start, end in pairwise(xray.path):
            self._path.add(self._rod, rod(start, end, _PATH_RADIUS, PLAIN))
            self._path.instances[self._path.count - 1, GLOW, 0] = run
            run += math.dist(start, end)

    def bind(self, sim: Simulation, placement: Placement, objects: Objects) -> None:
        """Call it again when the world's version changes."""
        rows = np.array([sim.cast.rows[id] for id in self._skins], np.int64)
        meshes = np.array([objects.mesh_of(row).number for row in rows.tolist()], np.int64)
        tables = *sim.world.tables(Visual, Dwell), placement.places, objects.slots
        self._glass.clear()
        self._add = bound(add_glass, rows, meshes, *tables, self._glass.sink(len(rows)))
        self._add(0.0)  # It must not compile when the view is first chosen.

    def prepare(self, view: str, time: float) -> None:
        self._open, self._time = view != "normal", time
        self._glass.clear()
        if view == "xray" or (self._open and not self._has_cutaway):
            self._add(time)

    def draw(self, target: moderngl.Framebuffer, sight: Sight) -> None:
        """The path comes last, since it is what these views are for."""
        if not self._open:
            return
        gl = self._gl
        gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        gl.blend_func, target.depth_mask = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA), False
        self._glass.draw(self._glazing, sight)
        gl.enable(moderngl.CULL_FACE)
        self._flowing["shift"] = _SLUG_RATE * self._time % 1.0
        draw_through(gl, self._flowing, _BEHIND, lambda: self._path.draw(self._flowing, sight))

    def release(self) -> None:
        for resource in (self._glass, self._path, self._glazing, self._flowing):
            resource.release()
