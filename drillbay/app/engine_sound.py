"""Has a mission's engine heard from where it stands, as fast as it turns."""

from typing import Protocol

from drillbay.components.engine import Engine
from drillbay.formats.bounds import union
from drillbay.formats.engine import drawn_box, engine_cuts
from drillbay.kernels.engine import revs
from drillbay.kernels.vector import Vec, mix
from drillbay.sim.simulation import Simulation


class _Output(Protocol):
    def run_engine(self, revs: float, position: Vec | None) -> None: ...


class EngineSound:
    def __init__(self) -> None:
        self._sim: Simulation | None = None
        self._control = 0
        self._position: Vec | None = None
        self._sounding = False

    def load(self, sim: Simulation) -> None:
        self._sim, mission = None, sim.pack.mission
        if mission and mission.effects.engine:
            self._sim, self._control = sim, sim.cast.rows[mission.effects.engine.control]
            cuts = engine_cuts(sim.cast.scene, mission)
            boxes = [drawn_box(cut.spec) for cut in cuts if not cut.stand]
            self._position = mix(*union(boxes), 0.5) if boxes else None

    def update(self, speaker: _Output, paused: bool) -> None:
        """Tells the speaker in each frame in which it sounds, and once more as it falls silent."""
        sim = None if paused else self._sim
        spool = sim.world.table(Engine)["spool"].item(self._control) if sim else 0.0
        if spool or self._sounding:
            self._sounding = spool > 0.0
            speaker.run_engine(revs(spool), self._position)
