"""Whether a hand, and what it carries, could make a move without touching anything."""

from drillbay.kernels.collider import bounds_of, gap_to, within
from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.jit import NONE, Floats, Rows, Table, helper, kernel
from drillbay.kernels.passage import depth_in
from drillbay.kernels.pick import FINGERTIP_RADIUS
from drillbay.kernels.rotation import Frame, compose, frame_of, slerp, to_world, turn_between
from drillbay.kernels.vector import FORWARD, Vec, distance, length, mix, scale, vec

_STEP, _TURN_STEP = 0.005, 0.05  # m and rad between the poses that are tried
_BERTH = 0.006  # m kept from safety zones, and beyond the fingertip from buttons
_BRUSH = 0.0005  # m of overlap that a resting part may have


@kernel
def first_obstacle(
    start: Frame,
    end: Frame,
    part: int,
    part_in_hand: Frame,
    hazard_rows: Rows,
    button_rows: Rows,
    wall_rows: Rows,
    solid_rows: Rows,
    zone_rows: Rows,
    hazards: Table,
    zones: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    simplex: Floats,
) -> int:
    """The row of the first thing in the way of a straight move, or NONE.

    Hazards stop the hand and the part, buttons the fingertip, and walls the hand. Solids stop the
    part, and so do the zones listed.
    """
    turn = length(turn_between(start[1], end[1]))
    steps = 1 + int(max(distance(start[0], end[0]) / _STEP, turn / _TURN_STEP))
    for step in range(steps + 1):
        hand = mix(start[0], end[0], step / steps), slerp(start[1], end[1], step / steps)
        tip, carried = to_world(hand, scale(FORWARD, FINGERTIP)), compose(hand, part_in_hand)
        for row in hazard_rows:
            centre = vec(poses[row].position)
            gap = min(distance(hand[0], centre), distance(tip, centre))
            if part != NONE:
                gap = min(gap, gap_to(colliders[part], carried, shapes, centre)[0])
            if gap < hazards[row].radius + _BERTH:
                return int(row)
        for row in button_rows:
            if _near(tip, FINGERTIP_RADIUS + _BERTH, row, colliders, poses, shapes):
                return int(row)
        for row in wall_rows:
            if _near(hand[0], 0.0, row, colliders, poses, shapes):
                return int(row)
        for row in solid_rows:
            place = frame_of(poses[row])
            if depth_in(colliders[part], carried, colliders[row], place, shapes, simplex) > _BRUSH:
                return int(row)
        for row in zone_rows:
            if distance(carried[0], vec(poses[row].position)) < zones[row].radius + _BERTH:
                return int(row)
    return NONE


@helper
def _near(
    point: Vec, margin: float, row: int, colliders: Table, poses: Table, shapes: Table
) -> bool:
    if not within((point, point), bounds_of(colliders[row]), margin):
        return False
    return gap_to(colliders[row], frame_of(poses[row]), shapes, point)[0] < margin
