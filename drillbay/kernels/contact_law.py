"""What a contact asks of each of its points. These sums take plain numbers and wide ones alike."""

import math

from drillbay.kernels.inline import inlined
from drillbay.kernels.vector import Vec, add, along, dot, length, times
from drillbay.kernels.wide import Wide, if_less, root

SETTLED = 1e-6
"""m/s of change in its bodies' motion, under which a contact need not be solved again."""
UNSOLVED = -math.inf
"""As the jolts that a contact has seen: it must be solved again."""
_SLOP = 1e-4  # m of overlap, or of gap under a load, that is left alone
_ARRIVED = 1e-9  # m
_RECOVERY = 0.2  # share of an overlap removed in one tick
_RECOVERY_SPEED = 0.5  # m/s at most
# Slower impacts do not bounce, so that things settle: that of a fall from this height, in m,
# or in weak gravity this speed, in m/s.
_BOUNCE_HEIGHT, _BOUNCE_SPEED = 0.0125, 0.1


@inlined
def larger(a: Wide, b: Wide) -> Wide:
    return if_less(b, a, a, b)


@inlined
def smaller(a: Wide, b: Wide) -> Wide:
    return if_less(a, b, a, b)


@inlined
def bounce_threshold(gravity: Vec) -> float:
    """The square of the least speed that bounces."""
    return max(2.0 * length(gravity) * _BOUNCE_HEIGHT, _BOUNCE_SPEED * _BOUNCE_SPEED)


@inlined
def striking_speed(parting: Wide, gap: Wide, falling: Wide, threshold: float) -> Wide:
    """At which a point would close the gap, with that acceleration. It is 0 if too slow."""
    approach = smaller(parting, 0.0)
    square = approach * approach + 2.0 * falling * larger(gap, 0.0)
    return if_less(threshold, square, root(square), 0.0)


@inlined
def _room(gap: Wide, impulse: Wide) -> Wide:
    """How far a point may close. One that bears a load is not steered back to a gap of exactly 0,
    since that, on top of the inherited impulse, would make a tall stack sway ever wider."""
    return larger(gap - if_less(0.0, impulse, _SLOP, 0.0), 0.0)


@inlined
def least_before(gap: Wide, impulse: Wide, dt: float) -> Wide:
    """The speed at which a point must part for the move. `impulse` is 0 if it bears no load."""
    recovery = smaller(_RECOVERY * larger(-_SLOP - gap, 0.0), _RECOVERY_SPEED * dt)
    return (recovery - _room(gap, impulse)) / dt


@inlined
def least_after(gap: Wide, impulse: Wide, parting: Wide, dt: float) -> Wide:
    """Once the bodies have moved, it need only stop closing. The speed that pushed an overlap
    apart is so taken back, and adds no energy."""
    room = _room(gap + parting * dt, impulse)
    # A point that has yet to arrive keeps its speed, for the next tick's bounce.
    return if_less(_ARRIVED, room, smaller(room / -dt, parting), 0.0)


@inlined
def shortfall(least: Wide, parting: Wide, pressing: Wide) -> Wide:
    """In m/s: by how much a point closes too fast, or parts while it still presses."""
    return larger(least - parting, if_less(0.0, pressing, parting - least, 0.0))


@inlined
def most_bounce(stopping: Wide, striking: Wide, restitution: Wide) -> Wide:
    """A point that struck gets back no more than its restitution of the impulse that stopped it.
    By speed alone, a light body that is pinched could throw a heavy one."""
    return if_less(0.0, striking, (1.0 + restitution) * stopping, 0.0)


@inlined
def rolling_impulse(before: Vec, rolling: Vec, inverse_inertias: Wide) -> Vec:
    """The angular impulse that would stop two bodies rolling on each other."""
    square = dot(rolling, rolling)
    turn = add(times(inverse_inertias[0], rolling), times(inverse_inertias[1], rolling))
    inertia = square / larger(larger(dot(turn, rolling), 1e-9 * square), 1e-300)
    return along(before, rolling, 0.0 - inertia)
