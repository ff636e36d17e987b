"""What code outside the runtime needs of the built-in behaviours, and a check on its writes."""

from drillbay.kernels.body import ASLEEP, FREE, PARKED, SNAPPED
from drillbay.kernels.events import SNAPPED_IN, Events, emit
from drillbay.kernels.grab import drop_hold, take_hold
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import put_frame, quat, turn_between
from drillbay.kernels.snap import fasten, seat_of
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
def let_go(hand: int, grips: Table, bodies: Table, events: Events) -> None:
    grip = grips[hand]
    if grip.held != NONE:
        drop_hold(hand, grip, bodies[grip.held], events)


@kernel
def seat(
    row: int,
    zone: int,
    snappables: Table,
    zones: Table,
    bodies: Table,
    poses: Table,
    grabbables: Table,
    events: Events,
) -> bool:
    part, body = snappables[row], bodies[row]
    if not (part.present and zones[zone].enabled) or body.mode == SNAPPED:
        return False
    put_frame(poses[row], seat_of(zones[zone], poses[zone], part))
    part.zone = zone
    fasten(part, body, grabbables[row], zones[zone])
    emit(events, SNAPPED_IN, row, zone)
    return True


@kernel
def notice_writes(
    rows: Rows, hand_rows: Rows, poses: Table, bodies: Table, grips: Table, vessels: Table
) -> int:
    """Frees what was given a speed or a place. Returns a row that no kernel could use, or NONE."""
    for row in rows:
        pose, body, grip = poses[row], bodies[row], grips[row]
        velocity, spin = vec(body.velocity), vec(body.spin)
        x, y, z, w = quat(pose.orientation)
        usable = _tame(vec(pose.position)) and abs(x * x + y * y + z * z + w * w - 1.0) < 1e-3
        usable = usable and _tame(velocity) and _tame(spin) and (body.mass > 0.0) == body.present
        holders = 0
        for hand in hand_rows:
            holders += grips[hand].held == row
        least = min(body.inertia[0, 0], body.inertia[1, 1], body.inertia[2, 2])
        usable = usable and holders == body.holders and (least > 0.0) == body.present
        if not (usable and NONE <= grip.held < len(poses) and NONE <= grip.hover < len(poses)):
            return int(row)
        pushed = body.mode in (PARKED, ASLEEP) and (velocity != ZERO or spin != ZERO)
        pushed = pushed and not _is_seated_lid(row, rows, vessels)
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
def _is_seated_lid(lid: int, rows: Rows, vessels: Table) -> bool:
    """One is parked, and is given its vessel's velocity."""
    for row in rows:
        if vessels[row].sealed and vessels[row].lid == lid:
            return True
    return False


@helper
def _was_placed(pose: Record) -> bool:
    turn = length(turn_between(quat(pose.last_orientation), quat(pose.orientation)))
    return max(distance(vec(pose.position), vec(pose.last_position)), turn) > _SETTLING


@helper
def _tame(vector: Vec) -> bool:
    return length(vector) <= LARGEST
