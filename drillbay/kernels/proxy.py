"""What the broad phase knows of a collider. It is scratch, derived from the world.

Each collider has a tight box for this tick, and a roomy one that lasts until the tight one leaves
it. Pairs are listed by roomy boxes and judged by tight ones, so the list's age changes nothing.
"""

from typing import TypeAlias

import numpy as np

from drillbay.kernels.bounds import Bounds, bounds_of, grown, shape_bounds
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Record, Rows, Table, helper
from drillbay.kernels.rotation import quat
from drillbay.kernels.shapes import placed
from drillbay.kernels.tree import put_box
from drillbay.kernels.vector import Vec, capped, dot, put, scale, vec
from drillbay.kernels.wide import WIDTH, load, side_by_side, store
from drillbay.kernels.wide_bounds import (
    WideBounds,
    any_greater,
    dragged,
    intersection,
    padded,
    sticks_out,
    union,
    wide_bounds,
)

PROXY = np.dtype(
    [
        ("low", "<f8", WIDTH),  # m, world: the tight box, as `wide_bounds` has it
        ("high", "<f8", WIDTH),
        ("room_low", "<f8", WIDTH),
        ("room_high", "<f8", WIDTH),
        ("seeks", "<i8"),  # it is awake or moving, so its neighbours are listed
        ("boxes", "<i4", 2),  # start and end of its shapes' boxes, if it is a bodiless compound
        ("outgrown", "<i8"),  # its roomy box is new, and its pairs are not
        ("survey", "<i8"),  # the last one that found it awake or moving
    ],
    align=True,
)

Claims: TypeAlias = tuple[Table, Rows, Rows, Table]
"""The proxies, the rows of those that are `outgrown`, the tally, and the boxes of the shapes of
bodiless compounds. Most of what lies in the box of a room is near none of its walls."""
Solids: TypeAlias = tuple[Table, Table, Table, Table]
"""Bodies, colliders, poses and shapes."""

LISTED, OUTGROWN, MOVED, AWAKE, ACTIVE, SOLVED = range(1, 7)
UNTIL_REBUILD, SURVEY, RISEN, HANDLED, TALLY_SIZE = range(7, 12)
"""Places in the tally, after `meeting.COUNT`. `UNTIL_REBUILD` counts down the boxes that may change
before the tree is made anew, `SURVEY` counts surveys, `RISEN` counts the bodies that have woken
before the rest of their island, `HANDLED` the active ones that a recall or a passage may concern,
and the others are the lengths of lists.

The list `active` starts with the `AWAKE` bodies, which were free or linked at the broad phase, in
rising order. Every other collider that is moving follows, up to `ACTIVE`. The list `solved` has
those of the awake that the solver moved in this tick. The others flew as the broad phase foresaw.
"""

NEAR = 0.002
"""Metres round each collider, beyond what its speed covers: gravity and a hand add to that."""
_ROOM = 0.01  # m
_TICKS_AHEAD, _FURTHEST_AHEAD = 48.0, 0.6  # ticks, and m, that a roomy box leads a moving body by
_TUMBLING = 0.004  # rad a tick, from which a roomy box holds the body at any angle
_CREEP = 0.25 * _ROOM / _TICKS_AHEAD  # m a tick, under which it needs no lead


@inlined
def has_moved(pose: Record) -> bool:
    """By its bits and without branches, since it is asked of everything at every tick."""
    change = 0
    for axis in range(3):
        change |= _bits(pose.position[axis]) ^ _bits(pose.last_position[axis])
    for axis in range(4):
        change |= _bits(pose.orientation[axis]) ^ _bits(pose.last_orientation[axis])
    return change != 0


@inlined
def _bits(value: float) -> int:
    return int(np.float64(value).view(np.int64))


@inlined
def claim(
    claims: Claims, row: int, tight: WideBounds, tumbling: WideBounds, shift: Vec, angle: float
) -> None:
    """Sets the tight box, and a new roomy one if it needs it."""
    proxy = claims[0][row]
    store(proxy.low, tight[0])
    store(proxy.high, tight[1])
    room = load(proxy.room_low), load(proxy.room_high)
    if _is_baggy(room, tight, tumbling, shift, angle) or sticks_out(tight, room):
        room = union(tight, tumbling) if angle > _TUMBLING else tight
        lead = side_by_side(capped(scale(shift, _TICKS_AHEAD), _FURTHEST_AHEAD))
        low, high = padded(dragged(room, lead), _ROOM)
        store(proxy.room_low, low)
        store(proxy.room_high, high)
        mark_outgrown(claims, row)


@inlined
def _is_baggy(
    room: WideBounds, tight: WideBounds, tumbling: WideBounds, shift: Vec, angle: float
) -> bool:
    """A box left over from a jump, a throw or a fall would go on pairing it with distant things."""
    size = tight[1] - tight[0]
    if angle < 0.25 * _TUMBLING and dot(shift, shift) < _CREEP * _CREEP:
        return any_greater(room[1] - room[0], size + 3.0 * _ROOM)
    return any_greater(room[1] - room[0], (size + (tumbling[1] - tumbling[0])) * _TICKS_AHEAD + 0.1)


@helper
def give_room(claims: Claims, row: int, room: Bounds) -> None:
    put(claims[0][row].room_low, room[0])
    put(claims[0][row].room_high, room[1])
    mark_outgrown(claims, row)


@inlined
def mark_outgrown(claims: Claims, row: int) -> None:
    proxies, outgrown, tally, _ = claims
    if not proxies[row].outgrown:
        proxies[row].outgrown, outgrown[tally[OUTGROWN]] = 1, row
        tally[OUTGROWN] += 1


@helper
def rest(claims: Claims, row: int, solids: Solids) -> Bounds:
    """Sets the tight box of what stands still, and returns it."""
    _, colliders, poses, shapes = solids
    proxy, collider, boxes = claims[0][row], colliders[row], claims[3]
    low, high = grown(bounds_of(collider), NEAR)
    put_box(proxy, (low, high))
    proxy.seeks = 0
    frame = vec(poses[row].last_position), quat(poses[row].last_orientation)
    for index in range(proxy.boxes[1] - proxy.boxes[0]):
        box = shape_bounds(placed(shapes, collider.first + index, frame))
        put_box(boxes[proxy.boxes[0] + index], grown(box, NEAR))
    return low, high


@inlined
def room_of(proxy: Record) -> Bounds:
    return vec(proxy.room_low), vec(proxy.room_high)


@inlined
def tight_of(proxy: Record) -> WideBounds:
    return load(proxy.low), load(proxy.high)


@inlined
def ball_bounds(centre: Vec, radius: float) -> WideBounds:
    return padded(wide_bounds((centre, centre)), radius)


@inlined
def swept_bounds(collider: Record, tumbling: WideBounds, shift: Vec, swing: float) -> WideBounds:
    """Round a collider while it moves by `shift`, and turns so that no point goes over `swing`.
    However far it turns, it stays in `tumbling`."""
    turned = intersection(padded(wide_bounds(bounds_of(collider)), swing), tumbling)
    return dragged(turned, side_by_side(shift))
