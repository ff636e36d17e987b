"""Draws a simulation. One `prepare` and one `draw` serve both eyes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import moderngl
import numpy as np

from drillbay.components.input import Input
from drillbay.formats.scene import Setting
from drillbay.kernels.vector import along
from drillbay.render.ambience import Ambience
from drillbay.render.beds import Beds
from drillbay.render.camera import MOST_EYES, Lenses, Sight
from drillbay.render.canvas import Canvas
from drillbay.render.coats import Coats
from drillbay.render.fittings import Fittings
from drillbay.render.guidance import Guidance
from drillbay.render.hands import Hands
from drillbay.render.layer import Layer, compile_culling
from drillbay.render.liquid import Liquid
from drillbay.render.meshes import MeshLibrary
from drillbay.render.mission import MissionEffects
from drillbay.render.moonscape import Moonscape
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.panels import PanelPass
from drillbay.render.placement import Placement
from drillbay.render.pointers import Pointers
from drillbay.render.premises import Premises
from drillbay.render.presence import is_guided
from drillbay.render.rigs import Rigs
from drillbay.render.shadows import Shadows
from drillbay.render.snap_guides import SnapGuides
from drillbay.render.target import Target
from drillbay.render.teammates import Teammates
from drillbay.render.view import Eye, View
from drillbay.render.vignette import Vignette
from drillbay.render.waymarks import Waymarks
from drillbay.sim.displacement import displaced
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Panel

_SURROUNDINGS: dict[Setting, type[Ambience | Moonscape | Premises]] = {
    "workshop": Ambience,
    "moon": Moonscape,
    "facility": Premises,
}
_NOISE_SIZE, _NOISE_UNIT = 32, 3
_ARM = 0.7
"""Metres along the gaze to where shadows must be finest."""


class Renderer:
    def __init__(self, gl: moderngl.Context, samples: int = 4) -> None:
        """`samples` of 0 or 1 turns MSAA off. More than the driver offers gets what it offers."""
        self.gl = gl
        self.draw_calls = 0
        """Of the last `draw`, shadows included. One call draws any number of models."""
        self.instances_drawn = 0
        """Copies of meshes that the last `draw` found in view, counted once for both eyes."""
        self.culls = True
        """False draws what is out of view too."""
        self._target, self._lenses = Target(gl, samples), Lenses(gl)
        self.samples = self._target.samples
        self._library = library = MeshLibrary(gl)
        noise = np.random.default_rng(0).bytes(4 * _NOISE_SIZE**3)
        self._noise = gl.texture3d((_NOISE_SIZE,) * 3, 4, noise)
        self._shadows, self._beds = Shadows(gl), Beds(gl)
        self._settings: dict[tuple[Setting, bool], Ambience | Moonscape | Premises] = {}
        self._liquids: dict[Setting, Liquid] = {}
        self._liquid: Liquid | None = None
        self._gloves, self._people, self._moving, self._fixed, self._fitted = (
            Layer(gl, library) for _ in range(5)
        )
        self._belt = Layer(gl, library, walled=False)
        self._fittings = Fittings(library, self._fitted)
        self._overlay, self._panels = Overlay(gl, library), PanelPass(gl)
        self._objects = Objects(library, self._fixed, self._moving)
        self._hands = Hands(library, self._gloves, self._overlay)
        self._teammates = Teammates(library, self._people, self._overlay, self._hands)
        self._canvas = Canvas(library, self._overlay)
        self._coats = Coats(gl, library)
        self._vignette = Vignette(gl)
        self._rigs: Rigs | None = None
        self._effects: MissionEffects | None = None
        self._sim: Simulation | None = None
        self._new_frame = self._menu_open = False

    def load(self, sim: Simulation) -> None:
        """Takes up a new attempt, with every kernel that its frames need compiled.

        It is quick for another attempt at the same scene.
        """
        scene = sim.cast.scene
        same_scene = self._sim is not None and self._sim.cast.scene is scene
        self._sim = sim
        kind = scene.setting, sim.pack.has_models
        if kind not in self._settings:
            self._settings[kind] = _SURROUNDINGS[scene.setting](self.gl, self._shadows, kind[1])
        self._around = around = self._settings[kind]
        if scene.fluid and scene.setting not in self._liquids:
            self._liquids[scene.setting] = Liquid(self.gl, self._target, scene.setting)
        self._liquid = self._liquids[scene.setting] if scene.fluid else None
        if self._liquid:
            self._liquid.load(scene)
        if sim.mission:
            self._effects = self._effects or MissionEffects(self.gl, self._library)
            self._effects.load(sim)
        elif self._effects:
            self._effects.release()
            self._effects = None
        self._objects.load(sim, around.replaced)
        self._fittings.load(sim)
        if not same_scene:
            self._load_models(sim)
        self._bind(sim)
        self.prepare(sim, View(Input()))
        compile_culling()
        self._library.upload()
        if not same_scene:
            around.load(scene, self._objects)
        self._shadows.stale = True

    def prepare(self, sim: Simulation, view: View, panels: Sequence[Panel] = ()) -> None:
        """Works out one frame, for all of its eyes. It makes no GL call."""
        if sim is not self._sim:
            raise ValueError("this simulation has not been given to Renderer.load")
        if sim.world.version != self._version:
            self._bind(sim)
        if sim.pack.plugins and not view.menu_open:
            view = replace(view, player=displaced(view.player, sim))
        placement, time = self._placement, sim.time
        viewer, gaze = placement.update(view)
        guided = is_guided(sim)
        if self._effects:
            self._effects.prepare(time, aiming=guided and not view.menu_open)
        self._shadows.stale |= self._objects.place()
        self._fittings.prepare()
        if len(placement.belted):
            self._objects.copy_belted(self._belt, viewer)
        self._beds.update()
        if self._rigs:
            self._rigs.prepare(sim, view.blend)
        if self._liquid:
            self._liquid.prepare(view.blend)
        self._shadows.follow(along(viewer, gaze, _ARM))
        self._overlay.clear()
        self._hands.add(view)
        self._teammates.add(view, viewer)
        time = 0.0 if view.still else time
        self._objects.highlight(self._overlay, view, viewer, time, guided)
        self._menu_open = view.menu_open
        if not view.menu_open:
            self._snap_guides.add(viewer, time, guided)
            if self._guidance and guided:
                self._guidance.add(view, viewer)
            if self._waymarks and guided:
                self._waymarks.add(viewer, gaze, time)
        self._pointers.add(view, time)
        for drawing in sim.plugins.drawings:
            drawing(self._canvas)
        self._vignette.prepare(view)
        self._panels.prepare(panels, placement.places, self._objects.visuals)
        self._new_frame = True

    def draw(self, eyes: Sequence[Eye], framebuffer: moderngl.Framebuffer) -> None:
        """Draws one eye or two in one pass, each into its own colour attachment of `framebuffer`.

        It fills the viewport with sRGB-encoded bytes, bottom row first.
        """
        if not 1 <= len(eyes) <= MOST_EYES:
            raise ValueError(f"a frame is drawn for one eye or two, not {len(eyes)}")
        around, overlay, lit = self._around, self._overlay, self._around.lit
        self.draw_calls = self.instances_drawn = 0
        size = framebuffer.viewport[2:]
        if min(size) < 1:
            return
        self.gl.depth_func, self.gl.cull_face = "<=", "back"
        shadow_calls = self._begin_frame() if self._new_frame else 0

        sight = self._lenses.aim(eyes, size)
        if not self.culls:
            sight = Sight.boundless(len(eyes))
        elif isinstance(around, Premises):
            sight = around.narrowed(sight, eyes, self._lenses.pixel)
        target = self._target.begin(size, len(eyes), around.background)
        self._begin_lit()
        self._draw_solids(sight)
        self._beds.layer.draw(around.soil, sight)
        around.draw(sight)
        overlay.draw_under_panels(target, self._draw_lit, self._fitted, sight)
        if self._library.coated:
            panes = self._fixed, self._moving
            self._coats.draw_glass(panes, around.coated, sight, eyes[0].position)
        if self._liquid:
            self._liquid.draw(self._lenses, sight, target)
        if self._effects:
            self._effects.draw_under_panels(target, sight)
        self._panels.draw(eyes, sight)
        if self._effects:
            self._effects.draw_over_panels(target, sight)
        if self._menu_open:
            self._begin_lit()
            self._gloves.draw(lit, sight)
        if self._panels.hides_guides:
            overlay.draw_guides(target, sight)
            self._panels.draw(eyes, sight, over_guides=True)
            overlay.draw_pointers(target, sight)
        else:
            overlay.draw_pointers(target, sight)
            overlay.draw_guides(target, sight)
        self._vignette.draw(eyes, size, sight)
        self._target.finish(framebuffer, sight)
        self.draw_calls, self.instances_drawn = shadow_calls + sight.calls, sight.instances

    def release(self) -> None:
        solids = self._gloves, self._people, self._moving, self._fixed
        for layer in (*solids, self._fitted, self._belt):
            layer.release()
        if self._rigs:
            self._rigs.release()
        if self._effects:
            self._effects.release()
        self._coats.release()
        self._vignette.release()
        self._panels.release()
        self._overlay.release()
        self._shadows.release()
        for around in self._settings.values():
            around.release()
        for liquid in self._liquids.values():
            liquid.release()
        self._beds.release()
        self._noise.release()
        self._library.release()
        self._target.release()
        self._lenses.release()

    def _begin_frame(self) -> int:
        """Uploads what was prepared, and draws its shadows. Returns the draw calls made."""
        self._new_frame = False
        self._library.upload()
        self._panels.upload()
        self._beds.library.upload()
        readers = self._around.programs
        if self._effects and isinstance(self._around, Ambience):
            self._around.follow(self._effects.spot, self._effects.opened)
        if self._liquid:
            self._liquid.upload()
            readers = (*readers, *self._liquid.programs)
        if self._rigs:
            self._rigs.deform()
        cast, others = self._coats.cast, (layer.draw for layer in self._around.casters)
        players = self._gloves.draw, self._people.draw
        moving = *players, partial(cast, self._moving), self._beds.layer.draw
        return self._shadows.draw((partial(cast, self._fixed), *others), moving, readers)

    def _load_models(self, sim: Simulation) -> None:
        self._coats.upload()
        if self._rigs:
            self._rigs.release()
        played = self._objects.played(sim)
        self._rigs = Rigs(self.gl, self._library, played) if played else None

    def _draw_solids(self, sight: Sight) -> None:
        layers = [self._gloves, self._people, self._moving, self._fixed]
        if self._belt.count:
            # The belt reaches further than the body. Where it is inside what stands still, this
            # pushes the depth back to it, so that it is then drawn as usual, and under the hands.
            self._draw_lit(layers.pop(), sight)
            self.gl.depth_func = ">"
            self._draw_lit(self._belt, sight)
            self.gl.depth_func = "<="
        for layer in layers:
            self._draw_lit(layer, sight)

    def _draw_lit(self, layer: Layer, sight: Sight) -> None:
        layer.draw(self._around.lit, sight, self._library.plain)
        if self._library.coated:
            self._coats.draw(layer, self._around.coated, sight)

    def _begin_lit(self) -> None:
        self.gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._noise.use(_NOISE_UNIT)
        self._shadows.use()
        self._around.use()

    def _bind(self, sim: Simulation) -> None:
        self._version = sim.world.version
        self._placement = placement = Placement(sim)
        self._objects.bind(sim, placement)
        self._belt.clear()
        self._fittings.bind(placement, self._objects)
        self._beds.bind(sim)
        if self._effects:
            self._effects.bind(sim, placement, self._objects)
        if self._liquid:
            self._liquid.bind(sim, placement)
        self._hands.bind(sim, placement, self._objects)
        self._teammates.bind(sim, placement, self._objects)
        self._snap_guides = SnapGuides(sim, placement, self._objects, self._overlay)
        guides = sim, placement, self._objects, self._overlay, self._library
        self._guidance = Guidance(*guides) if sim.mission else None
        self._waymarks = Waymarks(*guides) if sim.procedure else None
        self._pointers = Pointers(sim, placement, self._overlay)
