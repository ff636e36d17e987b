"""Turns a player's input into the state of a head and two hands."""

import numpy as np

from drillbay.kernels.body import FREE
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    Quat,
    compose,
    frame_of,
    multiply,
    normalised,
    put_frame,
    put_quat,
    quat,
    relative,
    rotate,
    to_world,
    turn_between,
)
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import FORWARD, ZERO, Vec, along, distance, length, put, vec

JOINTS = 26
PALM, WRIST, THUMB_TIP, INDEX_TIP = 0, 1, 5, 10
INDEX_BASE, MIDDLE_BASE = 6, 11
"""The metacarpal joints. The next four joints run to that finger's tip."""

HISTORY = 10
"""Ticks of motion that a hand remembers: three frames at 72 Hz."""
FINGERTIP = 0.05
"""Metres from a controller's grip point to its fingertip, along the aim."""
STEPS_PER_UNIT = 100_000.0
"""Input is rounded to 10 um, far below tracking noise, so that its record is small and exact."""
LARGEST_INPUT = 10_000.0

PRESS_ON, PRESS_OFF = 0.8, 0.6
PINCH_ON, PINCH_OFF = 0.010, 0.015
# A finger's length over the distance from its base to its tip, inverted: straight, then clenched.
_STRAIGHT, _CLENCHED = 0.95, 0.5
# No hand moves this fast. A step beyond either is the tracker finding the hand somewhere else.
_JUMP_SPEED, _JUMP_SPIN = 25.0, 120.0
_BUZZ_FADE = 20.0  # per second


@kernel
def sanitise(given: Floats, values: Floats, player: Table, hands: Table) -> None:
    """Copies `given` into `values`, of which `player` and `hands` are views, made safe and rounded.

    A head or a hand with an unusable number becomes invalid. Doing it twice changes nothing more.
    """
    last_rig = vec(player[0].rig_position), quat(player[0].rig_orientation)
    for index in range(len(values)):
        value = given[index]
        usable = abs(value) <= LARGEST_INPUT
        values[index] = np.rint(value * STEPS_PER_UNIT) / STEPS_PER_UNIT + 0.0 if usable else np.nan
    head = player[0]
    if not _is_pose(vec(head.rig_position), quat(head.rig_orientation)):
        put(head.rig_position, last_rig[0])
        put_quat(head.rig_orientation, last_rig[1])
    if not _is_pose(vec(head.position), quat(head.orientation)):
        head.valid = 0.0
        put_frame(head, (ZERO, UPRIGHT))
    for side in range(2):
        _sanitise_hand(hands[side])
    for index in range(len(values)):
        if values[index] != values[index]:
            values[index] = 0.0


@helper
def _is_pose(position: Vec, orientation: Quat) -> bool:
    x, y, z, w = orientation
    return length(position) >= 0.0 and x * x + y * y + z * z + w * w > 0.01


@helper
def _sanitise_hand(hand: Record) -> None:
    usable = _is_pose(vec(hand.position), quat(hand.orientation))
    usable = usable and _is_pose(vec(hand.aim_position), quat(hand.aim_orientation))
    if hand.tracked > 0.5:
        for joint in range(JOINTS):
            usable = usable and length(_joint(hand.joints, joint)) >= 0.0
    if not usable:
        hand.valid = 0.0
        put_frame(hand, (ZERO, UPRIGHT))
        put(hand.aim_position, ZERO)
        put_quat(hand.aim_orientation, UPRIGHT)


@kernel
def read_input(
    player: Table,
    given_hands: Table,
    head_rows: Rows,
    hand_rows: Rows,
    heads: Table,
    hands: Table,
    pointers: Table,
    grips: Table,
    poses: Table,
    bodies: Table,
    dt: float,
) -> None:
    for head_row in head_rows:
        head = heads[head_row]
        given = player[head.player]
        old_rig = vec(head.rig_position), normalised(quat(head.rig_orientation))
        rig = vec(given.rig_position), normalised(quat(given.rig_orientation))
        put(head.rig_position, vec(given.rig_position))
        put_quat(head.rig_orientation, quat(given.rig_orientation))
        _read_head(given, pointers[head_row], poses[head_row])
        carried = NONE
        for row in hand_rows:
            hand, held = hands[row], grips[row].held if grips[row].present else NONE
            if hand.head != head_row:
                continue
            if rig != old_rig:
                jump = compose(rig, relative(old_rig, (ZERO, UPRIGHT)))
                _carry_hand(hand, poses[row], jump)
                if held not in (NONE, carried) and bodies[held].mode == FREE:
                    _carry_body(bodies[held], poses[held], jump)
                    carried = held
            _read_hand(
                given_hands[2 * head.player + hand.side], hand, pointers[row], poses[row], dt
            )


@helper
def _read_head(given: Record, gaze: Record, pose: Record) -> None:
    gaze.valid = given.valid > 0.5
    if gaze.valid:
        frame = vec(given.position), normalised(quat(given.orientation))
        put_frame(pose, frame)
        put(gaze.origin, frame[0])
        put(gaze.direction, rotate(frame[1], FORWARD))


@helper
def _read_hand(given: Record, hand: Record, ray: Record, pose: Record, dt: float) -> None:
    hand.buzz = max(0.0, hand.buzz - _BUZZ_FADE * dt)
    hand.closing = ray.clicked = 0
    hand.valid = ray.valid = given.valid > 0.5
    if not hand.valid:
        hand.lost += dt
        hand.recent = 0
        return
    frame = vec(given.position), normalised(quat(given.orientation))
    tracked = given.tracked > 0.5
    if (
        tracked != hand.tracked
        or distance(frame[0], vec(pose.position)) > _JUMP_SPEED * dt
        or length(turn_between(quat(pose.orientation), frame[1])) > _JUMP_SPIN * dt
    ):
        hand.recent = 0
    hand.lost, hand.tracked = 0.0, tracked
    put_frame(pose, frame)
    _remember(hand, frame)
    put(ray.origin, vec(given.aim_position))
    put(ray.direction, rotate(normalised(quat(given.aim_orientation)), FORWARD))

    if tracked:
        for joint in range(JOINTS):
            put(hand.joints[joint], _joint(given.joints, joint))
        put(hand.tip, _joint(hand.joints, INDEX_TIP))
        gap = distance(vec(hand.tip), _joint(hand.joints, THUMB_TIP))
        pulled = gap < (PINCH_OFF if ray.pulled else PINCH_ON)
        fist = 0.5 * (_curl(hand.joints, INDEX_BASE) + _curl(hand.joints, MIDDLE_BASE))
        closed = pulled or _pressed(fist, hand.closed)
    else:
        put(hand.tip, along(frame[0], vec(ray.direction), FINGERTIP))
        pulled = _pressed(given.trigger, ray.pulled)
        closed = _pressed(given.squeeze, hand.closed)
    ray.clicked, ray.pulled = pulled and not ray.pulled, pulled
    hand.closing, hand.closed = closed and not hand.closed, closed


@helper
def _pressed(amount: float, was_pressed: int) -> bool:
    return amount > PRESS_OFF if was_pressed else amount >= PRESS_ON


@helper
def _joint(joints: Floats, index: int) -> Vec:
    return (joints[index, 0], joints[index, 1], joints[index, 2])


@helper
def _curl(joints: Floats, base: int) -> float:
    """0 for a straight finger and 1 for a clenched one, whatever the size of the hand."""
    bones = 1e-9
    for joint in range(base, base + 4):
        bones += distance(_joint(joints, joint), _joint(joints, joint + 1))
    span = distance(_joint(joints, base), _joint(joints, base + 4))
    return clamp((_STRAIGHT - span / bones) / (_STRAIGHT - _CLENCHED), 0.0, 1.0)


@helper
def past_frame(hand: Record, ticks_ago: int) -> Frame:
    """Goes back no further than the hand's unbroken motion, so a jump shows no velocity."""
    return tracked_frame(hand, min(ticks_ago, max(hand.recent - 1, 0)))


@helper
def tracked_frame(hand: Record, ticks_ago: int) -> Frame:
    """Counts only the ticks in which the hand was valid."""
    return vec(hand.past_positions[ticks_ago]), quat(hand.past_orientations[ticks_ago])


@helper
def _put_past(hand: Record, ticks_ago: int, frame: Frame) -> None:
    put(hand.past_positions[ticks_ago], frame[0])
    put_quat(hand.past_orientations[ticks_ago], frame[1])


@helper
def _remember(hand: Record, frame: Frame) -> None:
    for age in range(HISTORY - 1, 0, -1):
        _put_past(hand, age, tracked_frame(hand, age - 1))
    _put_past(hand, 0, frame)
    hand.recent = min(hand.recent + 1, HISTORY)


@helper
def _carry_pose(pose: Record, jump: Frame) -> None:
    put_frame(pose, compose(jump, frame_of(pose)))
    put(pose.last_position, to_world(jump, vec(pose.last_position)))
    put_quat(pose.last_orientation, multiply(jump[1], quat(pose.last_orientation)))


@helper
def _carry_hand(hand: Record, pose: Record, jump: Frame) -> None:
    """A teleport or a snap turn is no motion of the hand, so its past moves too."""
    _carry_pose(pose, jump)
    for age in range(HISTORY):
        _put_past(hand, age, compose(jump, tracked_frame(hand, age)))


@helper
def _carry_body(body: Record, pose: Record, jump: Frame) -> None:
    _carry_pose(pose, jump)
    put(body.velocity, rotate(jump[1], vec(body.velocity)))
    put(body.spin, rotate(jump[1], vec(body.spin)))
    body.disturbed = 1
