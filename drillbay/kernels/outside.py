"""What code outside the runtime needs of the built-in behaviours, and a check on its writes."""

from drillbay.kernels.body import ASLEEP, FREE, PARKED
from drillbay.kernels.events import Events
from drillbay.kernels.grab import take_hold
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import quat, turn_between
from drillbay.kernels.vector import ZERO, Vec, distance, length, vec

LARGEST = 1e6
"""Metres, or metres or radians a second."""
_SETTLING = 5e-4  # m or rad: more than a body moves in the tick in which it falls asleep


@kernel
def grasp(
    hand: int,
    row: int,
    point: Vec,
    hand_rows: Rows,
    hands: Table,
    grips: Table,
    grabbables: Table,
    bodies: Table,
    poses: Table,
    events: Events,
) -> bool:
    free = hands[hand].valid and grips[hand].held == NONE
    if not (free and grabbables[row].enabled and bodies[row].present):
        return False
    take_hold(hand, row, point, hand_rows, hands, grips, bodies, poses, events)
    return True


@kernel
def notice_writes(rows: Rows, poses: Table, bodies: Table, grips: Table) -> int:
    """Frees what was given a speed or a place. Returns a row that no kernel could use, or NONE."""
    for row in rows:
        pose, body, grip = poses[row], bodies[row], grips[row]
        velocity, spin = vec(body.velocity), vec(body.spin)
        x, y, z, w = quat(pose.orientation)
        usable = _tame(vec(pose.position)) and abs(x * x + y * y + z * z + w * w - 1.0) < 1e-3
        usable = usable and _tame(velocity) and _tame(spin) and (body.mass > 0.0) == body.present
        if not (usable and NONE <= grip.held < len(poses) and NONE <= grip.hover < len(poses)):
            return int(row)
        pushed = body.mode in (PARKED, ASLEEP) and (velocity != ZERO or spin != ZERO)
        if pushed or (body.mode == ASLEEP and _was_placed(pose)):
            body.disturbed |= body.mode == PARKED
            body.mode, body.still = FREE, 0.0
    return NONE


@kernel
def all_tame(values: Floats) -> bool:
    wild = False
    for value in values:
        wild |= not abs(value) <= LARGEST
    return not wild


@helper
def _was_placed(pose: Record) -> bool:
    turn = length(turn_between(quat(pose.last_orientation), quat(pose.orientation)))
    return max(distance(vec(pose.position), vec(pose.last_position)), turn) > _SETTLING


@helper
def _tame(vector: Vec) -> bool:
    return length(vector) <= LARGEST
