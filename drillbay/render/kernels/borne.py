"""Draws carried equipment ahead with the hand or the belt, and its pieces with it."""

from drillbay.kernels.cargo import IN_HAND, ON_BELT
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.rotation import compose, frame_of, put_frame, relative
from drillbay.render.kernels.placement import given_frame, jumped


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
