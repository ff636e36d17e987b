"""Moves what a trainee bears: the belt and its items, the inventory, and what is hung or towed."""

from drillbay.kernels.belt import follow_hip
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.resting import Site, cast_solids, rest_along, rest_before
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    about,
    compose,
    frame_of,
    inverse,
    multiply,
    normalised,
    put_frame,
    put_quat,
    quat,
    to_world,
)
from drillbay.kernels.vector import ZERO, Vec, X, Y, along, distance, mix, put, sub, unit, vec

STANDING = 0
"""Left to the solver, in a hand or not."""
ON_BELT = 1
HUNG = 2
TOWED = 3
STOWED = 4
"""In the inventory and out of sight. It and all that follow are in the inventory."""
IN_HAND = 5
ON_RAY = 6

_UNDER_THE_FLOOR = 3.0
"""Metres down. Put there, a thing takes its pieces, markings and lights out of sight with it, and
an attempt's samples need no more than its pose."""
_LOST_SECONDS = 1.0
_JUMP = 0.15  # m in a tick
_NUDGE = 1e-9  # m
_LEAN = -0.45  # rad about the aim's X, so that its front faces the eyes
_GRIPPED = 0.15  # of its height, which is down in the fist
_TALL = 0.3  # m: such a tool is held near its top


@kernel
def bear_cargo(
    given: Table,
    rows: Rows,
    belt_rows: Rows,
    hand_rows: Rows,
    head_row: int,
    cargo: Table,
    belts: Table,
    porters: Table,
    wields: Table,
    heads: Table,
    hands: Table,
    grips: Table,
    pointers: Table,
    site: Site,
    dt: float,
) -> None:
    poses, head, right = site[2], heads[head_row], hand_rows[1]
    eyes = vec(poses[head_row].position)
    for row in belt_rows:
        move_to(poses[row], follow_hip(belts[row], frame_of(poses[row]), head, poses[head_row], dt))
    if hands[right].valid:
        aim = normalised(quat(given[1].aim_orientation))
        put_quat(wields[right].aim, multiply(inverse(quat(poses[right].orientation)), aim))
    fist = compose(frame_of(poses[right]), (ZERO, quat(wields[right].aim)))
    free = grips[right].held == NONE and hands[right].lost < _LOST_SECONDS
    for row in rows:
        thing, pose = cargo[row], poses[row]
        if thing.place in (ON_BELT, HUNG):
            move_to(pose, compose(frame_of(poses[thing.host]), frame_of(thing)))
        elif thing.place == TOWED:
            _tow(row, thing, hand_rows, grips, head, eyes, site)
        elif thing.place >= STOWED:
            shown = free and row == porters[head_row].in_use and not thing.worn
            if shown and thing.bulky:
                ray = vec(pointers[right].origin), vec(pointers[right].direction)
                shown, frame = rest_along(thing, ray, ray[1], eyes, site)
            else:
                frame = compose(fist, _in_a_fist(thing))
            thing.place = (ON_RAY if thing.bulky else IN_HAND) if shown else STOWED
            below = (eyes[0], -_UNDER_THE_FLOOR - thing.high[1], eyes[2]), UPRIGHT
            move_to(pose, frame if shown else below)


@helper
def move_to(pose: Record, frame: Frame) -> None:
    """A jump is drawn as one, and not as a streak."""
    put_frame(pose, frame)
    if distance(frame[0], vec(pose["last_position"])) > _JUMP:
        # Only what has moved has its bounds fitted again.
        put(pose["last_position"], along(frame[0], Y, _NUDGE))
        put_quat(pose["last_orientation"], frame[1])


@helper
def _in_a_fist(thing: Record) -> Frame:
    low, high = vec(thing.low), vec(thing.high)
    (x, _, z), height = mix(low, high, 0.5), high[1] - low[1]
    if height > _TALL:
        return (-x, 0.15 - high[1], -high[2] - 0.02), UPRIGHT
    y = low[1] + _GRIPPED * height
    return compose(((0.0, 0.02, -0.035), about(X, _LEAN)), ((-x, -y, -z), UPRIGHT))


@helper
def _tow(
    row: int,
    thing: Record,
    hand_rows: Rows,
    grips: Table,
    head: Record,
    eyes: Vec,
    site: Site,
) -> None:
    """It rolls after the first hand that holds it, and stops at whatever is in its way."""
    poses, towed = site[2], False
    for hand in hand_rows:
        grip, at = grips[hand], vec(poses[hand].position)
        if grip.held != row:
            continue
        if not towed:
            wanted = compose((at, normalised(quat(head.rig_orientation))), frame_of(thing))
            x, _, z = to_world(wanted, mix(vec(thing.low), vec(thing.high), 0.5))
            start = eyes[0], at[1], eyes[2]
            ray, way = (start, unit(sub((x, at[1], z), start))), distance(start, (x, at[1], z))
            travel = min(way, cast_solids(ray, way, site))
            found, frame = rest_before(thing, wanted[1], ray, travel, eyes, site)
            if found:
                move_to(poses[row], frame)
            towed = True
        # So the hand never finds that it has been left behind.
        put(grip.offset, sub(to_world(frame_of(poses[row]), vec(grip.anchor)), at))
