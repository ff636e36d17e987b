"""What the broad phase knows of a collider. It is scratch, derived from the world at every tick.

Each collider has a tight box for this tick, and a roomy one that lasts until the tight one leaves
it. Pairs are listed by roomy boxes and judged by tight ones, so the list's age changes nothing.
"""

import numpy as np

from drillbay.kernels.bounds import Bounds, bounds_of, grown, joined, largest, shifted
from drillbay.kernels.jit import Record, helper
from drillbay.kernels.vector import Vec, capped, put, scale, sub, vec

PROXY = np.dtype(
    [
        ("low", "<f8", 3),  # m, world: the tight box
        ("high", "<f8", 3),
        ("room_low", "<f8", 3),
        ("room_high", "<f8", 3),
        ("seeks", "<i8"),  # it is awake or asleep, so its neighbours are listed
        ("outgrown", "<i8"),  # its roomy box is new, and its pairs are not
        ("leaf", "<i8"),  # its node in the tree
    ],
    align=True,
)

_ROOM = 0.01  # m
_TICKS_AHEAD, _FURTHEST_AHEAD = 16.0, 0.5  # ticks, and m, that a roomy box leads a moving body by
_TUMBLING = 0.004  # rad a tick, from which a roomy box holds the body at any angle


@helper
def claim(proxy: Record, tight: Bounds, tumbling: Bounds, shift: Vec, angle: float) -> bool:
    """Sets the tight box. Returns whether the pairs must be listed again."""
    put(proxy.low, tight[0])
    put(proxy.high, tight[1])
    low, high = room_of(proxy)
    inside = max(largest(sub(low, tight[0])), largest(sub(tight[1], high))) <= 0.0
    # A box left over from a jump or a throw would go on pairing it with distant things.
    if (
        not inside
        or largest(sub(high, low)) > _TICKS_AHEAD * largest(sub(tight[1], tight[0])) + 0.1
    ):
        room = joined(tight, tumbling) if angle > _TUMBLING else tight
        lead = capped(scale(shift, _TICKS_AHEAD), _FURTHEST_AHEAD)
        low, high = grown(joined(room, shifted(room, lead)), _ROOM)
        put(proxy.room_low, low)
        put(proxy.room_high, high)
        proxy.outgrown = 1
    return bool(proxy.outgrown)


@helper
def room_of(proxy: Record) -> Bounds:
    return vec(proxy.room_low), vec(proxy.room_high)


@helper
def swept_bounds(collider: Record, tumbling: Bounds, shift: Vec, swing: float) -> Bounds:
    """Round a collider while it moves by `shift`, and turns so that no point goes over `swing`.
    However far it turns, it stays in `tumbling`."""
    (a, b, c), (d, e, f) = grown(bounds_of(collider), swing)
    low, high = tumbling
    turned = (
        (max(a, low[0]), max(b, low[1]), max(c, low[2])),
        (min(d, high[0]), min(e, high[1]), min(f, high[2])),
    )
    return joined(turned, shifted(turned, shift))
