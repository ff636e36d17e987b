"""What only playing an attempt again can show: torque, pressure, spill, and where people went."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from drillbay.components.grab import Grip
from drillbay.components.hinge import Hinge
from drillbay.components.joint import Joint
from drillbay.components.line import Line
from drillbay.components.plant import Plant
from drillbay.components.pose import Pose
from drillbay.components.vessel import Vessel
from drillbay.formats.effects import PressureFx
from drillbay.formats.floorplan import Spot
from drillbay.formats.mission import Mission
from drillbay.formats.scene import ObjectSpec, Text
from drillbay.kernels.hinge import resisting_torque
from drillbay.kernels.plant import PSI
from drillbay.kernels.rotation import rotate
from drillbay.kernels.vector import cross, dot, vec
from drillbay.records.report import words
from drillbay.records.wording import Names, fill
from drillbay.sim.fluid import fluid_report
from drillbay.sim.simulation import Simulation

EVERY = 8
"""Ticks from one reading to the next, as between an attempt's samples."""
_BAR_A_PSI = 0.06894757293168361


@dataclass(frozen=True)
class Trace:
    """Curves of one unit. The first is what was measured."""

    quantity: str
    """`torque`, `pressure` or `spill`."""
    title: Text
    unit: str
    labels: tuple[Text, ...]
    read: Callable[[], Sequence[float]]
    limit: float | None = None
    """What a step needs it to be under."""
    brief: bool = False
    """It is of interest only while its first curve changes."""
    values: "array[float]" = field(default_factory=lambda: array("d"))
    """All of the curves' for each reading in turn."""


class Footstep(NamedTuple):
    t: float
    spot: Spot


class Tracer:
    """Call `read` before the first tick of a replay and after each. It writes nothing."""

    def __init__(self, sim: Simulation, names: Names, simulated: bool) -> None:
        """Unless `simulated`, the replay has only poses, angles and the lines' pressures."""
        self._sim, self._names, self._simulated = sim, names, simulated
        self.times: list[float] = []
        self.walks: list[list[Footstep]] = [[] for _ in sim.inputs]
        """By seat: under the head, whenever that was known."""
        self.traces = [*self._torques(), *self._pressures(), *self._spills()]

    def read(self, last: bool) -> None:
        sim = self._sim
        if sim.ticks % EVERY and not last:
            return
        self.times.append(sim.time)
        for trace in self.traces:
            trace.values.extend(trace.read())
        for walk, given in zip(self.walks, sim.inputs, strict=True):
            if given.head_valid:
                x, _, z = given.head.frame[0]
                walk.append(Footstep(sim.time, (x, z)))

    def _torques(self) -> Iterator[Trace]:
        sim, name = self._sim, self._names.thing
        labels = (words.APPLIED, words.RESISTANCE) if self._simulated else (words.RESISTANCE,)
        for spec in sim.pack.scene.objects:
            if spec.hinge:
                title, read = fill(words.TORQUE, name(spec.id)), partial(self._hinge, spec)
                yield Trace("torque", title, "N m", labels, read, brief=True)
        joints = ((spec.id, spec.joint) for spec in sim.pack.scene.objects)
        motors = [id for id, joint in joints if joint and joint.motor and joint.kind == "hinge"]
        if motors and self._simulated:
            rows = [sim.cast.rows[id] for id in motors]

            def drives() -> list[float]:
                return list(sim.world.table(Joint)["drive"][rows] * sim.rate)

            yield Trace("torque", words.MOTORS, "N m", tuple(map(name, motors)), drives)

    def _hinge(self, spec: ObjectSpec) -> list[float]:
        """The hands' torque about its axis, and what resists at its angle."""
        assert spec.hinge is not None
        world, row = self._sim.world, self._sim.cast.rows[spec.id]
        hinge, (low, high) = world.view(row, Hinge), spec.hinge.limits
        resistance = resisting_torque(np.array(spec.hinge.torque), hinge.angle - low, high - low)
        if not self._simulated:
            return [resistance]
        grips, applied = world.table(Grip), 0.0
        for hand in (hand for player in self._sim.cast.players for hand in player.hands):
            if grips["held"].item(hand) == row:
                arm = rotate(world.view(row, Pose).frame[1], vec(grips["anchor"][hand]))
                applied += dot(cross(arm, vec(grips["force"][hand])), vec(hinge.axis))
        return [abs(applied), resistance]

    def _pressures(self) -> Iterator[Trace]:
        sim, world = self._sim, self._sim.world
        goals = [goal for step in sim.pack.steps for goal in step.goals if goal.line]

        def of_line(row: int) -> list[float]:
            return [world.table(Line)["pressure"].item(row)]

        def of_plant(row: int) -> list[float]:
            return [world.view(row, Plant).readings.item(PSI) * _BAR_A_PSI]

        for line in sim.pack.scene.lines:
            gauges = (s.id for s in sim.pack.scene.objects if s.gauge and s.gauge.line == line.id)
            title = fill(words.PRESSURE, self._names.thing(next(gauges, line.id)))
            limit = min((goal.below for goal in goals if goal.line == line.id), default=None)
            read = partial(of_line, sim.cast.rows[line.id])
            yield Trace("pressure", title, "bar", (words.IN_THE_LINE,), read, limit)
        if sim.pack.mission and _has_fuel(sim.pack.mission) and self._simulated:
            for row in world.rows(Plant).tolist():
                read = partial(of_plant, row)
                yield Trace("pressure", words.FUEL_PRESSURE, "bar", (words.IN_THE_LINE,), read)

    def _spills(self) -> Iterator[Trace]:
        sim, world = self._sim, self._sim.world
        if not self._simulated:
            return

        def of_leak() -> list[float]:
            books = fluid_report(world)
            terms = books["fluid"]
            return [books["reached_floor_ml"], terms["tray_ml"], terms["emitted_ml"]]

        def of_vessel(row: int) -> list[float]:
            vessel = world.view(row, Vessel)
            return [1000.0 * vessel.spilled, 1000.0 * vessel.contents]

        if sim.pack.scene.fluid:
            labels = words.ON_THE_FLOOR, words.IN_TRAYS, words.LEAKED
            yield Trace("spill", words.SPILL, "ml", labels, of_leak)
        for spec in sim.pack.scene.objects:
            if spec.vessel:
                title = fill(words.SPILL_OF, self._names.thing(spec.id))
                read = partial(of_vessel, sim.cast.rows[spec.id])
                yield Trace("spill", title, "g", (words.SPILLED, words.COLLECTED), read)


def _has_fuel(mission: Mission) -> bool:
    """The plant runs behind any 3D control, but only such a pack shows it or speaks of it."""
    console = mission.station.console if mission.station else None
    return console is not None or mission.effects.pressure != PressureFx()
