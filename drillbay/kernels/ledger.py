"""Books energy and momentum. Each term comes from its own impulses, and none is a remainder."""

import numpy as np

from drillbay.kernels.body import ASLEEP, centre_of_mass, is_solved
from drillbay.kernels.jit import Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.mover import velocity_at
from drillbay.kernels.rotation import quat, rotate, unrotate
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    add,
    cross,
    dot,
    mat,
    mix,
    put,
    scale,
    sub,
    times,
    vec,
)

BEFORE = np.dtype(
    [("centre", "<f8", 3), ("velocity", "<f8", 3), ("spin", "<f8", 3), ("speed", "<f8")],
    align=True,
)
"""How each body moved, and its joint, before the solver ran. It stays zero for fixed things."""


@kernel
def open_books(
    ledger: Record,
    vessel: int,
    rows: Rows,
    bodies: Table,
    poses: Table,
    joints: Table,
    before: Table,
    gravity: Vec,
) -> None:
    for row in rows:
        put(before[row].centre, centre_of_mass(bodies[row], poses[row]))
        put(before[row].velocity, vec(bodies[row].velocity))
        put(before[row].spin, vec(bodies[row].spin))
        before[row].speed = joints[row].speed
    energy = _energy(rows, bodies, poses, joints, gravity)
    linear, angular = _momentum(bodies[vessel], poses[vessel])
    if not ledger.opened:
        ledger.opened, ledger.first_energy = 1, energy
        _book(ledger.first_momentum, linear, angular)
        put(ledger.position, vec(poses[vessel].position))
    elif bodies[vessel].mass != ledger.mass:
        # Any other change between two solver steps is left to show in the residual.
        ledger.gained_energy += energy - ledger.energy
        _book(ledger.gained_momentum, linear, angular)
        for axis in range(6):
            ledger.gained_momentum[axis] -= ledger.momentum[axis]
    ledger.mass = bodies[vessel].mass


@kernel
def close_books(
    ledger: Record,
    vessel: int,
    fingers: tuple[int, int],
    rows: Rows,
    bodies: Table,
    poses: Table,
    joints: Table,
    contacts: Table,
    contact_count: Rows,
    before: Table,
    gravity: Vec,
    dt: float,
) -> None:
    """An impulse works at the mean of the speeds before and after it."""
    for row in rows:
        joint = joints[row]
        speed = 0.5 * (before[row].speed + joint.speed)
        ledger.motor_work += joint.drive * speed
        ledger.motor_supply += max(joint.drive * speed, 0.0)
        ledger.joint_work += (joint.drag + joint.stop) * speed
    for index in range(contact_count[0]):
        contact = contacts[index]
        for side in range(2):
            row, sign = contact.pair[side], 1.0 - 2.0 * side
            work, linear, angular = _taken(contact, bodies[row], before[row])
            ledger.contact_work += sign * work
            if row == vessel:
                gripped = contact.pair[1 - side] in fingers
                account = ledger.by_fingers if gripped else ledger.by_contacts
                _book(account, scale(linear, sign), scale(angular, sign))
    body = bodies[vessel]
    if is_solved(body) or body.impact > 0.0 or vec(before[vessel].velocity) != ZERO:
        weight = scale(gravity, body.mass * dt)
        centre = mix(vec(before[vessel].centre), centre_of_mass(body, poses[vessel]), 0.5)
        _book(ledger.by_gravity, weight, cross(centre, weight))
    ledger.energy = _energy(rows, bodies, poses, joints, gravity)
    for axis in range(6):
        ledger.momentum[axis] = 0.0
    _book(ledger.momentum, *_momentum(body, poses[vessel]))


@helper
def _book(account: Floats, linear: Vec, angular: Vec) -> None:
    for axis in range(3):
        account[axis] += linear[axis]
        account[axis + 3] += angular[axis]


@helper
def _taken(contact: Record, body: Record, before: Record) -> tuple[float, Vec, Vec]:
    """The work, impulse and moment that the contact gives a body on its first side."""
    rolling = vec(contact.rolling)
    work, linear, angular = 0.5 * dot(rolling, add(vec(before.spin), vec(body.spin))), ZERO, rolling
    for slot in range(contact.count):
        point, impulse = vec(contact.point[slot]), vec(contact.impulse[slot])
        arm = sub(point, vec(before.centre))
        work += 0.5 * dot(impulse, add(velocity_at(before, arm), velocity_at(body, arm)))
        linear, angular = add(linear, impulse), add(angular, cross(point, impulse))
    return work, linear, angular


@helper
def _spin_momentum(body: Record, pose: Record) -> Vec:
    turn = quat(pose.orientation)
    return rotate(turn, times(mat(body.inertia), unrotate(turn, vec(body.spin))))


@helper
def _momentum(body: Record, pose: Record) -> tuple[Vec, Vec]:
    linear = scale(vec(body.velocity), body.mass)
    return linear, add(_spin_momentum(body, pose), cross(centre_of_mass(body, pose), linear))


@helper
def _energy(rows: Rows, bodies: Table, poses: Table, joints: Table, gravity: Vec) -> float:
    total = 0.0
    for row in rows:
        body, joint, velocity = bodies[row], joints[row], vec(bodies[row].velocity)
        if is_solved(body) or body.mode == ASLEEP:
            height = dot(gravity, centre_of_mass(body, poses[row]))
            total += body.mass * (0.5 * dot(velocity, velocity) - height)
            total += 0.5 * dot(vec(body.spin), _spin_momentum(body, poses[row]))
            total += 0.5 * joint.rotor * joint.speed * joint.speed
    return total
