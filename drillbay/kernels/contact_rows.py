"""Contacts as constraints: no approach, Coulomb friction, rolling resistance and bounce."""

import math
from typing import TypeAlias

import numpy as np

from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.contact_law import (
    SETTLED,
    UNSOLVED,
    bounce_threshold,
    least_after,
    least_before,
    most_bounce,
    rolling_impulse,
    shortfall,
    striking_speed,
)
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Record, Table, helper
from drillbay.kernels.mover import Motion, give, motion_of, set_motion, strike, struck
from drillbay.kernels.repose import taxicab
from drillbay.kernels.shapes import CAPSULE, CYLINDER, SPHERE
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    across,
    add,
    along,
    cross,
    dot,
    length,
    mat,
    perpendicular,
    put,
    scale,
    sub,
    vec,
)

CONTACT_ROW = np.dtype(
    [
        ("seen", "<f8"),  # m/s: its movers' jolts before it was last solved
        ("jointed", "<i8"),  # a link takes part in it
        ("stacked", "<i8"),  # kernels.stack solves it with the rest of its cluster
        ("friction", "<f8"),
        ("restitution", "<f8"),
        ("struck", "<i8"),  # it has several points, and one is fast enough to bounce
        ("rolling_arm", "<f8"),  # m: resisting torque over normal force
        ("load", "<f8"),  # N s that it carried into the move
        ("bucket", "<i8"),  # by which kernels.bundle sorts it
        ("normal_mass", "<f8", CONTACT_POINTS),
        ("sliding_mass", "<f8", CONTACT_POINTS),
        ("striking", "<f8", CONTACT_POINTS),  # m/s at which it would strike; 0 if too slow
        ("least", "<f8", CONTACT_POINTS),  # m/s along the normal that the point must reach
        ("pressing", "<f8", CONTACT_POINTS),  # N s along the normal: exactly 0 if it has parted
        ("most_bounce", "<f8", CONTACT_POINTS),  # N s up to which it is asked to rebound
    ],
    align=True,
)

Motions: TypeAlias = tuple[Motion, Motion]


@inlined
def arms_of(contact: Record, slot: int, a: Record, b: Record) -> tuple[Vec, Vec]:
    point = vec(contact.point[slot])
    return sub(point, vec(a.centre)), sub(point, vec(b.centre))


@inlined
def slip_of(a: Record, b: Record, arms: tuple[Vec, Vec]) -> Vec:
    return _slip((motion_of(a), motion_of(b)), arms)


@inlined
def _slip(motions: Motions, arms: tuple[Vec, Vec]) -> Vec:
    a, b = motions
    return add(sub(a[0], b[0]), sub(cross(a[1], arms[0]), cross(b[1], arms[1])))


@inlined
def _exchanged(
    a: Record, b: Record, motions: Motions, arms: tuple[Vec, Vec], impulse: Vec, jointed: bool
) -> Motions:
    own, other = struck(a, motions[0], impulse, cross(arms[0], impulse), jointed), motions[1]
    if b.inverse_mass > 0.0:
        other = struck(b, other, scale(impulse, -1.0), cross(impulse, arms[1]), jointed)
    return own, other


@helper
def apply_impulses(
    contact: Record, a: Record, b: Record, impulses: Floats, rolling: Vec, share: float
) -> None:
    """Gives both bodies a share of an impulse at each point, and of an angular one."""
    total, turn = ZERO, rolling
    for slot in range(contact.count):
        total = add(total, vec(impulses[slot]))
        turn = add(turn, cross(arms_of(contact, slot, a, b)[0], vec(impulses[slot])))
    if total == ZERO and turn == ZERO:
        return
    strike(a, scale(total, share), scale(turn, share))
    if b.inverse_mass > 0.0:
        turn = add(turn, cross(sub(vec(a.centre), vec(b.centre)), total))
        strike(b, scale(total, -share), scale(turn, -share))


@inlined
def _give(a: Record, b: Record, arms: tuple[Vec, Vec], direction: Vec, jointed: bool) -> float:
    own = give(a, arms[0], direction, jointed)
    return own + give(b, arms[1], direction, jointed) if b.inverse_mass > 0.0 else own


@helper
def _rolling_arm(shape: Record, collider: Record, mover: Record) -> float:
    rolls = shape.kind in (SPHERE, CAPSULE, CYLINDER) and mover.inverse_mass > 0.0
    return collider.rolling * (shape.core[0] + shape.skin) if rolls else 0.0


@inlined
def mix_surfaces(
    contact: Record, row: Record, movers: Table, colliders: Table, shapes: Table
) -> None:
    a, b = movers[contact.pair[0]], movers[contact.pair[1]]
    first, second = colliders[contact.pair[0]], colliders[contact.pair[1]]
    row.friction = math.sqrt(first.friction * second.friction)
    row.restitution = max(first.restitution, second.restitution)
    row.jointed, row.stacked, row.rolling_arm = a.link != NONE or b.link != NONE, False, 0.0
    if row.friction > 0.0 and first.rolling + second.rolling > 0.0:
        own, other = shapes[contact.pair[3]], shapes[contact.pair[2]]
        row.rolling_arm = max(_rolling_arm(own, first, a), _rolling_arm(other, second, b))
    if row.rolling_arm == 0.0:
        put(contact.rolling, ZERO)


@helper
def prepare_contact(contact: Record, row: Record, movers: Table, gravity: Vec, dt: float) -> bool:
    """Returns whether any point is fast enough to bounce."""
    a, b, normal = movers[contact.pair[0]], movers[contact.pair[1]], vec(contact.normal)
    falling = -dot(gravity, normal) if b.inverse_mass == 0.0 else 0.0
    bounces, row.seen = False, UNSOLVED
    if row.jointed:
        _weigh(contact, row, a, b, True)
    else:
        _weigh(contact, row, a, b, False)
    for slot in range(contact.count):
        gap, parting = contact.gap[slot], dot(slip_of(a, b, arms_of(contact, slot, a, b)), normal)
        row.striking[slot] = striking_speed(parting, gap, falling, bounce_threshold(gravity))
        bounces |= row.striking[slot] > 0.0
        row.least[slot] = least_before(gap, taxicab(vec(contact.impulse[slot])), dt)
        row.most_bounce[slot] = 0.0
    row.struck = bounces and contact.count > 1
    return bounces


@inlined
def _weigh(contact: Record, row: Record, a: Record, b: Record, jointed: bool) -> None:
    normal = vec(contact.normal)
    u = perpendicular(normal)
    v = cross(normal, u)
    for slot in range(contact.count):
        arms = arms_of(contact, slot, a, b)
        row.normal_mass[slot] = 1.0 / _give(a, b, arms, normal, jointed)
        # One mass for every tangent, so that friction has no favoured direction.
        softest = max(_give(a, b, arms, u, jointed), _give(a, b, arms, v, jointed))
        row.sliding_mass[slot] = 1.0 / softest


@helper
def start_contact(contact: Record, movers: Table, stale: bool) -> None:
    """Applies the impulses inherited from the last tick, or forgets them if they are stale."""
    if stale:
        put(contact.rolling, ZERO)
        for slot in range(contact.count):
            put(contact.impulse[slot], ZERO)
    a, b = movers[contact.pair[0]], movers[contact.pair[1]]
    apply_impulses(contact, a, b, contact.impulse, vec(contact.rolling), 1.0)


@inlined
def is_unsettled(row: Record, a: Record, b: Record) -> bool:
    return bool(a.jolts + b.jolts - row.seen > SETTLED)


@inlined
def solve_contact(contact: Record, row: Record, a: Record, b: Record, jointed: bool) -> None:
    normal, load, motions = vec(contact.normal), 0.0, (motion_of(a), motion_of(b))
    row.seen = a.jolts + b.jolts
    for slot in range(contact.count):
        arms, pressing = arms_of(contact, slot, a, b), dot(vec(contact.impulse[slot]), normal)
        parting, mass = dot(_slip(motions, arms), normal), row.normal_mass[slot]
        needed = max(pressing + (row.least[slot] - parting) * mass, 0.0)
        if row.most_bounce[slot] > 0.0:
            rebound = pressing + (row.restitution * row.striking[slot] - parting) * mass
            needed = max(needed, min(rebound, row.most_bounce[slot]))
        if needed != pressing:
            motions = _exchanged(a, b, motions, arms, scale(normal, needed - pressing), jointed)
        row.pressing[slot] = needed
        load += needed
    # Friction waits for all the points to bear, or a flat landing would skid off its first corner.
    for slot in range(contact.count):
        needed, before = row.pressing[slot], vec(contact.impulse[slot])
        if needed == 0.0 and before == ZERO:
            continue
        arms, grip = arms_of(contact, slot, a, b), across(before, normal)
        sliding = across(_slip(motions, arms), normal)
        friction = _limited(along(grip, sliding, -row.sliding_mass[slot]), row.friction * needed)
        motions = _exchanged(a, b, motions, arms, sub(friction, grip), jointed)
        put(contact.impulse[slot], along(friction, normal, needed))
    own, other = motions
    if row.rolling_arm > 0.0 and (load > 0.0 or vec(contact.rolling) != ZERO):
        turn = _resist_rolling(contact, a, b, sub(own[1], other[1]), row.rolling_arm * load)
        own = struck(a, own, ZERO, turn, jointed)
        other = struck(b, other, ZERO, scale(turn, -1.0), jointed)
    set_motion(a, own)
    if b.inverse_mass > 0.0:
        set_motion(b, other)


@inlined
def _limited(impulse: Vec, limit: float) -> Vec:
    """As `vector.capped`, but it takes no root unless it must."""
    square = dot(impulse, impulse)
    return scale(impulse, limit / math.sqrt(square)) if square > limit * limit else impulse


@inlined
def _resist_rolling(contact: Record, a: Record, b: Record, rolling: Vec, limit: float) -> Vec:
    """Returns the angular impulse that it adds."""
    before, inverse_inertias = (
        vec(contact.rolling),
        (mat(a.inverse_inertia), mat(b.inverse_inertia)),
    )
    after = _limited(rolling_impulse(before, rolling, inverse_inertias), limit)
    put(contact.rolling, after)
    return sub(after, before)


@helper
def settle_contact(contact: Record, row: Record, movers: Table, dt: float) -> None:
    """Once the bodies have moved: asks only that they stop closing."""
    a, b = movers[contact.pair[0]], movers[contact.pair[1]]
    normal, total = vec(contact.normal), ZERO
    for slot in range(contact.count):
        parting = dot(slip_of(a, b, arms_of(contact, slot, a, b)), normal)
        impulse = vec(contact.impulse[slot])
        row.least[slot] = least_after(contact.gap[slot], taxicab(impulse), parting, dt)
        total = add(total, impulse)
        if shortfall(row.least[slot], parting, row.pressing[slot]) > SETTLED:
            row.seen = UNSOLVED
    row.load = length(total)


@helper
def bounce_contact(contact: Record, row: Record) -> None:
    """Once they have stopped closing: lets a point that struck rebound by its restitution."""
    for slot in range(contact.count):
        if row.striking[slot] > 0.0:
            stopping = dot(vec(contact.impulse[slot]), vec(contact.normal))
            row.most_bounce[slot] = most_bounce(stopping, row.striking[slot], row.restitution)
            row.seen = UNSOLVED
