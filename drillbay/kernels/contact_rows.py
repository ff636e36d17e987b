"""Contacts as constraints: no approach, Coulomb friction, rolling resistance and bounce."""

import math
from typing import TypeAlias

import numpy as np

from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Record, Table, helper
from drillbay.kernels.mover import Motion, give, motion_of, set_motion, strike, struck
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
    times,
    vec,
)

CONTACT_ROW = np.dtype(
    [
        ("seen", "<f8"),  # m/s: its movers' jolts before it was last solved
        ("jointed", "<i8"),  # a link takes part in it
        ("friction", "<f8"),
        ("restitution", "<f8"),
        ("struck", "<i8"),  # it has several points, and one is fast enough to bounce
        ("rolling_arm", "<f8"),  # m: resisting torque over normal force
        ("normal_mass", "<f8", CONTACT_POINTS),
        ("sliding_mass", "<f8", CONTACT_POINTS),
        (
            "approach",
            "<f8",
            CONTACT_POINTS,
        ),  # m/s along the normal at which it would strike; 0 if too slow
        ("least", "<f8", CONTACT_POINTS),  # m/s along the normal that the point must reach
        ("pressing", "<f8", CONTACT_POINTS),  # N s along the normal: exactly 0 if it has parted
        ("most_bounce", "<f8", CONTACT_POINTS),  # N s up to which it is asked to rebound
    ],
    align=True,
)

Motions: TypeAlias = tuple[Motion, Motion]

SETTLED = 1e-6
"""m/s of change in its bodies' motion, under which a contact need not be solved again."""
_UNSOLVED = -math.inf
_SLOP = 1e-4  # m of overlap, or of gap under a load, that is left alone
_ARRIVED = 1e-9  # m
_RECOVERY = 0.2  # share of an overlap removed in one tick
_RECOVERY_SPEED = 0.5  # m/s at most
# Slower impacts do not bounce, so that things settle: that of a fall from this height, in m,
# or in weak gravity this speed, in m/s.
_BOUNCE_HEIGHT, _BOUNCE_SPEED = 0.0125, 0.1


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


@helper
def prepare_contact(
    contact: Record,
    row: Record,
    movers: Table,
    colliders: Table,
    shapes: Table,
    gravity: Vec,
    dt: float,
) -> None:
    a, b = movers[contact.pair[0]], movers[contact.pair[1]]
    first, second = colliders[contact.pair[0]], colliders[contact.pair[1]]
    row.friction = math.sqrt(first.friction * second.friction)
    row.restitution = max(first.restitution, second.restitution)
    own, other = shapes[contact.pair[3]], shapes[contact.pair[2]]
    arm = max(_rolling_arm(own, first, a), _rolling_arm(other, second, b))
    row.rolling_arm = arm if row.friction > 0.0 else 0.0
    normal = vec(contact.normal)
    falling = -dot(gravity, normal) if b.inverse_mass == 0.0 else 0.0
    least_square = max(2.0 * length(gravity) * _BOUNCE_HEIGHT, _BOUNCE_SPEED * _BOUNCE_SPEED)
    row.struck, row.seen = 0, _UNSOLVED
    row.jointed = a.link != NONE or b.link != NONE
    if row.jointed:
        _weigh(contact, row, a, b, True)
    else:
        _weigh(contact, row, a, b, False)
    for slot in range(contact.count):
        arms = arms_of(contact, slot, a, b)
        gap, approach = contact.gap[slot], min(dot(slip_of(a, b, arms), normal), 0.0)
        square = approach * approach + 2.0 * falling * max(gap, 0.0)
        row.approach[slot] = -math.sqrt(square) if square > least_square else 0.0
        row.struck |= square > least_square and contact.count > 1
        recovery = min(_RECOVERY * max(-gap - _SLOP, 0.0), _RECOVERY_SPEED * dt)
        row.least[slot] = (recovery - _room(contact, slot, gap)) / dt
        row.most_bounce[slot] = 0.0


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


@inlined
def _room(contact: Record, slot: int, gap: float) -> float:
    """How far a point may close. One that bears a load is not steered back to a gap of exactly 0,
    since that, on top of the inherited impulse, would make a tall stack sway ever wider."""
    return max(gap - (_SLOP if vec(contact.impulse[slot]) != ZERO else 0.0), 0.0)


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
            rebound = pressing - (row.restitution * row.approach[slot] + parting) * mass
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
    before, square = vec(contact.rolling), dot(rolling, rolling)
    turn = add(times(mat(a.inverse_inertia), rolling), times(mat(b.inverse_inertia), rolling))
    inertia = square / max(dot(turn, rolling), 1e-9 * square, 1e-300)
    after = _limited(along(before, rolling, -inertia), limit)
    put(contact.rolling, after)
    return sub(after, before)


@helper
def settle_contact(contact: Record, row: Record, movers: Table, dt: float) -> None:
    """Once the bodies have moved: asks only that they stop closing.

    The speed that pushed an overlap apart is taken back, so that it adds no energy.
    """
    a, b = movers[contact.pair[0]], movers[contact.pair[1]]
    normal = vec(contact.normal)
    for slot in range(contact.count):
        parting = dot(slip_of(a, b, arms_of(contact, slot, a, b)), normal)
        room = _room(contact, slot, contact.gap[slot] + parting * dt)
        # A point that has yet to arrive keeps its speed, for the next tick's bounce.
        least = min(-room / dt, parting) if room > _ARRIVED else 0.0
        row.least[slot], short = least, least - parting
        if short > SETTLED or (short < -SETTLED and row.pressing[slot] > 0.0):
            row.seen = _UNSOLVED


@helper
def bounce_contact(contact: Record, row: Record) -> None:
    """Once they have stopped closing: lets a point that struck rebound by its restitution.

    It gets back no more than that share of the impulse that stopped it. By speed alone, a light
    body that is pinched could throw a heavy one.
    """
    for slot in range(contact.count):
        if row.approach[slot] < 0.0:
            stopping = dot(vec(contact.impulse[slot]), vec(contact.normal))
            row.most_bounce[slot] = (1.0 + row.restitution) * stopping
            row.seen = _UNSOLVED


@helper
def contact_load(contact: Record) -> float:
    """The impulse that it carried, in N s."""
    total = ZERO
    for slot in range(contact.count):
        total = add(total, vec(contact.impulse[slot]))
    return length(total)
