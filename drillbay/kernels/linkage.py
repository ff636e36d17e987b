"""A tree of jointed bodies in its own coordinates, so that its joints can never come apart.

Each joint is one freedom, which a follower shares. A tree that hangs on a free body has that
body's velocity and spin as six more. Its motion obeys `mass @ acceleration + bias = effort`.
"""

import numpy as np

from drillbay.kernels.body import FREE, MOST_JOINTS, centre_of_mass
from drillbay.kernels.jit import NONE, Record, Table, helper
from drillbay.kernels.matrix import FULL, factorise, substitute
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    about,
    compose,
    frame_of,
    multiply,
    put_frame,
    quat,
    rotate,
    rotate_tensor,
)
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    X,
    Y,
    Z,
    add,
    along,
    cross,
    dot,
    mat,
    put,
    scale,
    sub,
    times,
    vec,
)

ROOT_FREEDOMS = 6
_MOST = ROOT_FREEDOMS + MOST_JOINTS

LINK = np.dtype(
    [
        ("row", "<i8"),
        ("linkage", "<i8"),
        ("parent", "<i8"),  # index among the links, or -1 where the parent is fixed
        ("freedom", "<i8"),  # its joint's, or -1 for a free body at the root
        ("lets_go", "<i8"),  # its motor has turned against what it gave in the last tick
        ("centre", "<f8", 3),  # m, world
        ("spin", "<f8", 3),
        ("sweep", "<f8", 3),  # m/s^2 that its centre would have at steady joint speeds
        ("whirl", "<f8", 3),  # and rad/s^2
        ("linear", "<f8", (_MOST, 3)),  # its centre's velocity for each freedom's unit speed
        ("angular", "<f8", (_MOST, 3)),  # and its spin
        ("by_push", "<f8", (_MOST, 3)),  # each freedom's speed for a unit impulse at its centre
        ("by_twist", "<f8", (_MOST, 3)),  # and for an angular one
    ],
    align=True,
)
LINKAGE = np.dtype(
    [
        ("first", "<i8"),  # its links, parents first
        ("count", "<i8"),
        ("freedoms", "<i8"),
        ("half_tick", "<f8"),  # s
        ("joint", "<i8", _MOST),  # each freedom's row, or -1 for those of a free root
        ("speed", "<f8", _MOST),
        ("began", "<f8", _MOST),  # its speed as the tick began
        ("wanted", "<f8", _MOST),  # the speed that its motor aims at
        ("bias", "<f8", _MOST),  # the effort that keeps its speed steady, under gravity
        ("mass", "<f8", (_MOST, _MOST)),  # the lower triangle
        ("inverse", "<f8", (_MOST, _MOST)),
    ],
    align=True,
)


@helper
def joint_frame(joint: Record, parent: Frame, value: float) -> Frame:
    position, orientation = compose(parent, frame_of(joint))
    if joint.slides:
        return along(position, rotate(orientation, vec(joint.axis)), value), orientation
    return position, multiply(orientation, about(vec(joint.axis), value))


@helper
def follow_joints(
    linkage: Record, links: Table, joints: Table, bodies: Table, poses: Table
) -> None:
    """Works out every link's pose and velocity from the joints' values and speeds."""
    for index in range(linkage.first, linkage.first + linkage.count):
        link = links[index]
        if link.freedom == NONE:
            _float(link, linkage, bodies[link.row], poses[link.row])
            continue
        joint, body, leader = (
            joints[link.row],
            bodies[link.row],
            joints[linkage.joint[link.freedom]],
        )
        joint.value, joint.speed = leader.value, leader.speed
        linkage.speed[link.freedom] = joint.speed
        mount = (ZERO, UPRIGHT) if joint.parent == NONE else frame_of(poses[joint.parent])
        frame = joint_frame(joint, mount, joint.value)
        put_frame(poses[link.row], frame)
        _hang(link, linkage.freedoms, links, joint, frame, centre_of_mass(body, poses[link.row]))
        velocity, spin = link_motion(link, linkage, -linkage.half_tick)
        put(body.velocity, velocity)
        put(body.spin, spin)


@helper
def link_motion(link: Record, linkage: Record, ahead: float) -> tuple[Vec, Vec]:
    """Its velocity and spin `ahead` seconds on, at steady joint speeds.

    Half a tick on, that is the mean over the tick, by which a free body moves too. Without it a
    gripped body would go by tangents where its fingers go by arcs, and creep out of them.
    """
    velocity, spin = scale(vec(link.sweep), ahead), scale(vec(link.whirl), ahead)
    for k in range(linkage.freedoms):
        velocity = along(velocity, vec(link.linear[k]), linkage.speed[k])
        spin = along(spin, vec(link.angular[k]), linkage.speed[k])
    return velocity, spin


@helper
def _float(link: Record, linkage: Record, body: Record, pose: Record) -> None:
    """While the root is parked or snapped, its freedoms move nothing."""
    free = 1.0 if body.mode == FREE else 0.0
    put(link.centre, centre_of_mass(body, pose))
    put(link.spin, scale(vec(body.spin), free))
    for k in range(3):
        put(link.linear[k], scale((X, Y, Z)[k], free))
        put(link.angular[k + 3], scale((X, Y, Z)[k], free))
        linkage.speed[k], linkage.speed[k + 3] = body.velocity[k] * free, body.spin[k] * free


@helper
def _hang(
    link: Record, freedoms: int, links: Table, joint: Record, frame: Frame, centre: Vec
) -> None:
    """Takes over the parent's motion, and adds the joint's."""
    axis, arm = rotate(frame[1], vec(joint.axis)), sub(centre, frame[0])
    spin = sweep = whirl = ZERO
    for k in range(freedoms):
        put(link.linear[k], ZERO)
        put(link.angular[k], ZERO)
    if link.parent != NONE:
        parent = links[link.parent]
        spin, whirl, offset = vec(parent.spin), vec(parent.whirl), sub(centre, vec(parent.centre))
        sweep = _carried(vec(parent.sweep), spin, whirl, sub(frame[0], vec(parent.centre)))
        for k in range(freedoms):
            turn = vec(parent.angular[k])
            put(link.linear[k], add(vec(parent.linear[k]), cross(turn, offset)))
            put(link.angular[k], turn)
    coriolis = scale(cross(spin, axis), joint.speed)
    if joint.slides:
        sweep = along(sweep, coriolis, 2.0)
        put(link.linear[link.freedom], axis)
    else:
        spin, whirl = along(spin, axis, joint.speed), add(whirl, coriolis)
        put(link.linear[link.freedom], cross(axis, arm))
        put(link.angular[link.freedom], axis)
    put(link.centre, centre)
    put(link.spin, spin)
    put(link.whirl, whirl)
    put(link.sweep, _carried(sweep, spin, whirl, arm))


@helper
def _carried(acceleration: Vec, spin: Vec, whirl: Vec, arm: Vec) -> Vec:
    """The acceleration of a point of a rigid body, at `arm` from one whose own is known."""
    return add(add(acceleration, cross(whirl, arm)), cross(spin, cross(spin, arm)))


@helper
def weigh(
    linkage: Record, links: Table, joints: Table, bodies: Table, poses: Table, gravity: Vec
) -> None:
    """Fills in `mass` and `bias`, after `follow_joints`."""
    for k in range(linkage.freedoms):
        linkage.bias[k] = 0.0
        for j in range(k):
            linkage.mass[k, j] = 0.0
        # The trace keeps the freedoms of a parked root solvable.
        linkage.mass[k, k] = 1e-15 if linkage.joint[k] == NONE else joints[linkage.joint[k]].rotor
    for index in range(linkage.first, linkage.first + linkage.count):
        link = links[index]
        body, spin = bodies[link.row], vec(link.spin)
        inertia = rotate_tensor(quat(poses[link.row].orientation), mat(body.inertia))
        force = scale(sub(vec(link.sweep), gravity), body.mass)
        torque = add(times(inertia, vec(link.whirl)), cross(spin, times(inertia, spin)))
        for k in range(linkage.freedoms):
            linear, angular = vec(link.linear[k]), vec(link.angular[k])
            linkage.bias[k] += dot(linear, force) + dot(angular, torque)
            linear, angular = scale(linear, body.mass), times(inertia, angular)
            for j in range(k + 1):
                shared = dot(linear, vec(link.linear[j])) + dot(angular, vec(link.angular[j]))
                linkage.mass[k, j] += shared


@helper
def invert(linkage: Record, links: Table) -> None:
    """Fills in `inverse` and how impulses on each link act. It uses up `mass`."""
    size = linkage.freedoms
    factorise(linkage.mass, size, FULL)
    for k in range(size):
        for j in range(size):
            linkage.inverse[k, j] = 1.0 if j == k else 0.0
        substitute(linkage.mass, size, FULL, linkage.inverse[k])
    for index in range(linkage.first, linkage.first + linkage.count):
        link = links[index]
        for k in range(size):
            by_push = by_twist = ZERO
            for j in range(size):
                by_push = along(by_push, vec(link.linear[j]), linkage.inverse[k, j])
                by_twist = along(by_twist, vec(link.angular[j]), linkage.inverse[k, j])
            put(link.by_push[k], by_push)
            put(link.by_twist[k], by_twist)


@helper
def kick(linkage: Record, freedom: int, impulse: float) -> None:
    """An impulse on one freedom changes the speeds of all."""
    for k in range(linkage.freedoms):
        linkage.speed[k] += linkage.inverse[freedom, k] * impulse
