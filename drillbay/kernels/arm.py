"""Plans an arm's joints along a tool's path, and measures what the path would ask of them.

Both kernels move the linkage, so they are given copies of the world's tables.
"""

import numpy as np

from drillbay.kernels.collider import bounds_of, fit_bounds, within
from drillbay.kernels.gap import gap_between
from drillbay.kernels.jit import Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.linkage import follow_joints, weigh
from drillbay.kernels.matrix import FULL, factorise, substitute
from drillbay.kernels.path import KNOT_RATE
from drillbay.kernels.rotation import Frame, compose, frame_of, put_frame, turn_between
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import Vec, add, capped, cross, length, sub, vec

SURVEY = np.dtype(
    [
        ("miss", "<f8"),  # m by which the tool falls furthest from its path
        ("miss_angle", "<f8"),  # rad at that knot
        ("miss_knot", "<i8"),
        ("margin", "<f8"),  # the least room to a limit, in rad or m
        ("margin_row", "<i8"),
        ("rate", "<f8"),  # the greatest share of a motor's top speed
        ("rate_row", "<i8"),
        ("effort", "<f8"),  # and of its effort
        ("effort_row", "<i8"),
        ("gap", "<f8"),  # m, the least between a pair
        ("gap_rows", "<i8", 2),
    ],
    align=True,
)
FAR = 0.1
"""Metres beyond which a gap is not measured."""
_TRIES, _CLOSE_ENOUGH, _DAMPING = 40, 1e-10, 1e-6
_LEVER = 0.2  # m for each radian, where a turn and a distance are weighed together
_STRIDE = 0.05  # m of error that one try may take on
_GAP_EVERY = 4  # knots


@kernel
def solve_path(
    knots: Table,
    grasp: Frame,
    hand: int,
    arm: Rows,
    freedoms: Rows,
    linkage: Record,
    links: Table,
    joints: Table,
    bodies: Table,
    poses: Table,
    path: Table,
    survey: Record,
    scratch: Floats,
) -> None:
    """Inverse kinematics by damped least squares, each knot from the last, within the limits."""
    link, worst = links[hand], -1.0
    for knot in range(len(knots)):
        goal, miss, angle = frame_of(knots[knot]), 0.0, 0.0
        for attempt in range(_TRIES + 1):
            follow_joints(linkage, links, joints, bodies, poses)
            tool = compose(frame_of(poses[link.row]), grasp)
            shift, turn = sub(goal[0], tool[0]), turn_between(tool[1], goal[1])
            miss, angle = length(shift), length(turn)
            if miss + _LEVER * angle < _CLOSE_ENOUGH or attempt == _TRIES:
                break
            lever = sub(tool[0], vec(link.centre))
            _step(link, lever, shift, turn, arm, freedoms, joints, scratch)
        for k, row in enumerate(arm):
            path[knot].value[k] = joints[row].value
        if miss + _LEVER * angle > worst:
            worst = miss + _LEVER * angle
            survey.miss, survey.miss_angle, survey.miss_knot = miss, angle, knot


@helper
def _column(link: Record, lever: Vec, freedom: int) -> tuple[float, ...]:
    """How the tool moves and turns for one joint's unit speed."""
    x, y, z = turn = vec(link.angular[freedom])
    return add(vec(link.linear[freedom]), cross(turn, lever)) + (_LEVER * x, _LEVER * y, _LEVER * z)


@helper
def _step(
    link: Record,
    lever: Vec,
    shift: Vec,
    turn: Vec,
    arm: Rows,
    freedoms: Rows,
    joints: Table,
    scratch: Floats,
) -> None:
    error, shift, turn = scratch[6], capped(shift, _STRIDE), capped(turn, _STRIDE / _LEVER)
    # Far from the goal, more damping keeps a stretched arm from thrashing.
    damping = _DAMPING + 0.1 * min(length(shift) + _LEVER * length(turn), _STRIDE)
    for i in range(6):
        error[i] = shift[i] if i < 3 else _LEVER * turn[i - 3]
        for j in range(6):
            scratch[i, j] = damping if i == j else 0.0
    for freedom in freedoms:
        column = _column(link, lever, freedom)
        for i in range(6):
            for j in range(i + 1):
                scratch[i, j] += column[i] * column[j]
    factorise(scratch, 6, FULL)
    substitute(scratch, 6, FULL, error)
    for k, row in enumerate(arm):
        column, change = _column(link, lever, freedoms[k]), 0.0
        for i in range(6):
            change += column[i] * error[i]
        joints[row].value = clamp(joints[row].value + change, joints[row].low, joints[row].high)


@kernel
def survey_path(
    path: Table,
    carried: Table,
    vessel: int,
    arm: Rows,
    freedoms: Rows,
    pairs: Rows,
    linkage: Record,
    links: Table,
    joints: Table,
    bodies: Table,
    poses: Table,
    colliders: Table,
    shapes: Table,
    survey: Record,
    simplex: Floats,
    gravity: Vec,
) -> None:
    """Limits, speeds and efforts at every knot, and the gap in each pair at every few."""
    survey.margin, survey.rate, survey.effort, survey.gap = np.inf, 0.0, 0.0, FAR
    last = len(path) - 1
    for knot in range(last + 1):
        earlier, here, later = path[max(knot - 1, 0)], path[knot], path[min(knot + 1, last)]
        for k, row in enumerate(arm):
            joints[row].value = here.value[k]
            joints[row].speed = 0.5 * (later.value[k] - earlier.value[k]) * KNOT_RATE
        follow_joints(linkage, links, joints, bodies, poses)
        weigh(linkage, links, joints, bodies, poses, gravity)
        for k, row in enumerate(arm):
            effort = linkage.bias[freedoms[k]]
            for j in range(len(arm)):
                bend = later.value[j] - 2.0 * here.value[j] + earlier.value[j]
                low, high = min(freedoms[k], freedoms[j]), max(freedoms[k], freedoms[j])
                effort += linkage.mass[high, low] * bend * KNOT_RATE * KNOT_RATE
            _note_joint(survey, row, joints[row], abs(effort) + joints[row].friction)
        if knot % _GAP_EVERY == 0 or knot == last:
            put_frame(poses[vessel], frame_of(carried[knot]))
            _note_gaps(survey, pairs, colliders, poses, shapes, simplex)


@helper
def _note_joint(survey: Record, row: int, joint: Record, effort: float) -> None:
    margin = min(joint.value - joint.low, joint.high - joint.value)
    if margin < survey.margin:
        survey.margin, survey.margin_row = margin, row
    if abs(joint.speed) / joint.rate >= survey.rate:
        survey.rate, survey.rate_row = abs(joint.speed) / joint.rate, row
    if effort / joint.effort >= survey.effort:
        survey.effort, survey.effort_row = effort / joint.effort, row


@helper
def _note_gaps(
    survey: Record, pairs: Rows, colliders: Table, poses: Table, shapes: Table, simplex: Floats
) -> None:
    """The pairs come grouped by their first body, and after any group of their second."""
    for index in range(len(pairs)):
        a, b = pairs[index, 0], pairs[index, 1]
        if index == 0 or pairs[index - 1, 0] != a:
            fit_bounds(colliders[a], frame_of(poses[a]), shapes)
        if within(bounds_of(colliders[a]), bounds_of(colliders[b]), max(survey.gap, 0.0)):
            at_a, at_b = frame_of(poses[a]), frame_of(poses[b])
            gap = gap_between(colliders[a], at_a, colliders[b], at_b, shapes, simplex, survey.gap)
            if gap < survey.gap:
                survey.gap, survey.gap_rows[0], survey.gap_rows[1] = gap, a, b
