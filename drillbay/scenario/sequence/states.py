"""The eleven states, each as the phases that it runs through, and the ways between them.

A phase is asked at the end of every tick. It answers False to wait, True to go on to the next
phase at once, or the name of the event by which its state is left.
"""

from collections.abc import Callable
from typing import TypeAlias

from drillbay.components.collider import Collider
from drillbay.formats.sequence import State
from drillbay.kernels.rotation import to_world
from drillbay.kernels.vector import length, vec
from drillbay.scenario.sequence import gates, moves
from drillbay.scenario.sequence.robot import Robot

Phase: TypeAlias = Callable[[Robot], bool | str]

TRANSITIONS: dict[tuple[State, str], State] = {
    ("approach", "tool_ready"): "collect",
    ("collect", "sample_loaded"): "seal",
    ("seal", "vial_sealed"): "withdraw",
    ("withdraw", "launch_ready"): "release",
    ("release", "grasp_removed"): "free_flight",
    ("free_flight", "valid_contact"): "capture",
    ("free_flight", "catch_window_ended_without_valid_contact"): "miss",
    ("capture", "grasp_stable"): "settle",
    ("capture", "capture_failed"): "miss",
    ("settle", "storage_ready"): "store",
    ("store", "retention_verified"): "complete",
}

# Seconds.
_GRIP, _PAUSE, _STABLE = 0.25, 0.1, 0.05
_TO_CAPTURE, _TO_SETTLE, _TO_REST = 0.5, 3.0, 10.0


def _then(*acts: Callable[[Robot], object], leave: str = "") -> Phase:
    def phase(robot: Robot) -> bool | str:
        for act in acts:
            act(robot)
        return leave or True

    return phase


def _wait(seconds: float) -> Phase:
    return lambda robot: robot.waited(seconds)


_ARRIVE: tuple[Phase, ...] = (Robot.arrived, _wait(_PAUSE))


def _grip(robot: Robot) -> None:
    robot.vessel.sealable = False
    robot.squeeze(True)


def _note_grasp(robot: Robot) -> None:
    robot.log.write("graspMade", object=robot.spec.vessel, force=float(robot.sensors.pads.min()))


def _go_to_lid(robot: Robot) -> None:
    robot.vessel.sealable = True
    robot.go(robot.spec.seal, (robot.parts.lid,))


def _press_lid(robot: Robot) -> bool:
    if not robot.vessel.sealed:
        body, memory = robot.body, robot.memory
        memory.open_mass, memory.open_moment = body.mass, gates.polar_moment(body, vec(body.centre))
        memory.sealed_contents = robot.vessel.contents
    return robot.arrived()


def _start_throw(robot: Robot) -> None:
    spec, memory = robot.spec, robot.memory
    toss = moves.toss(robot.pose.frame, spec.throw, spec.catch, robot.gravity)
    robot.follow(toss.tool, toss.vessel)
    finger = robot.finger
    memory.release, memory.touch = toss.release, toss.touch
    memory.close = toss.touch - (finger.value - finger.low) / finger.rate + spec.catch.delay


def _let_go(robot: Robot) -> None:
    body, (_, orientation) = robot.body, robot.pose.frame
    robot.squeeze(False)
    robot.log.write(
        "graspRemoved",
        object=robot.spec.vessel,
        centre=list(map(float, to_world(robot.pose.frame, vec(body.centre)))),
        orientation=list(orientation),
        velocity=body.velocity.tolist(),
        spin=body.spin.tolist(),
        gripVelocity=list(map(float, gates.grip_velocity(robot))),
        mass=body.mass,
        sampleMass=robot.vessel.contents,
    )


def _come_free(robot: Robot) -> bool:
    return robot.flight.flying or robot.waited(_PAUSE)


def _note_freedom(robot: Robot) -> None:
    robot.at_most("finger_force", robot.sensors.pads.max(), 0.0, "N", *robot.parts.fingers)
    robot.memory.before_catch, robot.sensors.drift = robot.ledger.by_fingers[:3], 0.0
    if (friction := robot.spec.catch.friction) is not None:
        for row in robot.parts.fingers:
            robot.world.view(row, Collider).friction = friction


def _time_fingers(robot: Robot) -> None:
    if robot.path_passed(robot.memory.close):
        robot.squeeze(True)


def _window_has_ended(robot: Robot) -> bool:
    return robot.path_passed(robot.memory.touch + robot.spec.catch.window)


def _fly(robot: Robot) -> bool | str:
    _time_fingers(robot)
    flight, sensors = robot.flight, robot.sensors
    if flight.flying and not _window_has_ended(robot):
        return False
    robot.log.write(
        "flightMeasured",
        object=robot.spec.vessel,
        apexRise=flight.apex_rise,
        range=flight.range if flight.returned else None,
        seconds=flight.return_time if flight.returned else None,
    )
    gates.flight_was_free(robot)
    if not gates.touch_is_valid(robot):
        robot.failed.clear()  # The state is left by its own event, once the window has ended.
        return True
    gates.throw_was_true(robot)
    robot.memory.touch_speed = sensors.speed[sensors.touching >= 0].max()
    return "valid_contact"


def _give_up(robot: Robot) -> bool | str:
    _time_fingers(robot)
    return _window_has_ended(robot) and "catch_window_ended_without_valid_contact"


def _capture(robot: Robot) -> bool | str:
    sensors = robot.sensors
    holding = sensors.pads.min() > 0.0 and sensors.slip < gates.STILL
    if not (robot.steady(holding, _STABLE) or robot.waited(_TO_CAPTURE)):
        return False
    gates.grasp_is_firm(robot)
    robot.at_most("catch_slip", sensors.slip, gates.STILL, "m/s")
    gates.catch_was_gentle(robot)
    gates.nothing_jumped(robot)
    if robot.failed:
        return "capture_failed"
    _note_grasp(robot)
    return "grasp_stable"


def _rests(robot: Robot, seconds: float, limit: float) -> bool:
    still = robot.arrived() and length(vec(robot.body.velocity)) < gates.STILL
    return robot.steady(still, seconds) or robot.waited(limit)


def _check_rest(robot: Robot) -> None:
    robot.at_most("residual_speed", length(vec(robot.body.velocity)), gates.STILL, "m/s")


def _go_to_rack(robot: Robot) -> None:
    robot.go(robot.spec.store, (robot.parts.rack, *robot.parts.retainers))


def _leave_in_rack(robot: Robot) -> None:
    if not robot.failed:
        robot.memory.stored = robot.pose.position
        robot.squeeze(False)
        robot.log.write("graspOpened", object=robot.spec.vessel)


def _retreat(robot: Robot) -> None:
    tool = moves.through(robot.pose.frame, robot.spec.retreat)
    vessel = tool.copy()
    vessel[:] = tool[0]
    robot.follow(tool, vessel, (robot.parts.rack, *robot.parts.retainers))


def _come_to_rest(robot: Robot) -> bool:
    _time_fingers(robot)
    return _rests(robot, _GRIP, _TO_REST)


PHASES: dict[State, tuple[Phase, ...]] = {
    "approach": (
        _then(gates.model_is_admitted, _grip),
        lambda robot: robot.path_passed(_GRIP),  # From the very start, whatever the tick.
        _then(gates.grasp_is_firm),
        _then(_note_grasp, lambda robot: robot.go(robot.spec.approach)),
        *_ARRIVE,
        _then(gates.vessel_has_arrived, leave="tool_ready"),
    ),
    "collect": (
        _then(lambda robot: robot.go(robot.spec.collect)),
        *_ARRIVE,
        _then(gates.vessel_has_arrived, gates.sample_balances, leave="sample_loaded"),
    ),
    "seal": (
        _then(gates.lid_is_apart, _go_to_lid),
        _press_lid,
        _wait(_PAUSE),
        _then(gates.move_was_clean, gates.seal_is_confirmed, leave="vial_sealed"),
    ),
    "withdraw": (
        _then(lambda robot: robot.go(robot.spec.withdraw)),
        *_ARRIVE,
        _then(gates.vessel_has_arrived, gates.grasp_has_held, leave="launch_ready"),
    ),
    "release": (
        _then(_start_throw),
        lambda robot: robot.path_passed(robot.memory.release),
        _then(gates.grasp_has_held, gates.velocity_is_inherited, _let_go),
        _come_free,
        _then(_note_freedom, leave="grasp_removed"),
    ),
    "free_flight": (_fly, _give_up),
    "capture": (_capture,),
    "settle": (
        lambda robot: _rests(robot, _PAUSE, _TO_SETTLE),
        _then(_check_rest, gates.grasp_is_firm, gates.contents_are_kept, gates.move_was_clean),
        _then(gates.books_balance, leave="storage_ready"),
    ),
    "store": (
        _then(_go_to_rack),
        *_ARRIVE,
        _then(gates.vessel_has_arrived, gates.vessel_is_retained, _leave_in_rack),
        _wait(_GRIP),
        _then(_retreat),
        *_ARRIVE,
        _then(gates.move_was_clean, gates.vessel_is_retained, gates.vessel_has_stayed),
        _then(leave="retention_verified"),
    ),
    "miss": (_come_to_rest, _then(gates.nothing_jumped, leave="recovery_required")),
    "complete": (_then(gates.nothing_jumped, gates.books_balance, leave="complete"),),
}
