"""One attempt's simulation: a pure function of the pack, the seed and the inputs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.components.hand import Hand
from drillbay.components.input import TICK_RATE, Input
from drillbay.ecs import PoolKind, Schedule, Stopwatch, System, World, WorldState
from drillbay.formats.mission import Difficulty
from drillbay.formats.pack import Pack
from drillbay.formats.team import Team
from drillbay.kernels.hand import sanitise
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.flow import Flow
from drillbay.scenario.inventory.inventory import Inventory
from drillbay.scenario.log import Log
from drillbay.scenario.mission.flow import MissionFlow
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.report import mission_report
from drillbay.scenario.procedure.flow import ProcedureFlow
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.scenario.procedure.report import procedure_report
from drillbay.scenario.progress import Progress
from drillbay.scenario.sequence.books import books
from drillbay.scenario.sequence.director import Director
from drillbay.scenario.sequence.report import sequence_report
from drillbay.scenario.stage import Stage
from drillbay.sim import open_world, readout
from drillbay.sim.build import build
from drillbay.sim.fluid import add_fluid, fluid_report
from drillbay.sim.mission import add_mission
from drillbay.sim.plugins import Plugins
from drillbay.sim.spawns import spawns_of
from drillbay.sim.stages import stages
from drillbay.sim.station import gauge_readings, plant_report
from drillbay.sim.vessels import watch_throws

DT = 1.0 / TICK_RATE
SOLVER = 4
"""Raise it with any change that gives a recorded attempt another state hash."""

_SEED = PoolKind("seed", np.dtype("<i8"))


class Simulation:
    def __init__(
        self,
        pack: Pack,
        seed: int = 0,
        difficulty: Difficulty = "guided",
        *,
        rate: int = TICK_RATE,
        team: Team = (),
        seat: int = 0,
    ) -> None:
        """`rate` is in ticks a second. Hands and attempts need the usual one; a bake goes finer."""
        self.pack, self.seed, self.difficulty, self.rate = pack, seed, difficulty, rate
        self._shared_pack = pack
        self.team, self.seat = team, seat
        """Whatever the seat, the ticks are the same. It says whose `input` and `buzz` are meant."""
        self.delay = 0.0
        """Seconds by which a guest's own input is late in it. It is for devices, and no state."""
        spawns = spawns_of(pack, team)
        if spawns[seat] != pack.scene.spawn:  # Displays and the autopilot start from there.
            self.pack = replace(pack, scene=replace(pack.scene, spawn=spawns[seat]))
        self.world = World()
        self.world.pool(_SEED).extend([seed])
        self.cast = build(self.world, pack.scene, spawns, seat)
        """The scene's entities by id, and their models."""
        if pack.scene.fluid:
            add_fluid(self.world, self.cast, pack.scene.fluid, seed)
        watch_throws(self.world, self.cast, pack)
        if pack.mission:
            add_mission(self.world, self.cast, pack.mission, seed)
        self.inputs = tuple(Input() for _ in spawns)
        """What the last tick really used: rounded, and with unusable poses made invalid."""
        first = Input() if pack.plugins else self.inputs[0]
        self.acts = (first, *self.inputs[1:])
        """Those inputs as the plugins' stage "input" left them. It has only the first player's."""
        self.input, self.acted = self.inputs[seat], self.acts[seat]
        stage, log = Stage(self.world, self.cast), Log(self.world, pack, difficulty, team)
        components = frozenset(k for each in pack.plugins for k in each.parts.components.values())
        self._insides = open_world.Insides(self.world, self.cast, log, first, seed, components)
        self.plugins = Plugins(pack.plugins, self._insides)
        self.equipment = (
            LiveEquipment(stage, log) if pack.procedure or pack.installation.units else None
        )
        self.inventory = (
            Inventory(stage, log, self.acts, self.equipment)
            if pack.procedure and self.equipment
            else None
        )
        self._insides.equipment = self.equipment
        self._flow = self._open_flow(stage, log)
        self._director = Director(stage, log, pack.sequence, rate) if pack.sequence else None
        self.plugins.set_up()
        judges: list[tuple[str, System]] = (
            [("equipment", self.equipment.system)] if self.equipment else []
        )
        judges.append(("scenario", self._flow.system))
        systems = stages(
            self.acts, pack, judges, self._director, self.inventory, self.plugins.systems
        )
        self._schedule = Schedule(self.world, systems, 1.0 / rate)
        self._sampler = readout.Sampler(self.world, self.cast, components)

    def _open_flow(self, stage: Stage, log: Log) -> Flow | MissionFlow | ProcedureFlow:
        guided = self.difficulty == "guided"
        if self.pack.procedure and self.equipment:
            return ProcedureFlow(stage, log, self.acts, guided, self.equipment)
        if self.pack.mission:
            return MissionFlow(stage, log, self.acts, self.plugins.met, self.equipment)
        return Flow(stage, log, self.acts, guided, self.plugins.met, self.equipment)

    @property
    def ticks(self) -> int:
        return self.world.tick

    @property
    def time(self) -> float:
        return self.world.tick / self.rate

    @property
    def events(self) -> Sequence[Event]:
        """All so far, oldest first. Ticks only append to it."""
        return self._flow.log.events

    @property
    def progress(self) -> Progress:
        return self._flow.log.progress

    @property
    def mission(self) -> MissionProgress | None:
        """`progress`, if the pack is a mission."""
        progress = self._flow.log.progress
        return progress if isinstance(progress, MissionProgress) else None

    @property
    def procedure(self) -> ProcedureProgress | None:
        """`progress`, if the pack is set in a facility."""
        progress = self._flow.log.progress
        return progress if isinstance(progress, ProcedureProgress) else None

    @property
    def finished(self) -> bool:
        return self._flow.log.progress.result.outcome != "incomplete"

    def bind(self) -> None:
        """Has the systems look up their arrays now, so that the next tick is an ordinary one."""
        self._schedule.bind()

    def tick(self, *given: Input) -> None:
        """It takes an input for each seat."""
        for each, used in zip(given, self.inputs, strict=True):
            sanitise(each.values, used.values, used.player_record, used.hand_records)
        if self.pack.plugins:
            self.acts[0].values[:] = self.inputs[0].values
        insides = self._insides
        insides.ticking = True
        try:
            self._schedule.tick()
            # A run stops here, and what its last act set going must not stay half way.
            if self.equipment and self.progress.started == self.time and self.finished:
                self.equipment.posing.show()
        finally:
            insides.ticking = False
        if insides.host:
            insides.host.deliver()

    def opened(self) -> open_world.World:
        """For a program that works on it between ticks."""
        return open_world.World(self._insides, {}, "between ticks")

    def buzz(self, side: int) -> float:
        """How hard one hand should vibrate now, from 0 to 1."""
        return float(self.world.table(Hand)["buzz"][self.cast.hands[side]])

    def state_hash(self) -> str:
        return self.world.save().digest()

    def snapshot(self) -> WorldState:
        return self.world.save()

    def restore(self, snapshot: WorldState) -> None:
        """Takes up a snapshot of this simulation, or of another one of the same pack."""
        self.world.restore(snapshot)
        self._flow.log.reload()
        if self._insides.host:
            self._insides.host.deliver()

    def twin(self) -> "Simulation":
        """Another like it, at its start."""
        pack, seed, difficulty = self._shared_pack, self.seed, self.difficulty
        return Simulation(pack, seed, difficulty, rate=self.rate, team=self.team, seat=self.seat)

    def profile(self) -> dict[str, list[int]]:
        """Starts timing: each system's list gains its nanoseconds at every tick."""
        return self._schedule.profile()

    def time_systems(self, stopwatch: Stopwatch | None) -> tuple[str, ...]:
        """In place of `profile`'s lists, which grow for ever. See `Schedule.time_systems`."""
        return self._schedule.time_systems(stopwatch)

    def summary(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        result = self.progress.result
        sequence = {"sequence": sequence_report(self.events)} if self._director else {}
        objects = readout.objects(self.world, self.cast, self.progress)
        if self.inventory:
            self.inventory.describe(objects)
        if self.pack.mission:
            for id, share in gauge_readings(self.world, self.cast, self.pack.mission).items():
                objects[id]["reading"] = share
        return {
            **sequence,
            **(mission_report(self.mission) | plant_report(self.world) if self.mission else {}),
            **(procedure_report(self.procedure) if self.procedure else {}),
            **({"equipment": readout.hotspots(self.progress.values)} if self.equipment else {}),
            **(fluid_report(self.world) if self.pack.scene.fluid else {}),
            **(
                {"instructor_marks": [mark._asdict() for mark in marks]}
                if (marks := self.progress.crew.marks)
                else {}
            ),
            **({"measures": measures} if (measures := self.plugins.measures()) else {}),
            "outcome": result.outcome,
            "score": result.score,
            "score_parts": dict(result.parts),
            "ticks": self.ticks,
            "state_hash": self.state_hash(),
            "events": [event.as_dict() for event in self.events],
            "objects": objects,
        }

    def ledger(self) -> dict[str, dict[str, Any]]:
        """Energy and momentum so far. It is empty unless the pack has a sequence."""
        return books(self._director.robot.ledger) if self._director else {}

    @property
    def sampled_ids(self) -> tuple[str, ...]:
        """The objects, buttons and lines that can change, in the order of `sample`'s rows."""
        return self._sampler.ids

    def sample(self) -> NDArray[np.float64]:
        """How the scene looks: for each of `sampled_ids`, a position, a quaternion and a value.

        The value is a hinge's angle, a line's pressure, 1 for a snapped part or a button that is
        on, and otherwise 0. Its meaning belongs to the attempt format, not to the solver.
        """
        return self._sampler.take()

    def present(self, tick: int, sample: NDArray[np.float64], events: list[Event]) -> None:
        """Shows a recorded moment without simulating it. `events` are the ones not yet presented.

        It is for drawing an attempt that another solver made. Do not tick afterwards.
        """
        self.world.tick = tick
        self._sampler.show(sample)
        self._flow.present(events)
        if self.inventory:
            self.inventory.present(events)
        if self.equipment:
            self.equipment.present(events)
