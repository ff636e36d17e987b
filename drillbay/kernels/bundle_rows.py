"""The steps of `kernels.contact_rows`, for a bundle of contacts at a time.

`lines[point]` are a point's three constraints: along the normal, and along each tangent.
"""

from typing import TypeAlias

from drillbay.kernels.bundle import NO_POINT
from drillbay.kernels.contact_law import (
    SETTLED,
    bounce_threshold,
    larger,
    least_after,
    least_before,
    most_bounce,
    rolling_impulse,
    shortfall,
    smaller,
    striking_speed,
)
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Record, Table, helper
from drillbay.kernels.mover import Motion
from drillbay.kernels.vector import Mat, Vec, add, along, cross, dot, scale, sub, times
from drillbay.kernels.wide import (
    WIDTH,
    Wide,
    exceeds,
    gather_motions,
    if_less,
    load,
    root,
    scatter_motions,
    store,
    widened,
)

Motions: TypeAlias = tuple[Motion, Motion]


@inlined
def _motions(bundle: Record, movers: Table) -> Motions:
    return gather_motions(movers, bundle.own), gather_motions(movers, bundle.other)


@inlined
def _set_motions(bundle: Record, movers: Table, motions: Motions) -> None:
    scatter_motions(movers, bundle.own, motions[0])
    scatter_motions(movers, bundle.other, motions[1])


@inlined
def _speed(motions: Motions, axis: Vec, line: Record) -> Wide:
    (a, b), levers = motions, load(line.levers)
    return dot(sub(a[0], b[0]), axis) + (dot(a[1], levers[0]) - dot(b[1], levers[1]))


@inlined
def _pushed(motions: Motions, bundle: Record, axis: Vec, line: Record, push: Wide) -> Motions:
    (a, b), inverse_mass, turns = motions, load(bundle.inverse_mass), load(line.turns)
    own = along(a[0], axis, push * inverse_mass[0]), along(a[1], turns[0], push)
    return own, (sub(b[0], scale(axis, push * inverse_mass[1])), sub(b[1], scale(turns[1], push)))


@inlined
def _twisted(motions: Motions, bundle: Record, turn: Vec) -> Motions:
    (a, b), inverse = motions, load(bundle.inverse_inertia)
    own = a[0], add(a[1], times(inverse[0], turn))
    return own, (b[0], sub(b[1], times(inverse[1], turn)))


@inlined
def _axes(normal: Vec) -> Mat:
    """With no branch, after Duff and others, "Building an Orthonormal Basis, Revisited"."""
    x, y, z = normal
    sign = if_less(z, 0.0, -1.0, 1.0)
    a = -1.0 / (sign + z)
    b = x * y * a
    return (
        normal,
        (1.0 + sign * x * x * a, sign * b, 0.0 - sign * x),
        (b, sign + y * y * a, 0.0 - y),
    )


@inlined
def _prepare_line(line: Record, bundle: Record, point: Record, axis: Vec) -> None:
    arms, inverse, alone = load(point.arms), load(bundle.inverse_inertia), load(bundle.inverse_mass)
    levers = cross(arms[0], axis), cross(arms[1], axis)
    turns = times(inverse[0], levers[0]), times(inverse[1], levers[1])
    give = (alone[0] + dot(turns[0], levers[0])) + (alone[1] + dot(turns[1], levers[1]))
    store(line.levers, levers)
    store(line.turns, turns)
    store(line.mass, 1.0 / give)
    store(line.impulse, dot(load(point.impulse), axis))


@helper
def prepare_bundle(
    bundle: Record, points: Table, lines: Table, movers: Table, gravity: Vec, dt: float
) -> bool:
    """Returns whether any point is fast enough to bounce."""
    motions, axes, bounces = _motions(bundle, movers), _axes(load(bundle.axes)[0]), False
    store(bundle.axes, axes)
    falling = if_less(0.0, load(bundle.inverse_mass)[1], 0.0, 0.0 - dot(axes[0], gravity))
    for index in range(bundle.first, bundle.end):
        point, line, u, v = points[index], lines[index, 0], lines[index, 1], lines[index, 2]
        _prepare_line(line, bundle, point, axes[0])
        _prepare_line(u, bundle, point, axes[1])
        _prepare_line(v, bundle, point, axes[2])
        # One mass for every tangent, so that friction has no favoured direction.
        store(u.mass, smaller(load(u.mass), load(v.mass)))
        gap, parting = load(point.gap), _speed(motions, axes[0], line)
        striking = striking_speed(parting, gap, falling, bounce_threshold(gravity))
        striking = if_less(gap, NO_POINT, striking, 0.0)
        bounces |= exceeds(striking, 0.0) != 0
        store(point.striking, striking)
        store(point.least, least_before(gap, load(line.impulse), dt))
    return bounces


@helper
def start_bundle(bundle: Record, lines: Table, movers: Table) -> None:
    motions, axes = _motions(bundle, movers), load(bundle.axes)
    for index in range(bundle.first, bundle.end):
        line, u, v = lines[index, 0], lines[index, 1], lines[index, 2]
        motions = _pushed(motions, bundle, axes[0], line, load(line.impulse))
        motions = _pushed(motions, bundle, axes[1], u, load(u.impulse))
        motions = _pushed(motions, bundle, axes[2], v, load(v.impulse))
    if exceeds(load(bundle.rolling_arm), 0.0):
        motions = _twisted(motions, bundle, load(bundle.rolling))
    _set_motions(bundle, movers, motions)


@inlined
def _share_within(square: Wide, limit: Wide) -> Wide:
    """By which to scale an impulse with that square, so that it keeps to the limit."""
    return if_less(limit * limit, square, limit / root(square), 1.0)


@helper
def solve_bundle(
    bundle: Record, points: Table, lines: Table, movers: Table, bounce: bool, tolerance: float
) -> None:
    motions, axes = _motions(bundle, movers), load(bundle.axes)
    borne = change = widened(0.0)
    for index in range(bundle.first, bundle.end):
        point, line = points[index], lines[index, 0]
        pressing, mass, parting = (
            load(line.impulse),
            load(line.mass),
            _speed(motions, axes[0], line),
        )
        needed = larger(pressing + (load(point.least) - parting) * mass, 0.0)
        if bounce:
            rebound = pressing + (load(bundle.restitution) * load(point.striking) - parting) * mass
            needed = larger(needed, smaller(rebound, load(point.most_bounce)))
        push = needed - pressing
        motions = _pushed(motions, bundle, axes[0], line, push)
        store(line.impulse, needed)
        borne, change = borne + needed, change + push * push
    for index in range(bundle.first, bundle.end):
        u, v = lines[index, 1], lines[index, 2]
        grip_u = load(u.impulse) - _speed(motions, axes[1], u) * load(u.mass)
        grip_v = load(v.impulse) - _speed(motions, axes[2], v) * load(u.mass)
        limit = load(bundle.friction) * load(lines[index, 0].impulse)
        share = _share_within(grip_u * grip_u + grip_v * grip_v, limit)
        push_u, push_v = grip_u * share - load(u.impulse), grip_v * share - load(v.impulse)
        motions = _pushed(_pushed(motions, bundle, axes[1], u, push_u), bundle, axes[2], v, push_v)
        store(u.impulse, grip_u * share)
        store(v.impulse, grip_v * share)
        change = change + (push_u * push_u + push_v * push_v)
    alone, arm = load(bundle.inverse_mass), load(bundle.rolling_arm)
    give = alone[0] + alone[1]
    change = change * give  # J, but for a half
    if exceeds(arm, 0.0):
        before, rolling = load(bundle.rolling), sub(motions[0][1], motions[1][1])
        after = rolling_impulse(before, rolling, load(bundle.inverse_inertia))
        after = scale(after, _share_within(dot(after, after), arm * borne))
        motions = _twisted(motions, bundle, sub(after, before))
        store(bundle.rolling, after)
        change = change + dot(sub(after, before), sub(sub(motions[0][1], motions[1][1]), rolling))
    _set_motions(bundle, movers, motions)
    _jolt(bundle, movers, exceeds(change * give, tolerance * tolerance))


@inlined
def _jolt(bundle: Record, movers: Table, lanes: int) -> None:
    """Has the contacts of the bodies in those lanes solved again."""
    for lane in range(WIDTH if lanes else 0):
        jolt, other = 2.0 * SETTLED * (lanes >> lane & 1), movers[bundle.other[lane]]
        movers[bundle.own[lane]].jolts += jolt
        other.jolts += jolt * (other.inverse_mass > 0.0)


@inlined
def _impulse(bundle: Record, lines: Table, index: int) -> Vec:
    axes = load(bundle.axes)
    pressing = scale(axes[0], load(lines[index, 0].impulse))
    total = along(pressing, axes[1], load(lines[index, 1].impulse))
    return along(total, axes[2], load(lines[index, 2].impulse))


@helper
def settle_bundle(
    bundle: Record, points: Table, lines: Table, movers: Table, tolerance: float, dt: float
) -> bool:
    """Returns whether it must be solved again."""
    motions, normal, short = _motions(bundle, movers), load(bundle.axes)[0], 0
    total = (widened(0.0), widened(0.0), widened(0.0))
    for index in range(bundle.first, bundle.end):
        point, line = points[index], lines[index, 0]
        parting, pressing = _speed(motions, normal, line), load(line.impulse)
        least = least_after(load(point.gap), pressing, parting, dt)
        store(point.least, least)
        short |= exceeds(shortfall(least, parting, pressing), tolerance)
        total = add(total, _impulse(bundle, lines, index))
    store(bundle.load, root(dot(total, total)))
    return short != 0


@helper
def bounce_bundle(bundle: Record, points: Table, lines: Table) -> bool:
    """Likewise."""
    striking = 0
    for index in range(bundle.first, bundle.end):
        point, stopping = points[index], load(lines[index, 0].impulse)
        store(
            point.most_bounce, most_bounce(stopping, load(point.striking), load(bundle.restitution))
        )
        striking |= exceeds(load(point.striking), 0.0)
    return striking != 0


@helper
def finish_bundle(bundle: Record, points: Table, lines: Table) -> None:
    for index in range(bundle.first, bundle.end):
        store(points[index].impulse, _impulse(bundle, lines, index))
