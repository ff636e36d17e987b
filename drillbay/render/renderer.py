"""Draws a simulation. One `prepare` serves both eyes."""

from collections.abc import Sequence

import moderngl

from drillbay.kernels.rotation import rotate
from drillbay.kernels.vector import FORWARD, Vec, along
from drillbay.render.ambience import Ambience
from drillbay.render.camera import view_projection
from drillbay.render.hands import Hands
from drillbay.render.highlights import Highlights
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.panels import PanelPass
from drillbay.render.placement import Placement, usable_frame
from drillbay.render.pointers import Pointers
from drillbay.render.programs import build_program, write_floats
from drillbay.render.shadows import Shadows
from drillbay.render.snap_guides import SnapGuides
from drillbay.render.target import Target
from drillbay.render.view import Eye, View
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Panel

_BACKGROUND = (0.012, 0.014, 0.018)
_ARM = 0.7
"""Metres along the gaze to where shadows must be finest."""


class Renderer:
    def __init__(self, gl: moderngl.Context, samples: int = 4) -> None:
        """`samples` of 0 or 1 turns MSAA off. More than the driver offers gets what it offers."""
        self.gl = gl
        self.draw_calls = 0
        """Of the last `draw`, shadows included. One call draws any number of models."""
        self._target = Target(gl, samples)
        self.samples = self._target.samples
        self._library = library = MeshLibrary(gl)
        self._lit = build_program(gl, "lit", "lit")
        self._ambience, self._shadows = Ambience(gl, self._lit), Shadows(gl)
        self._gloves, self._moving, self._fixed = (Layer(gl, library) for _ in range(3))
        self._overlay, self._panels = Overlay(gl, library), PanelPass(gl)
        self._objects = Objects(library, self._fixed, self._moving)
        self._hands = Hands(library, self._gloves, self._objects, self._overlay)
        self._sim: Simulation | None = None
        self._new_frame = self._menu_open = False

    def load(self, sim: Simulation) -> None:
        """Takes up a new attempt. It is quick for another attempt at the same scene."""
        scene = sim.cast.scene
        same_scene = self._sim is not None and self._sim.cast.scene is scene
        self._sim = sim
        self._objects.load(sim)
        self._bind(sim)
        self._objects.place(self._placement)
        self._objects.finish()
        if not same_scene:
            self._ambience.load(scene, self._objects.fixed_triangles())
        self._shadows.fit(scene.room)
        self._library.upload()

    def prepare(self, sim: Simulation, view: View, panels: Sequence[Panel] = ()) -> None:
        """Works out one frame, for all of its eyes. It makes no GL call."""
        if sim is not self._sim:
            raise ValueError("this simulation has not been given to Renderer.load")
        if sim.world.version != self._version:
            self._bind(sim)
        placement, time = self._placement, sim.time
        placement.update(view)
        self._shadows.stale |= self._objects.place(placement)
        viewer, gaze = _viewer(sim, view)
        self._shadows.follow(along(viewer, gaze, _ARM))
        self._overlay.clear()
        self._hands.add(view)
        self._highlights.add(view, time)
        self._menu_open = view.menu_open
        if not view.menu_open:
            self._snap_guides.add(viewer, time)
        self._pointers.add(view, time)
        self._objects.finish()
        self._panels.prepare(panels, (placement.positions, placement.orientations))
        self._new_frame = True

    def draw(self, eye: Eye, framebuffer: moderngl.Framebuffer) -> None:
        """Fills the framebuffer's viewport with sRGB-encoded bytes, bottom row first."""
        gl, lit, overlay, shadows = self.gl, self._lit, self._overlay, self._shadows
        self.draw_calls = calls = 0
        width, height = framebuffer.viewport[2:]
        if width < 1 or height < 1:
            return
        gl.depth_func, gl.cull_face = "<=", "back"
        if self._new_frame:
            self._new_frame = False
            self._library.upload()
            self._panels.upload()
            calls += shadows.draw(self._fixed, (self._gloves, self._moving), lit)

        matrix = view_projection(eye)
        for program in (lit, overlay.program):
            write_floats(program, "view_projection", matrix.T)
            program["eye"] = eye.position
        target = self._target.begin((width, height), _BACKGROUND)
        gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        shadows.use()
        self._ambience.use()
        calls += sum(layer.draw(lit) for layer in (self._gloves, self._moving, self._fixed))
        calls += overlay.draw_under_panels(target, lit)
        calls += self._panels.draw(matrix)
        if self._menu_open:
            gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
            shadows.use()
            self._ambience.use()
            calls += self._gloves.draw(lit)
        calls += overlay.draw_over_panels(target)
        self.draw_calls = calls + self._target.finish(framebuffer)

    def release(self) -> None:
        for layer in (self._gloves, self._moving, self._fixed):
            layer.release()
        self._panels.release()
        self._overlay.release()
        self._shadows.release()
        self._ambience.release()
        self._lit.release()
        self._library.release()
        self._target.release()

    def _bind(self, sim: Simulation) -> None:
        self._version = sim.world.version
        self._placement = placement = Placement(sim)
        self._objects.bind(sim)
        self._hands.bind(sim, placement)
        self._highlights = Highlights(sim, self._objects, self._overlay)
        self._snap_guides = SnapGuides(sim, placement, self._objects, self._overlay)
        self._pointers = Pointers(sim, self._overlay)


def _viewer(sim: Simulation, view: View) -> tuple[Vec, Vec]:
    """Where the trainee looks from, and which way."""
    if view.player.head_valid and (head := usable_frame(view.player.head)):
        return head[0], rotate(head[1], FORWARD)
    return sim.cast.scene.eyes, FORWARD
