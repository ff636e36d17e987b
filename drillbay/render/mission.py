"""What only a mission draws: the engine's shaking, its X-ray, the flashes and the spotlight."""

from collections.abc import Callable, Sequence

import moderngl
import numpy as np

from drillbay.components.body import Body
from drillbay.components.engine import Engine
from drillbay.formats.engine import engine_cuts
from drillbay.render.binding import bound
from drillbay.render.camera import Sight
from drillbay.render.feedback import Feedback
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

    def bind(self, sim: Simulation, placement: Placement, objects: Objects) -> None:
        """Call it again when the world's version changes."""
        self._sim, self._shake = sim, _shaking(sim, placement)
        self._feedback = Feedback(sim, placement, objects)
        self._xray.bind(sim, placement, objects)

    def prepare(self, time: float, aiming: bool) -> None:
        """Between the placing of entities and that of their instances."""
        progress, self._time = self._sim.mission, time
        assert progress is not None
        self.opened = progress.sight != "normal"
        self._feedback.prepare(progress, time, aiming)
        if self._shake:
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


def _shaking(sim: Simulation, placement: Placement) -> Callable[[float], object] | None:
    mission, cast = sim.pack.mission, sim.cast
    if not (mission and mission.effects.engine):
        return None
    cuts = engine_cuts(cast.scene, mission)
    rows = np.array([cast.rows[cut.spec.id] for cut in cuts if not cut.stand], np.int64)
    control = cast.rows[mission.effects.engine.control]
    return bound(shake, rows, control, *sim.world.tables(Engine, Body), placement.places)
