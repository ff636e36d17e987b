"""What a robot feels in a tick: the loads on its fingers, its vessel and its motors."""

import math

from drillbay.kernels.body import centre_of_mass
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.mover import velocity_at
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import ZERO, Vec, along, distance, dot, length, put, scale, sub, vec

OTHER, ARM, FINGER, VESSEL, LID, RACK = range(6)
"""The part that each entity plays. The retainers count as the rack."""
BEGAN, ENDED = 1, 2
TOUCH_SLOTS = 16
_PARTED = 0.025  # s without a load, after which a touch has ended


@kernel
def sense(
    sensors: Record,
    ledger: Record,
    flight: Record,
    vessel: int,
    fingers: tuple[int, int],
    arm: Rows,
    roles: Rows,
    bodies: Table,
    poses: Table,
    joints: Table,
    colliders: Table,
    contacts: Table,
    contact_count: Rows,
    before: Table,
    gravity: Vec,
    dt: float,
) -> bool:
    """Returns whether a touch on the vessel began or ended."""
    sensors.pads[0] = sensors.pads[1] = sensors.grip = sensors.slip = 0.0
    sensors.retention = sensors.pressed = 0.0
    for slot in range(TOUCH_SLOTS):
        if sensors.news[slot] == ENDED:
            sensors.touching[slot] = NONE
        sensors.news[slot] = 0
        sensors.idle[slot] += dt
    squeeze, net = 0.0, ZERO
    for index in range(contact_count[0]):
        contact = contacts[index]
        a, b = contact.pair[0], contact.pair[1]
        force, depth = _load(contact, dt)
        if force <= 0.0 or not (ARM <= roles[a] <= VESSEL or ARM <= roles[b] <= VESSEL):
            continue
        sensors.depth = max(sensors.depth, depth)
        other = b if a == vessel else a
        if vessel not in (a, b) or roles[other] <= ARM:
            sensors.stray = max(sensors.stray, force)
        if vessel not in (a, b):
            continue
        _touch(sensors, other, force * dt, _slip(contact, before[a], before[b], before))
        friction = force * math.sqrt(colliders[a].friction * colliders[b].friction)
        if roles[other] == FINGER:
            sensors.pads[0 if other == fingers[0] else 1] += force
            sensors.grip += friction
            sensors.slip = max(sensors.slip, _slip(contact, bodies[a], bodies[b], before))
        else:
            sensors.pressed += force
        if roles[other] == RACK:
            sensors.retention += friction
            squeeze += force
            net = along(net, vec(contact.normal), force if a == vessel else -force)
    # Only forces that balance each other outlast the arm, which bears the rest.
    sensors.retention *= max(1.0 - length(net) / squeeze, 0.0) if squeeze > 0.0 else 0.0
    for row in arm:
        sensors.effort = max(sensors.effort, abs(joints[row].drive) / (joints[row].effort * dt))
    _follow(sensors, ledger, flight, bodies[vessel], poses[vessel], before[vessel], gravity, dt)
    changed = False
    for slot in range(TOUCH_SLOTS):
        if sensors.touching[slot] != NONE and sensors.idle[slot] > _PARTED:
            sensors.news[slot] = ENDED
        changed |= sensors.news[slot] != 0
    return changed


@helper
def _load(contact: Record, dt: float) -> tuple[float, float]:
    """The force along the normal, and the deepest overlap."""
    force = depth = 0.0
    for slot in range(contact.count):
        force += dot(vec(contact.impulse[slot]), vec(contact.normal)) / dt
        depth = max(depth, -contact.gap[slot])
    return force, depth


@helper
def _slip(contact: Record, a: Record, b: Record, before: Table) -> float:
    """The greatest relative speed at a point that bears a load."""
    fastest = 0.0
    for slot in range(contact.count):
        if dot(vec(contact.impulse[slot]), vec(contact.normal)) > 0.0:
            point = vec(contact.point[slot])
            own = velocity_at(a, sub(point, vec(before[contact.pair[0]].centre)))
            other = velocity_at(b, sub(point, vec(before[contact.pair[1]].centre)))
            fastest = max(fastest, distance(own, other))
    return fastest


@helper
def _touch(sensors: Record, other: int, impulse: float, speed: float) -> None:
    chosen = NONE
    for slot in range(TOUCH_SLOTS):
        if sensors.touching[slot] == other or (chosen == NONE and sensors.touching[slot] == NONE):
            chosen = slot
    if chosen == NONE:
        return
    if sensors.touching[chosen] == NONE:
        sensors.touching[chosen], sensors.news[chosen] = other, BEGAN
        sensors.speed[chosen], sensors.impulse[chosen] = speed, 0.0
    sensors.idle[chosen] = 0.0
    sensors.impulse[chosen] += impulse


@helper
def _follow(
    sensors: Record,
    ledger: Record,
    flight: Record,
    body: Record,
    pose: Record,
    before: Record,
    gravity: Vec,
    dt: float,
) -> None:
    """Looks for any movement of the vessel that its own velocity and gravity do not explain."""
    step, moved = scale(vec(body.velocity), dt), sub(vec(pose.position), vec(ledger.position))
    # An impact may cut the step short, and change the velocity after it.
    share = clamp(dot(moved, step) / max(dot(step, step), 1e-300), 0.0, 1.0)
    leeway = distance(vec(body.velocity), vec(before.velocity))
    leeway += max(length(vec(body.spin)), length(vec(before.spin))) * length(vec(body.centre))
    sensors.jump = max(sensors.jump, distance(moved, scale(step, share)) - leeway * dt)
    put(ledger.position, vec(pose.position))
    if flight.flying:
        start = along(vec(flight.start_position), vec(flight.start_velocity), flight.time)
        expected = along(start, gravity, 0.5 * flight.time * flight.time)
        sensors.drift = max(sensors.drift, distance(centre_of_mass(body, pose), expected))
