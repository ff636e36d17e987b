"""The player's hands at their newest pose."""

from drillbay.kernels.hand import FINGERTIP, LARGEST_INPUT
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import Frame, frame_of, to_world
from drillbay.kernels.scalar import clamp, lerp
from drillbay.kernels.vector import FORWARD, ZERO, Vec, length, mix, scale, sub, vec
from drillbay.render.kernels.glove import CONTROLLERS, PIECES, dress
from drillbay.render.kernels.instance import (
    COUNT,
    ONES,
    ORIGIN,
    TINT,
    Sink,
    append_copy,
    append_placed,
    put_row,
)
from drillbay.render.kernels.palette import NEUTRAL
from drillbay.render.kernels.placement import given_frame
from drillbay.render.kernels.postures import FIST, PINCH, fingertip, pinch_point, put_posture

MOST_INSTANCES = 2 * (PIECES + 1)

_GHOST_FROM, _GHOST_FULL = 0.03, 0.1
"""Metres of lag over which the real hand's ghost fades in."""
_POINTING_SHIFTS = tuple(sub(scale(FORWARD, FINGERTIP), fingertip(side)) for side in range(2))
"""From the grip point to the fist, such that the drawn fingertip is the one that presses."""
_PINCH_SHIFTS = tuple(scale(pinch_point(side), -1.0) for side in range(2))
_SMALL = 0.2
"""Metres of radius under which a part is held at the fingertips, since a fist would hide it."""
_TRIGGER_CURL = 0.62


@helper
def _can_be_drawn(joints: Floats) -> bool:
    for joint in range(len(joints)):
        for axis in range(3):
            if not abs(joints[joint, axis]) <= LARGEST_INPUT:
                return False
    return True


@helper
def _curl(amount: float) -> float:
    return min(amount, 1.0) if amount > 0.0 else 0.0


@helper
def _close(
    joints: Floats, given: Record, side: int, aimed: Frame, strength: float, pinching: bool
) -> Frame:
    """Poses the joints of a hand that has a controller, and returns where its fist is."""
    closed, shift = (PINCH, _PINCH_SHIFTS[side]) if pinching else (FIST, ZERO)
    # As it takes hold, the hand slides to close on the grip point.
    fist = to_world(aimed, mix(_POINTING_SHIFTS[side], shift, strength)), aimed[1]
    index = _curl(lerp(_TRIGGER_CURL * given.trigger, closed[0], strength))
    fingers = _curl(lerp(given.squeeze, closed[1], strength))
    put_posture(joints, side, (index, fingers, _curl(closed[2] * strength)), fist)
    return fist


@helper
def _hold_back(gloves: Sink, ghosts: Sink, lag: Vec) -> None:
    """A lever that resists holds the last glove back, and a ghost shows where the real hand is."""
    instances, count = gloves[0], gloves[1][COUNT]
    clearness = clamp((length(lag) - _GHOST_FROM) / (_GHOST_FULL - _GHOST_FROM), 0.0, 1.0)
    for at in range(count - PIECES, count):
        if clearness > 0.0:
            put_row(ghosts[0], append_copy(ghosts, instances, at), TINT, NEUTRAL, 0.4 * clearness)
        for axis in range(3):
            instances[at, ORIGIN, axis] += lag[axis]


@kernel
def dress_hands(
    hand_rows: Rows,
    grips: Table,
    hinges: Table,
    places: Table,
    slots: Table,
    parts: Rows,
    joints: Floats,
    pinching: Rows,
    meshes: Table,
    given: Table,
    shown: tuple[bool, bool],
    gloves: Sink,
    ghosts: Sink,
) -> None:
    """`pinching` keeps how each hand holds, or last held while its grip fades."""
    for side in range(2):
        hand, grip = given[side], grips[hand_rows[side]]
        usable, (position, _) = given_frame(hand.position, hand.orientation)
        if not (shown[side] and hand.valid and usable):
            continue
        held = grip.held
        on_lever = held != NONE and hinges[held].present != 0
        if hand.tracked:
            if not _can_be_drawn(hand.joints):
                continue
            for joint in range(len(joints)):
                for axis in range(3):
                    joints[joint, axis] = hand.joints[joint, axis]
        else:
            usable, (_, aim) = given_frame(hand.aim_position, hand.aim_orientation)
            if not usable:
                continue
            if held != NONE:
                small = slots[held].mesh != NONE and meshes[slots[held].mesh].radius < _SMALL
                pinching[side] = small and not on_lever
            fist = _close(joints, hand, side, (position, aim), grip.strength, pinching[side] != 0)
            if held == NONE and grip.strength < 0.5:
                append_placed(gloves, parts[CONTROLLERS + side], fist, ONES, ONES, 0.0)
        dress(gloves, parts, joints, side)
        if on_lever:
            anchor = to_world(frame_of(places[held]), vec(grip.anchor))
            _hold_back(gloves, ghosts, scale(sub(anchor, position), grip.strength))
