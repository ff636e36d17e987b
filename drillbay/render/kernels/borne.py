"""Draws carried equipment ahead with the hand or the belt, and its pieces with it."""

from drillbay.kernels.cargo import IN_HAND, ON_BELT
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.rotation import compose, frame_of, put_frame, relative
from drillbay.kernels.vector import Vec, distance, vec
from drillbay.render.kernels.instance import Sink, append_copy
from drillbay.render.kernels.placement import given_frame, jumped

_OWN_WITHIN = 1.1  # m


@kernel
def place_borne(
    pieces: Rows,
    belted: Rows,
    hand_rows: Rows,
    head_row: int,
    poses: Table,
    grips: Table,
    heads: Table,
    porters: Table,
    cargo: Table,
    places: Table,
    players: Table,
    given: Table,
) -> None:
    """After `place_entities`. `pieces` pairs each piece's row with that of its unit's body.

    `belted` are the rows of the belt, which is no cargo, and of all that may be on it.
    """
    for row in belted:
        if not cargo[row].present or cargo[row].place == ON_BELT:
            put_frame(places[row], jumped(frame_of(poses[row]), players[0], heads[head_row]))
            places[row].moved = True
    left, right, porter = hand_rows[0], hand_rows[1], porters[head_row]
    in_use = porter.in_use if porter.present else NONE
    usable, newest = given_frame(given[1].position, given[1].orientation)
    if in_use != NONE and cargo[in_use].place == IN_HAND and usable and given[1].valid:
        seat = relative(frame_of(poses[right]), frame_of(poses[in_use]))
        put_frame(places[in_use], compose(newest, seat))
        places[in_use].moved = True
    for at in range(len(pieces)):
        row, body = pieces[at, 0], pieces[at, 1]
        if body in (in_use, grips[left].held, grips[right].held) or cargo[body].place == ON_BELT:
            seat = relative(frame_of(poses[body]), frame_of(poses[row]))
            put_frame(places[row], compose(frame_of(places[body]), seat))
            places[row].moved = True


@kernel
def copy_belted(
    belted: Rows, cargo: Table, places: Table, slots: Table, viewer: Vec, moving: Sink, copies: Sink
) -> None:
    """What is on the viewer's own belt. One that is watched from afar stays behind walls."""
    for row in belted:
        slot, worn = slots[row], not cargo[row].present or cargo[row].place == ON_BELT
        own = distance(viewer, vec(places[row].position)) < _OWN_WITHIN
        if worn and own and slot.mesh != NONE and slot.movable:
            append_copy(copies, moving[0], slot.at)
