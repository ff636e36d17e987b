"""The measurements that a state must pass. Their limits are assumed, unless the pack gives them."""

import math

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.joint import Joint
from drillbay.components.pose import Pose
from drillbay.components.regolith import dug_depths, removed_mass
from drillbay.kernels.body import centre_of_mass
from drillbay.kernels.jit import NONE
from drillbay.kernels.mover import velocity_at
from drillbay.kernels.rotation import frame_of, relative, to_world
from drillbay.kernels.vector import Vec, distance, dot, length, sub, vec
from drillbay.scenario.sequence.books import books
from drillbay.scenario.sequence.robot import Robot

STILL = 0.002
"""m/s under which the vessel counts as not slipping, or at rest."""
HOLD = 2.0
"""Times the vessel's weight that friction must be able to bear."""
_ROUNDING = 1e-9
_ON_TARGET = 0.002  # m
_CREEP = 0.001  # m that the vessel may shift in the hand, or in the rack
_OVERLAP = 0.001  # m: what the solver lets a fast body sink
_JUMP = 5e-4  # m: the solver takes back the speed with which it eases an overlap apart
_INHERITED = 0.001  # m/s
_ENERGY_SHARE = 0.02  # of what the motors supplied and the contacts took


def model_is_admitted(robot: Robot) -> None:
    """The solver's joints form a tree, and put every link where the pack has it."""
    world, links = robot.world, (*robot.parts.arm, *robot.parts.fingers)
    loops = 0
    for row in links:
        seen = set()
        while row != NONE and row not in seen and (joint := world.view(row, Joint)).present:
            seen.add(row)
            row = joint.parent
        loops += row in seen
    robot.at_most("closed_loops", loops, 0, "count")
    hand = robot.parts.arm[-1]
    error = distance(world.view(hand, Pose).frame[0], robot.authored[hand].position)
    robot.at_most("model_error", error, _CREEP, "m", hand)


def grasp_is_firm(robot: Robot) -> None:
    robot.at_least("finger_force", robot.sensors.pads.min(), _ROUNDING, "N", *robot.parts.fingers)
    robot.at_least("grip_friction", robot.sensors.grip, HOLD * robot.weight, "N")


def grasp_has_held(robot: Robot) -> None:
    grasp_is_firm(robot)
    robot.at_most("grasp_creep", distance(robot.in_hand()[0], vec(robot.memory.grasp)), _CREEP, "m")


def move_was_clean(robot: Robot) -> None:
    """Of the simulated move, where every tick's contacts count, and not of its plan."""
    sensors = robot.sensors
    robot.at_most("stray_contact", sensors.stray, 0.0, "N")
    robot.at_most("penetration", sensors.depth, _OVERLAP, "m")
    robot.at_most("motor_effort", sensors.effort, 1.0 - _ROUNDING, "share")


def vessel_has_arrived(robot: Robot) -> None:
    move_was_clean(robot)
    error = distance(robot.pose.frame[0], vec(robot.memory.goal))
    robot.at_most("arrival_error", error, _ON_TARGET, "m", robot.parts.vessel)


def sample_balances(robot: Robot) -> None:
    patch, vessel = robot.parts.patch, robot.vessel
    robot.at_least("cut_depth", dug_depths(robot.world, patch).max(), _ROUNDING, "m", patch)
    gain = robot.body.mass - vessel.empty_mass
    robot.at_least("sample_mass", gain, robot.spec.sample_mass, "kg", robot.parts.vessel)
    imbalance = removed_mass(robot.world, patch) - gain - vessel.spilled
    robot.at_most("mass_balance", abs(imbalance), _ROUNDING, "kg")


def lid_is_apart(robot: Robot) -> None:
    vessel = robot.vessel
    apart = 0.0 if vessel.sealed else vessel.seal_distance
    robot.at_least("lid_apart", apart, vessel.most_distance, "m", robot.parts.lid)


def polar_moment(body: Body, centre: Vec) -> float:
    """The trace of its inertia about a point from which its centre of mass is at `centre`."""
    return math.fsum(body.inertia.diagonal().tolist()) + 2.0 * body.mass * dot(centre, centre)


def seal_is_confirmed(robot: Robot) -> None:
    vessel, body, memory = robot.vessel, robot.body, robot.memory
    lid = robot.world.view(robot.parts.lid, Body)
    robot.at_most("seal_distance", vessel.seal_distance, vessel.most_distance, "m", lid.row)
    robot.at_most("seal_angle", vessel.seal_angle, vessel.most_angle, "rad", lid.row)
    robot.at_least("seal_force", vessel.seal_force, vessel.least_force, "N", lid.row)
    if not robot.at_least("sealed", vessel.sealed, 1, "count", lid.row):
        return
    robot.at_least("sealed_sample", vessel.contents, robot.spec.sample_mass, "kg")
    robot.at_most("mass_update", abs(body.mass - memory.open_mass - lid.mass), _ROUNDING, "kg")
    added = polar_moment(lid, to_world(frame_of(vessel.record), vec(lid.centre)))
    error = polar_moment(body, vec(body.centre)) - memory.open_moment - added
    robot.at_most("inertia_update", abs(error) / added, 1e-6, "share")


def grip_velocity(robot: Robot) -> Vec:
    """`v_grip + omega_grip x r`: that of the hand's own point at the vessel's centre of mass."""
    row = robot.parts.arm[-1]
    hand, pose = robot.world.view(row, Body), robot.world.view(row, Pose).record
    centre = to_world(robot.pose.frame, vec(robot.body.centre))
    return velocity_at(hand, sub(centre, centre_of_mass(hand, pose)))


def velocity_is_inherited(robot: Robot) -> None:
    error = distance(vec(robot.body.velocity), grip_velocity(robot))
    robot.at_most("inherited_velocity", error, _INHERITED, "m/s")


def flight_was_free(robot: Robot) -> None:
    robot.at_most("parabola_error", robot.sensors.drift, _ROUNDING, "m")


def throw_was_true(robot: Robot) -> None:
    flight, throw = robot.flight, robot.spec.throw
    robot.at_most("apex_error", abs(flight.apex_rise - throw.apex), throw.tolerance, "m")
    robot.at_most("range_error", abs(flight.range - throw.range), throw.tolerance, "m")


def touch_is_valid(robot: Robot) -> bool:
    """A finger, and nothing else, has met the vessel on its way down past the release."""
    sensors = robot.sensors
    checks = [
        robot.at_least("touch_force", sensors.pads.max(), _ROUNDING, "N"),
        robot.at_most("touch_elsewhere", sensors.pressed, 0.0, "N"),
        robot.at_least("touch_drop", robot.flight.drop, _ROUNDING, "m"),
    ]
    return all(checks)


def catch_was_gentle(robot: Robot) -> None:
    catch, memory = robot.spec.catch, robot.memory
    robot.at_most("catch_speed", memory.touch_speed, catch.max_speed, "m/s")
    impulse = distance(vec(robot.ledger.by_fingers), vec(memory.before_catch))
    robot.at_most("catch_impulse", impulse, catch.max_impulse, "N s")
    move_was_clean(robot)


def nothing_jumped(robot: Robot) -> None:
    robot.at_most("pose_jump", robot.sensors.jump, _JUMP, "m", robot.parts.vessel)


def contents_are_kept(robot: Robot) -> None:
    lost = abs(robot.vessel.contents - robot.memory.sealed_contents)
    robot.at_most("contents_lost", lost, 0.0, "kg")
    seen = relative(robot.pose.frame, robot.world.view(robot.parts.lid, Pose).frame)
    error = distance(seen[0], vec(robot.vessel.position))
    robot.at_most("lid_offset", error, _ROUNDING, "m", robot.parts.lid)


def books_balance(robot: Robot) -> None:
    report = books(robot.ledger)
    energy, momentum = report["energy_j"], report["linear_momentum_n_s"]
    limit = _ENERGY_SHARE * (energy["motors_supplied"] + abs(energy["contacts"]))
    robot.at_most("energy_residual", abs(energy["residual"]), limit, "J")
    robot.at_most("momentum_residual", length(momentum["residual"]), 1e-6, "N s")


def vessel_is_in_the_rack(robot: Robot) -> None:
    """And the rack is on what carries the arm."""
    world, parts, planner = robot.world, robot.parts, robot.planner()
    robot.at_most("rack_gap", planner.gap(parts.vessel, parts.rack), _ON_TARGET, "m", parts.rack)
    vessel, rack = (world.view(row, Collider) for row in (parts.vessel, parts.rack))
    inside = np.minimum(vessel.high, rack.high) - np.maximum(vessel.low, rack.low)
    robot.at_least("insertion", inside.min(), _ON_TARGET, "m", parts.rack)
    mount = world.view(parts.arm[0], Joint).parent
    if mount not in (NONE, parts.rack):
        gap = planner.gap(parts.rack, mount)
        robot.at_most("rack_mounted", gap, _ON_TARGET, "m", parts.rack, mount)


def vessel_is_retained(robot: Robot) -> None:
    parts = robot.parts
    vessel_is_in_the_rack(robot)
    robot.at_least("retention", robot.sensors.retention, HOLD * robot.weight, "N", *parts.retainers)
    moved = distance(
        robot.world.view(parts.rack, Pose).frame[0], robot.authored[parts.rack].position
    )
    robot.at_most("rack_moved", moved, _CREEP, "m", parts.rack)
    contents_are_kept(robot)


def vessel_has_stayed(robot: Robot) -> None:
    robot.at_most("fingers_clear", robot.sensors.pads.max(), 0.0, "N")
    moved = distance(robot.pose.frame[0], vec(robot.memory.stored))
    robot.at_most("stored_creep", moved, _CREEP, "m", robot.parts.vessel)
