"""Keeps the contacts of two bodies, or the fact that they have none, while they barely move.

An encounter notes how one body lay in the other's frame when their shapes were last compared.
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
    relative,
    rotate,
    to_local,
    to_world,
    unrotate,
)
from drillbay.kernels.vector import ZERO, Vec, dot, put, sub, vec

_DRIFT = 5e-5  # m that any point may move, as the other body sees it, before a new comparison


@inlined
def taxicab(a: Vec) -> float:
    """A cheap bound on the length."""
    return abs(a[0]) + abs(a[1]) + abs(a[2])


@inlined
def is_calm(a: Record, first: Record, b: Record, second: Record, dt: float) -> bool:
    """Whether two bodies, with these colliders, will barely move against each other in a tick."""
    velocity, swing = vec(a.velocity), _swing(a, first)
    if b.mode != PARKED:
        velocity, swing = sub(velocity, vec(b.velocity)), swing + _swing(b, second)
    return (taxicab(velocity) + swing) * dt < _DRIFT


@inlined
def _swing(body: Record, collider: Record) -> float:
    return float(taxicab(vec(body.spin)) * (collider.radius + taxicab(vec(body.centre))))


@helper
def note_encounter(
    encounter: Record, pair: int, first: Record, second: Record, frames: tuple[Frame, Frame]
) -> None:
    encounter.pair = pair
    runs = encounter.shapes
    runs[0], runs[1], runs[2], runs[3] = first.first, first.count, second.first, second.count
    put_frame(encounter, relative(frames[1], frames[0]))


@inlined
def still_holds(
    encounter: Record, first: Record, second: Record, frames: tuple[Frame, Frame]
) -> bool:
    runs = encounter.shapes
    (was_at, p), (is_at, q) = frame_of(encounter), relative(frames[1], frames[0])
    turn = 2.0 * (taxicab((q[0] - p[0], q[1] - p[1], q[2] - p[2])) + abs(q[3] - p[3]))
    same = runs[0] == first.first and runs[1] == first.count
    same = same and runs[2] == second.first and runs[3] == second.count
    return bool(same and taxicab(sub(is_at, was_at)) + turn * first.radius < _DRIFT)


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
