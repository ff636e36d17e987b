"""Runs a sequence's states, and logs all that they do."""

from collections.abc import Callable
from functools import partial

import numpy as np

from drillbay.components.body import CONTACTS, Body
from drillbay.components.collider import Collider
from drillbay.components.joint import Joint
from drillbay.components.pose import Pose
from drillbay.components.sequence import PATH
from drillbay.ecs import World, bind
from drillbay.formats.sequence import STATES, SequenceSpec, State
from drillbay.kernels import sensors as sensing
from drillbay.kernels.ledger import BEFORE, close_books, open_books
from drillbay.kernels.path import command_arm
from drillbay.scenario.log import Log
from drillbay.scenario.sequence.reach import check_reach
from drillbay.scenario.sequence.robot import Robot
from drillbay.scenario.sequence.states import PHASES, TRANSITIONS
from drillbay.scenario.stage import Stage

Step = Callable[[], object]


class Director:
    """Its three systems run before the solver, straight after it, and before the step flow."""

    def __init__(self, stage: Stage, log: Log, spec: SequenceSpec, rate: int) -> None:
        """Raises `FileProblems` if the arm cannot reach a waypoint."""
        self.robot = robot = Robot(stage, log, spec, rate)
        self._before = np.zeros(0, BEFORE)
        check_reach(robot.planner(), spec, robot.pose.frame, robot.gravity)
        self._enter(STATES[0], "start")

    def command(self, world: World, dt: float) -> Step:
        robot, path = self.robot, world.pool(PATH)
        arm, began = np.array(robot.parts.arm, np.int64), robot.memory.record
        aim = partial(command_arm, arm, world.table(Joint), path.items, path.count)
        moving = world.rows(Body, Pose), *world.tables(Body, Pose, Joint)
        ledger, before = robot.ledger.record, self._scratch(world)
        note = bind(open_books, ledger, robot.parts.vessel, *moving, before, robot.gravity)

        def step() -> None:
            aim(world.tick - int(began["path_began"]), dt)
            note()

        return step

    def ledger(self, world: World, dt: float) -> Step:
        robot, contacts = self.robot, world.pool(CONTACTS)
        return bind(
            close_books,
            robot.ledger.record,
            robot.parts.vessel,
            robot.parts.fingers,
            world.rows(Body, Pose),
            *world.tables(Body, Pose, Joint),
            contacts.items,
            contacts.count,
            self._scratch(world),
            robot.gravity,
            dt,
        )

    def sequence(self, world: World, dt: float) -> Step:
        robot, parts, contacts = self.robot, self.robot.parts, world.pool(CONTACTS)
        roles = np.zeros(world.capacity, np.int64)
        for role, rows in (
            (sensing.RACK, [parts.rack, *parts.retainers]),
            (sensing.LID, [parts.lid]),
            (sensing.ARM, parts.arm),
            (sensing.FINGER, parts.fingers),
            (sensing.VESSEL, [parts.vessel]),
        ):
            roles[list(rows)] = role
        feel = bind(
            sensing.sense,
            *(view.record for view in (robot.sensors, robot.ledger, robot.flight)),
            parts.vessel,
            parts.fingers,
            np.array(parts.arm, np.int64),
            roles,
            *world.tables(Body, Pose, Joint, Collider),
            contacts.items,
            contacts.count,
            self._scratch(world),
            robot.gravity,
            dt,
        )

        def step() -> None:
            robot.log.now = robot.now / robot.rate
            if feel():
                self._tell_touches()
            while not robot.memory.ended and self._advance():
                pass

        return step

    def _scratch(self, world: World) -> np.ndarray:
        if len(self._before) != world.capacity:
            self._before = np.zeros(world.capacity, BEFORE)
        return self._before

    def _advance(self) -> bool:
        """Asks the present phase, and returns whether another has begun."""
        robot, memory, state = self.robot, self.robot.memory, self.robot.state
        robot.failed.clear()
        answer = PHASES[state][memory.phase](robot)
        following = TRANSITIONS.get((state, str(answer)))
        if robot.failed and following != "miss" and state != "miss":
            robot.stop()
            self._end("halted")
        elif following:
            self._enter(following, str(answer))
        elif isinstance(answer, str):
            self._end(answer)
        elif answer:
            memory.phase, memory.entered, memory.steady = memory.phase + 1, robot.now, 0
        return bool(answer)

    def _enter(self, state: State, on: str) -> None:
        robot, memory = self.robot, self.robot.memory
        memory.state, memory.phase, memory.steady = STATES.index(state), 0, 0
        memory.entered = robot.now
        robot.log.write("stateEntered", state=state, on=on)

    def _end(self, status: str) -> None:
        self.robot.memory.ended = True
        self.robot.log.write("sequenceEnded", status=status)

    def _tell_touches(self) -> None:
        robot, sensors = self.robot, self.robot.sensors
        for slot in np.flatnonzero(sensors.news).tolist():
            pair = {"object": robot.spec.vessel, "other": robot.name(int(sensors.touching[slot]))}
            if sensors.news[slot] == sensing.BEGAN:
                robot.log.write("contactBegan", **pair, speed=float(sensors.speed[slot]))
            else:
                robot.log.write("contactEnded", **pair, impulse=float(sensors.impulse[slot]))
