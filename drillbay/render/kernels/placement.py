"""Where every entity is drawn: between the last two ticks, or ahead of them with a hand."""

import math

import numpy as np

from drillbay.kernels.body import FREE
from drillbay.kernels.hand import LARGEST_INPUT, PRESS_OFF
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import (
    Frame,
    Quat,
    compose,
    frame_of,
    normalised,
    put_frame,
    quat,
    relative,
    rotate,
)
from drillbay.kernels.vector import FORWARD, Vec, dot, mix, vec

PLACE = np.dtype(
    [
        ("position", "<f8", 3),
        ("orientation", "<f8", 4),
        ("moved", "<i8"),  # since the frame before
    ],
    align=True,
)


@helper
def given_frame(position: Floats, orientation: Floats) -> tuple[bool, Frame]:
    """A device's pose, after whether its numbers can be drawn."""
    place, (x, y, z, w) = vec(position), quat(orientation)
    size = math.sqrt(dot(place, place) + x * x + y * y + z * z + w * w)
    return size <= LARGEST_INPUT, (place, normalised((x, y, z, w)))


@helper
def _between(start: Frame, end: Frame, share: float) -> Frame:
    """The turn is so small that a straight blend is as good as a spherical one."""
    a, b = start[1], end[1]
    rest = math.copysign(1.0 - share, a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3])
    turn: Quat = (
        a[0] * rest + b[0] * share,
        a[1] * rest + b[1] * share,
        a[2] * rest + b[2] * share,
        a[3] * rest + b[3] * share,
    )
    return mix(start[0], end[0], share), normalised(turn)


@helper
def _same(a: Frame, b: Frame) -> bool:
    (x, y, z), (i, j, k, w) = a
    place, turn = b
    still = (x == place[0]) & (y == place[1]) & (z == place[2])
    return still & (i == turn[0]) & (j == turn[1]) & (k == turn[2]) & (w == turn[3])


@helper
def _follows(given: Record, hand: Record, body: Record) -> bool:
    """Whether a held part is free to go where its hand has gone since the last tick."""
    usable = given_frame(given.position, given.orientation)[0]
    # A guest's hand opens a round trip before the simulation lets go.
    closed = given.tracked or given.squeeze > PRESS_OFF
    return bool(usable and closed and given.valid and hand.valid and body.impact <= 0.0)


@helper
def jumped(frame: Frame, player: Record, head: Record) -> Frame:
    """A teleport will take it along at the next tick."""
    usable, rig = given_frame(player.rig_position, player.rig_orientation)
    known = given_frame(head.rig_position, head.rig_orientation)[1]
    return compose(rig, relative(known, frame)) if usable else frame


@kernel
def place_entities(
    rows: Rows,
    hand_rows: Rows,
    head_row: int,
    poses: Table,
    bodies: Table,
    grips: Table,
    hands: Table,
    heads: Table,
    vessels: Table,
    places: Table,
    players: Table,
    given: Table,
    blend: float,
    eyes: Vec,
) -> tuple[Vec, Vec]:
    """Returns where the trainee looks from, which without a head is `eyes`, and which way."""
    for row in rows:
        pose, place = poses[row], places[row]
        frame, last = frame_of(pose), (vec(pose.last_position), quat(pose.last_orientation))
        if not _same(frame, last):
            frame = _between(last, frame, blend)
        moved = not _same(frame, frame_of(place))
        if moved or place.moved:
            put_frame(place, frame)
            place.moved = moved

    player, carried, frame = players[0], NONE, frame_of(places[head_row])
    for side in range(2):
        hand = hand_rows[side]
        row, first = grips[hand].held, frame
        if row == NONE or bodies[row].mode != FREE:
            continue
        if _follows(given[side], hands[hand], bodies[row]):
            newest = given_frame(given[side].position, given[side].orientation)[1]
            frame = compose(newest, relative(frame_of(poses[hand]), frame_of(poses[row])))
        else:
            last = vec(poses[row].last_position), quat(poses[row].last_orientation)
            frame = jumped(_between(last, frame_of(poses[row]), blend), player, heads[head_row])
        if row == carried:
            frame = _between(first, frame, 0.5)
        carried, places[row].moved = row, True
        put_frame(places[row], frame)
        if vessels[row].sealed:
            lid = vessels[row].lid
            seat = relative(frame_of(poses[row]), frame_of(poses[lid]))
            put_frame(places[lid], compose(frame, seat))
            places[lid].moved = True

    usable, head = given_frame(player.position, player.orientation)
    return (head[0], rotate(head[1], FORWARD)) if usable and player.valid else (eyes, FORWARD)
