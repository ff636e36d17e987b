"""Joints as constraints: motors within their effort, friction, and limits."""

import math

from drillbay.kernels.body import FREE
from drillbay.kernels.jit import NONE, Record, Table, helper, kernel
from drillbay.kernels.linkage import follow_joints, invert, kick, weigh
from drillbay.kernels.rotation import put_frame, quat, rotate, turned
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import Vec, along, scale, sub, vec
from drillbay.kernels.whip import earned_energy, is_whipped, keep_energy

SERVO_RATE = 60.0
"""1/s at which a motor closes a small error."""
_RECOVERY = 0.2  # share of an overrun limit that is taken back in one tick
_SWEEPS, _SETTLED = 24, 1e-9  # over the joints, until no speed changes by more than this


@kernel
def prepare_linkages(
    linkages: Table,
    links: Table,
    joints: Table,
    bodies: Table,
    poses: Table,
    gravity: Vec,
    dt: float,
) -> None:
    """Sets each linkage's equations up for the solver, and each motor's aim."""
    for index in range(len(linkages)):
        linkage = linkages[index]
        linkage.half_tick = 0.0
        follow_joints(linkage, links, joints, bodies, poses)
        weigh(linkage, links, joints, bodies, poses, gravity)
        # A whipped link turns too far in a tick for its chord to be foreseen.
        linkage.half_tick = 0.0 if is_whipped(linkage, dt) else 0.5 * dt
        for k in range(linkage.freedoms):
            linkage.began[k] = linkage.speed[k]
            if linkage.joint[k] != NONE:
                linkage.wanted[k] = _servo(joints[linkage.joint[k]], linkage.mass[k, k], dt)
        _note_reversals(linkage, links, joints, dt)
        invert(linkage, links)


@kernel
def place_links(
    linkages: Table,
    links: Table,
    joints: Table,
    bodies: Table,
    poses: Table,
    gravity: Vec,
    dt: float,
) -> None:
    """Carries the solver's speeds to the joints, and those out to the links."""
    for index in range(len(linkages)):
        linkage = linkages[index]
        whipped = is_whipped(linkage, dt)
        earned = earned_energy(linkage, links, bodies, gravity, dt) if whipped else 0.0
        for again in range(2 if whipped else 1):
            if again:
                weigh(linkage, links, joints, bodies, poses, gravity)
                keep_energy(linkage, links, bodies, earned)
            _store(linkage, links, joints, bodies)
            follow_joints(linkage, links, joints, bodies, poses)


@helper
def _servo(joint: Record, inertia: float, dt: float) -> float:
    """A speed that closes the error, and from which half of the effort can still stop in time."""
    error = joint.target - joint.value
    gain = min(SERVO_RATE, 1.0 / dt)
    closing = min(gain * abs(error), math.sqrt(joint.effort / inertia * abs(error)))
    return clamp(joint.feed + math.copysign(closing, error), -joint.rate, joint.rate)


@helper
def _note_reversals(linkage: Record, links: Table, joints: Table, dt: float) -> None:
    """A motor that pressed with all its effort, and now backs off, starts the tick unloaded.

    The solver's rounds could not take a hard grip's impulses back in one tick, and the fingers
    would drag on what they release.
    """
    for index in range(linkage.first, linkage.first + linkage.count):
        link = links[index]
        link.lets_go = 0
        if link.freedom != NONE:
            motor = joints[linkage.joint[link.freedom]]
            pressed = abs(motor.drive) >= motor.effort * dt
            link.lets_go = pressed and motor.drive * linkage.wanted[link.freedom] < 0.0
    for index in range(linkage.first, linkage.first + linkage.count):
        if links[index].lets_go:
            joints[links[index].row].drive = 0.0


@helper
def start_joints(linkage: Record, joints: Table, dt: float) -> None:
    """Lets gravity and the linkage's own motion act, and repeats the last tick's impulses."""
    for k in range(linkage.freedoms):
        impulse = -linkage.bias[k] * dt
        if linkage.joint[k] != NONE:
            joint = joints[linkage.joint[k]]
            impulse += joint.drive + joint.drag + joint.stop
        kick(linkage, k, impulse)


@helper
def solve_joints(linkage: Record, joints: Table, recovers: bool, dt: float) -> None:
    for _ in range(_SWEEPS):
        worst = 0.0
        for k in range(linkage.freedoms):
            if linkage.joint[k] != NONE:
                change = _solve_joint(linkage, k, joints[linkage.joint[k]], recovers, dt)
                kick(linkage, k, change)
                worst = max(worst, abs(change) * linkage.inverse[k, k])
        if worst < _SETTLED:
            return


@helper
def _solve_joint(linkage: Record, k: int, joint: Record, recovers: bool, dt: float) -> float:
    """Finds motor, friction and limit together, and returns the change in their impulse."""
    give, before = linkage.inverse[k, k], joint.drive + joint.drag + joint.stop
    free = linkage.speed[k] - before * give
    most, grip = joint.effort * dt, joint.friction * dt
    wanted = linkage.wanted[k]
    needed = (wanted - free) / give + (math.copysign(grip, wanted) if wanted != 0.0 else 0.0)
    joint.drive = clamp(needed, -most, most)
    joint.drag = clamp(-free / give - joint.drive, -grip, grip)
    speed = free + (joint.drive + joint.drag) * give

    share = _RECOVERY if recovers else 0.0
    below, above = joint.low - joint.value, joint.high - joint.value
    slowest, fastest = min(below, share * below) / dt, max(above, share * above) / dt
    joint.stop = (clamp(speed, slowest, fastest) - speed) / give
    return float(joint.drive + joint.drag + joint.stop - before)


@helper
def advance_joints(
    linkage: Record, links: Table, joints: Table, bodies: Table, poses: Table, dt: float
) -> None:
    speed = linkage.speed
    for k in range(linkage.freedoms):
        if linkage.joint[k] != NONE:
            joints[linkage.joint[k]].value += speed[k] * dt
    root = links[linkage.first]
    if root.freedom == NONE and bodies[root.row].mode == FREE:
        centre = along(vec(root.centre), vec(speed), dt)
        turn = turned(quat(poses[root.row].orientation), scale((speed[3], speed[4], speed[5]), dt))
        put_frame(poses[root.row], (sub(centre, rotate(turn, vec(bodies[root.row].centre))), turn))


@helper
def _store(linkage: Record, links: Table, joints: Table, bodies: Table) -> None:
    for k in range(linkage.freedoms):
        if linkage.joint[k] != NONE:
            joints[linkage.joint[k]].speed = linkage.speed[k]
    root = links[linkage.first]
    if root.freedom == NONE:
        body = bodies[root.row]
        for k in range(3):
            body.velocity[k], body.spin[k] = linkage.speed[k], linkage.speed[k + 3]
