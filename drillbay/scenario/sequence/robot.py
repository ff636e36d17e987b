"""What the states act through: the clock, the motors, the sensors and the gates."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.components.body import Body
from drillbay.components.flight import Flight
from drillbay.components.joint import Joint
from drillbay.components.pose import Pose
from drillbay.components.sequence import PATH, Ledger, Sensors, Sequencer
from drillbay.components.vessel import Vessel
from drillbay.formats.sequence import STATES, SequenceSpec, State, Waypoint
from drillbay.kernels.path import KNOT_RATE
from drillbay.kernels.rotation import Frame, relative
from drillbay.kernels.vector import Vec, length
from drillbay.scenario.log import Log
from drillbay.scenario.sequence import moves
from drillbay.scenario.sequence.planner import Parts, Planner
from drillbay.scenario.sequence.reach import ALIGNED, REACHED
from drillbay.scenario.stage import Stage


class Robot:
    """It keeps no state of its own beyond one tick: all that it knows is in the world."""

    def __init__(self, stage: Stage, log: Log, spec: SequenceSpec, rate: int) -> None:
        self.world, self.log, self.spec, self.name = stage.world, log, spec, stage.name
        self.rate, rows = rate, stage.cast.rows
        x, y, z = map(float, stage.cast.scene.gravity)
        self.gravity: Vec = x, y, z
        self.body, self.pose = stage.view(spec.vessel, Body), stage.view(spec.vessel, Pose)
        self.vessel, self.flight = stage.view(spec.vessel, Vessel), stage.view(spec.vessel, Flight)
        self.parts = Parts(
            arm=tuple(rows[id] for id in spec.arm),
            fingers=(rows[spec.fingers[0]], rows[spec.fingers[1]]),
            vessel=rows[spec.vessel],
            lid=self.vessel.lid,
            patch=rows[spec.patch],
            rack=rows[spec.rack],
            retainers=tuple(rows[id] for id in spec.retainers),
        )
        self.authored = {rows[id]: spec for id, spec in stage.objects.items()}
        self.finger = self.world.view(self.parts.fingers[0], Joint)
        entity = self.world.create()
        self.memory = self.world.add(entity, Sequencer)
        self.sensors, self.ledger = self.world.add(entity, Sensors), self.world.add(entity, Ledger)
        self.failed: list[dict[str, Any]] = []
        """The gates that have failed in this tick."""

    @property
    def now(self) -> int:
        """The ticks done, with the one that is ending."""
        return self.world.tick + 1

    @property
    def state(self) -> State:
        return STATES[self.memory.state]

    @property
    def weight(self) -> float:
        return self.body.mass * length(self.gravity)

    def waited(self, seconds: float) -> bool:
        """Since the phase began."""
        return self.now - self.memory.entered >= round(seconds * self.rate)

    def path_passed(self, seconds: float) -> bool:
        return self.now - self.memory.path_began >= round(seconds * self.rate)

    def arrived(self) -> bool:
        return self.path_passed((len(self.world.pool(PATH)) - 1) / KNOT_RATE)

    def steady(self, condition: bool, seconds: float) -> bool:
        """Whether `condition` has held for so long. Ask once in each tick."""
        self.memory.steady = self.memory.steady + 1 if condition else 0
        return self.memory.steady >= round(seconds * self.rate)

    def squeeze(self, closed: bool) -> None:
        self.finger.target = self.finger.high if closed else self.finger.low

    def stop(self) -> None:
        self.world.pool(PATH).count[0] = 0
        for row in self.parts.arm:
            self.world.view(row, Joint).feed = 0.0

    def in_hand(self) -> Frame:
        return relative(self.world.view(self.parts.arm[-1], Pose).frame, self.pose.frame)

    def at_most(self, gate: str, measured: float, limit: float, unit: str, *rows: int) -> bool:
        return self._gate(gate, measured <= limit, measured, {"most": limit}, unit, rows)

    def at_least(self, gate: str, measured: float, limit: float, unit: str, *rows: int) -> bool:
        return self._gate(gate, measured >= limit, measured, {"least": limit}, unit, rows)

    def planner(self) -> Planner:
        return Planner(self.world, self.parts, self.gravity)

    def go(self, waypoints: Iterable[Waypoint], touched: Collection[int] = ()) -> None:
        knots = moves.through(self.pose.frame, waypoints)
        self.follow(knots, knots, touched)

    def follow(
        self, tool: NDArray[np.void], vessel: NDArray[np.void], touched: Collection[int] = ()
    ) -> None:
        """Plans a path, and starts along it if it passes its gates."""
        planner = self.planner()
        path = planner.solve(tool)
        planner.check(path, vessel, touched)
        found = dict(zip(planner.survey.dtype.names, planner.survey.tolist(), strict=True))
        self.at_most("path_error", found["miss"], REACHED, "m")
        self.at_most("path_angle", found["miss_angle"], ALIGNED, "rad")
        if found["margin"] < np.inf:
            row = found["margin_row"]
            unit = "m" if self.world.view(row, Joint).slides else "rad"
            self.at_least("joint_margin", found["margin"], 0.0, unit, row)
        self.at_most("joint_rate", found["rate"], 1.0, "share", found["rate_row"])
        self.at_most("joint_effort", found["effort"], 1.0, "share", found["effort_row"])
        nearest = found["gap_rows"].tolist() if found["gap_rows"].any() else ()
        self.at_least("clearance", found["gap"], self.spec.clearance, "m", *nearest)
        if not self.failed:
            self.world.pool(PATH).replace(path)
            self.memory.path_began = self.now
            self.memory.goal = (*tool["position"][-1], *tool["orientation"][-1])
            self.memory.grasp = (*planner.grasp[0], *planner.grasp[1])
            self.sensors.stray = self.sensors.depth = self.sensors.effort = 0.0

    def _gate(
        self,
        gate: str,
        passed: bool,
        measured: float,
        limit: dict[str, float],
        unit: str,
        rows: Iterable[int],
    ) -> bool:
        fields = {"state": self.state, "gate": gate, "passed": bool(passed)}
        fields |= {"measured": float(measured), **limit, "unit": unit}
        fields["objects"] = [self.name(row) for row in rows]
        self.log.write("gateChecked", **fields)
        if not passed:
            self.failed.append(fields)
        return bool(passed)
