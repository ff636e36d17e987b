"""What only a mission draws: the engine's shaking, its X-ray, the flashes and the spotlight."""

from collections.abc import Sequence

import moderngl
import numpy as np

from drillbay.components.body import Body
from drillbay.components.engine import Engine
from drillbay.formats.engine import engine_cuts
from drillbay.render.binding import bound
from drillbay.render.camera import Sight
from drillbay.render.feedback import Feedback, balls_of
from drillbay.render.flares import Flares
from drillbay.render.kernels.engine import shake
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.placement import Placement
from drillbay.render.xray import Xray
from drillbay.sim.simulation import Simulation


class MissionEffects:
    def __init__(self, gl: moderngl.Context, library: MeshLibrary) -> None:
        self._xray, self._flares = Xray(gl, library), Flares(gl)
        self.opened = False
        """The view is the X-ray or the cutaway."""

    @property
    def spot(self) -> Sequence[float]:
        return self._feedback.spot

    def load(self, sim: Simulation) -> None:
        mission, scene = sim.pack.mission, sim.cast.scene
        assert mission is not None
        self._sim, self._balls, self._engine = sim, balls_of(sim.pack), mission.effects.engine
        shaken = (cut.spec.id for cut in engine_cuts(scene, mission) if not cut.stand)
        self._shaken = np.array([sim.cast.rows[id] for id in shaken], np.int64)
        self._xray.load(scene, mission)

    def bind(self, sim: Simulation, placement: Placement, objects: Objects) -> None:
        """Call it again when the world's version changes."""
        if self._engine:
            tables = *sim.world.tables(Engine, Body), placement.places
            self._shake = bound(shake, self._shaken, sim.cast.rows[self._engine.control], *tables)
        self._feedback = Feedback(sim, placement, objects, self._balls)
        self._xray.bind(sim, placement, objects)

    def prepare(self, time: float, aiming: bool) -> None:
        """Between the placing of entities and that of their instances."""
        progress, self._time = self._sim.mission, time
        assert progress is not None
        self.opened = progress.sight != "normal"
        self._feedback.prepare(progress, time, aiming)
        if self._engine:
            self._shake(time)
        self._xray.prepare(progress.sight, time)

    def draw_under_panels(self, target: moderngl.Framebuffer, sight: Sight) -> None:
        self._xray.draw(target, sight)
        if not self._feedback.on_panel:
            self._flares.draw(self._feedback.flares, self._time, target, sight)

    def draw_over_panels(self, target: moderngl.Framebuffer, sight: Sight) -> None:
        if self._feedback.on_panel:
            self._flares.draw(self._feedback.flares, self._time, target, sight)

    def release(self) -> None:
        self._xray.release()
        self._flares.release()
