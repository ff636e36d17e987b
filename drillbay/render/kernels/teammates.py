"""Puts another player between the last two ticks, and their gloves in their role's colour."""

from drillbay.kernels.hand import JOINTS
from drillbay.kernels.jit import Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    compose,
    frame_of,
    multiply,
    put_frame,
    put_quat,
    quat,
    relative,
    to_world,
)
from drillbay.kernels.vector import ZERO, Vec, distance, put, vec
from drillbay.render.kernels.glove import BRIGHT
from drillbay.render.kernels.instance import COUNT, TINT, Sink, put_row, vector_in
from drillbay.render.kernels.palette import linear
from drillbay.render.kernels.placement import given_frame

_PADS = linear(BRIGHT)


@helper
def _lag(pose: Record, place: Record) -> Frame:
    """What takes an entity from where the last tick left it to where it is drawn."""
    return compose(frame_of(place), relative(frame_of(pose), (ZERO, UPRIGHT)))


@kernel
def place_teammate(
    head_row: int,
    hand_rows: Rows,
    poses: Table,
    places: Table,
    players: Table,
    given: Table,
    drawn: Table,
) -> None:
    """After `place_entities`. `drawn` gets the last tick's hands, as far back as what they hold.

    The input decides, and not the poses, which stand still in an attempt that is only presented.
    """
    head = given_frame(players[0].position, players[0].orientation)[1]
    put_frame(places[head_row], compose(_lag(poses[head_row], places[head_row]), head))
    for side in range(2):
        hand, shown, row = given[side], drawn[side], hand_rows[side]
        lag = _lag(poses[row], places[row])
        shown.valid, shown.tracked = hand.valid, hand.tracked
        shown.squeeze, shown.trigger = hand.squeeze, hand.trigger
        put_frame(shown, compose(lag, frame_of(hand)))
        put_quat(shown.aim_orientation, multiply(lag[1], quat(hand.aim_orientation)))
        for joint in range(JOINTS if hand.tracked else 0):
            put(shown.joints[joint], to_world(lag, vec(hand.joints[joint])))


@kernel
def dye_pads(gloves: Sink, first: int, color: Vec) -> None:
    """Of the instances from `first` on."""
    instances, tally = gloves
    for at in range(first, tally[COUNT]):
        if distance(vector_in(instances, at, TINT), _PADS) < 1e-4:
            put_row(instances, at, TINT, color, instances[at, TINT, 3])
