"""Contacts as constraints: no approach, Coulomb friction, rolling resistance and bounce."""

import math

import numpy as np

from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.jit import Record, Table, helper
from drillbay.kernels.mover import give, push, twist, velocity_at
from drillbay.kernels.shapes import CAPSULE, CYLINDER, SPHERE
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    across,
    add,
    along,
    capped,
    cross,
    dot,
    length,
    mat,
    perpendicular,
    put,
    scale,
    sub,
    times,
    unit,
    vec,
)

CONTACT_ROW = np.dtype(
    [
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

_SLOP = 1e-4  # m of overlap, or of gap under a load, that is left alone
_ARRIVED = 1e-9  # m
_RECOVERY = 0.2  # share of an overlap removed in one tick
_RECOVERY_SPEED = 0.5  # m/s at most
# Slower impacts do not bounce, so that things settle: that of a fall from this height, in m,
# or in weak gravity this speed, in m/s.
_BOUNCE_HEIGHT, _BOUNCE_SPEED = 0.0125, 0.1


@helper
def arms_of(contact: Record, slot: int, a: Record, b: Record) -> tuple[Vec, Vec]:
    point = vec(contact.point[slot])
    return sub(point, vec(a.centre)), sub(point, vec(b.centre))


@helper
def slip_of(a: Record, b: Record, arms: tuple[Vec, Vec]) -> Vec:
    return sub(velocity_at(a, arms[0]), velocity_at(b, arms[1]))


@helper
def exchange(a: Record, b: Record, arms: tuple[Vec, Vec], impulse: Vec) -> None:
    push(a, arms[0], impulse)
    if b.inverse_mass > 0.0:
        push(b, arms[1], scale(impulse, -1.0))


@helper
def _mass_along(a: Record, b: Record, arms: tuple[Vec, Vec], direction: Vec) -> float:
    both = give(a, arms[0], direction) + give(b, arms[1], direction)
    return 1.0 / both if both > 0.0 else 0.0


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
    row.struck = 0
    weigh_contact(contact, row, a, b)
    for slot in range(contact.count):
        arms = arms_of(contact, slot, a, b)
        gap, approach = contact.gap[slot], min(dot(slip_of(a, b, arms), normal), 0.0)
        square = approach * approach + 2.0 * falling * max(gap, 0.0)
        row.approach[slot] = -math.sqrt(square) if square > least_square else 0.0
        row.struck |= square > least_square and contact.count > 1
        recovery = min(_RECOVERY * max(-gap - _SLOP, 0.0) / dt, _RECOVERY_SPEED)
        row.least[slot] = recovery - _room(contact, slot, gap) / dt
        row.most_bounce[slot] = 0.0


@helper
def weigh_contact(contact: Record, row: Record, a: Record, b: Record) -> None:
    normal = vec(contact.normal)
    u = perpendicular(normal)
    v = cross(normal, u)
    for slot in range(contact.count):
        arms = arms_of(contact, slot, a, b)
        row.normal_mass[slot] = _mass_along(a, b, arms, normal)
        # One mass for every tangent, so that friction has no favoured direction.
        row.sliding_mass[slot] = min(_mass_along(a, b, arms, u), _mass_along(a, b, arms, v))


@helper
def _room(contact: Record, slot: int, gap: float) -> float:
    """How far a point may close. One that bears a load is not steered back to a gap of exactly 0,
    since that, on top of the inherited impulse, would make a tall stack sway ever wider."""
    return max(gap - (_SLOP if vec(contact.impulse[slot]) != ZERO else 0.0), 0.0)


@helper
def start_contact(contact: Record, movers: Table, share: float) -> None:
    """Applies a share of the impulses inherited from the last tick."""
    put(contact.rolling, scale(vec(contact.rolling), share))
    a, b = movers[contact.pair[0]], movers[contact.pair[1]]
    for slot in range(contact.count):
        put(contact.impulse[slot], scale(vec(contact.impulse[slot]), share))
        exchange(a, b, arms_of(contact, slot, a, b), vec(contact.impulse[slot]))
    twist(a, vec(contact.rolling))
    twist(b, scale(vec(contact.rolling), -1.0))


@helper
def solve_contact(contact: Record, row: Record, a: Record, b: Record) -> None:
    normal, load = vec(contact.normal), 0.0
    for slot in range(contact.count):
        arms, before = arms_of(contact, slot, a, b), vec(contact.impulse[slot])
        pressing = dot(before, normal)
        parting, mass = dot(slip_of(a, b, arms), normal), row.normal_mass[slot]
        needed = max(pressing + (row.least[slot] - parting) * mass, 0.0)
        if row.most_bounce[slot] > 0.0:
            rebound = pressing - (row.restitution * row.approach[slot] + parting) * mass
            needed = max(needed, min(rebound, row.most_bounce[slot]))
        exchange(a, b, arms, scale(normal, needed - pressing))
        put(contact.impulse[slot], along(before, normal, needed - pressing))
        row.pressing[slot] = needed
        load += needed
    # Friction waits for all the points to bear, or a flat landing would skid off its first corner.
    for slot in range(contact.count):
        arms, before = arms_of(contact, slot, a, b), vec(contact.impulse[slot])
        needed, grip = row.pressing[slot], across(before, normal)
        sliding = across(slip_of(a, b, arms), normal)
        friction = capped(along(grip, sliding, -row.sliding_mass[slot]), row.friction * needed)
        exchange(a, b, arms, sub(friction, grip))
        put(contact.impulse[slot], along(friction, normal, needed))
    if row.rolling_arm > 0.0:
        _resist_rolling(contact, a, b, row.rolling_arm * load)


@helper
def _resist_rolling(contact: Record, a: Record, b: Record, limit: float) -> None:
    rolling, before = sub(vec(a.spin), vec(b.spin)), vec(contact.rolling)
    axis = unit(rolling)
    turn = add(times(mat(a.inverse_inertia), axis), times(mat(b.inverse_inertia), axis))
    after = capped(along(before, rolling, -1.0 / max(dot(turn, axis), 1e-9)), limit)
    twist(a, sub(after, before))
    twist(b, sub(before, after))
    put(contact.rolling, after)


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
        row.least[slot] = min(-room / dt, parting) if room > _ARRIVED else 0.0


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


@helper
def contact_load(contact: Record) -> float:
    """The impulse that it carried, in N s."""
    total = ZERO
    for slot in range(contact.count):
        total = add(total, vec(contact.impulse[slot]))
    return length(total)
