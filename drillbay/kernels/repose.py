"""Lets two colliders keep their contacts, or their lack of any, while neither moves.

Each contact point is anchored in the first body and measured against a plane of the second, so a
kept gap still follows the bodies, with an error of second order.
"""

from drillbay.kernels.body import CONTACT_POINTS, PARKED
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Record, helper
from drillbay.kernels.rotation import (
    Frame,
    frame_of,
    put_frame,
    rotate,
    to_local,
    to_world,
    unrotate,
)
from drillbay.kernels.vector import ZERO, Vec, dot, put, sub, vec

MOVING, CALM, UNCHANGED = 0, 1, 2
"""A calm collider will barely move in this tick. An unchanged one was calm in the last tick too,
and is still what and where it was when its contacts were last found."""
_DRIFT = 2.5e-5  # m that any point of it may move


@inlined
def taxicab(a: Vec) -> float:
    """A cheap bound on the length."""
    return abs(a[0]) + abs(a[1]) + abs(a[2])


@inlined
def review(
    repose: Record, body: Record, collider: Record, pose: Record, tick: int, dt: float
) -> None:
    """Brings its `state` up to this tick."""
    watched, repose.tick = repose.state != MOVING and repose.tick == tick - 1, tick
    swing = taxicab(vec(body.spin)) * (collider.radius + taxicab(vec(body.centre)))
    calm = body.mode == PARKED or (taxicab(vec(body.velocity)) + swing) * dt < _DRIFT
    if not (calm and repose.present):
        repose.state = MOVING
        return
    make = body.mode, collider.first, collider.count
    same = make == (repose.mode, repose.first, repose.count)
    if watched and same and _drift(frame_of(repose), frame_of(pose), collider.radius) < _DRIFT:
        repose.state = UNCHANGED
        return
    repose.state = CALM
    repose.mode, repose.first, repose.count = make
    put_frame(repose, frame_of(pose))


@inlined
def _drift(before: Frame, after: Frame, radius: float) -> float:
    p, q = before[1], after[1]
    turn = 2.0 * (taxicab(sub(q[:3], p[:3])) + abs(q[3] - p[3]))
    return taxicab(sub(after[0], before[0])) + turn * radius


@helper
def anchor_contact(contact: Record, frames: tuple[Frame, Frame]) -> None:
    normal = vec(contact.normal)
    put(contact.facing, unrotate(frames[1][1], normal))
    for slot in range(CONTACT_POINTS):
        anchor, height = ZERO, 0.0
        if slot < contact.count:
            point = vec(contact.point[slot])
            anchor = to_local(frames[0], point)
            height = dot(sub(point, frames[1][0]), normal) - contact.gap[slot]
        put(contact.anchor[slot], anchor)
        contact.height[slot] = height


@inlined
def follow_contact(contact: Record, frames: tuple[Frame, Frame]) -> None:
    """Brings a kept contact's normal, points and gaps to where the bodies now are."""
    normal = rotate(frames[1][1], vec(contact.facing))
    put(contact.normal, normal)
    for slot in range(contact.count):
        point = to_world(frames[0], vec(contact.anchor[slot]))
        put(contact.point[slot], point)
        contact.gap[slot] = dot(sub(point, frames[1][0]), normal) - contact.height[slot]
