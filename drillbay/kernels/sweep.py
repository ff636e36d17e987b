"""Continuous collision detection: takes a fast body back to where its move first hit something.

It keeps its velocity and loses the rest of the tick. The next tick's contact makes it bounce.
"""

import numpy as np

from drillbay.kernels.advance import FASTEST_SPIN
from drillbay.kernels.body import LINKED, is_loose
from drillbay.kernels.bounds import shape_bounds, within
from drillbay.kernels.closest import closest
from drillbay.kernels.impact import Path, approach_bounds, first_impact, frame_on, is_fast
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.meeting import COUNT, arm_of, may_meet, rows_of
from drillbay.kernels.mesh import next_piece, piece
from drillbay.kernels.pairs import sift_pairs
from drillbay.kernels.proxy import (
    ACTIVE,
    AWAKE,
    OUTGROWN,
    SOLVED,
    Claims,
    Solids,
    ball_bounds,
    claim,
    swept_bounds,
)
from drillbay.kernels.rotation import (
    Frame,
    compose,
    frame_of,
    inverse,
    multiply,
    normalised,
    put_frame,
    quat,
    relative,
    rotate,
    to_world,
    turn_between,
    unrotate,
)
from drillbay.kernels.shapes import MISS, SPHERE, Convex, placed
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    Y,
    along,
    distance,
    dot,
    invert_symmetric,
    length,
    mat,
    put,
    scale,
    sub,
    times,
    vec,
)

SWEEP = np.dtype(
    [
        ("fast", "<i8"),
        ("unchecked", "<i8"),  # its path is new in this round
        ("share", "<f8"),  # of its path, at which it first hits something in this round
        ("obstacle", "<i8"),  # the row of that
        ("normal", "<f8", 3),  # world, from that to the body
        ("flown", "<f8"),  # the share of the tick that it has been left with
    ],
    align=True,
)

ALL_SLOW, CLAIMED, STALE = 0, 1, 2
_ROUNDS = 8  # A body that is stopped can be in the way of one that was following it.
_SINK = 0.001  # m that a move may end inside something, and be left to the contacts
_TOUCH = 5e-5  # m
_THINNEST_CORE_GAP = 1e-4  # m


@kernel
def claim_paths(active: Rows, solved: Rows, claims: Claims, solids: Solids) -> int:
    """Boxes each move that was not foreseen.

    Returns `ALL_SLOW`, `CLAIMED`, or `STALE` if pairs have changed.
    """
    (bodies, colliders, poses, _), tally = solids, claims[2]
    for row in active[: tally[AWAKE]]:
        if _is_swept(bodies[row], colliders[row], poses[row]):
            break
    else:
        return ALL_SLOW
    others = active[tally[AWAKE] : tally[ACTIVE]]
    for index in range(tally[SOLVED] + len(others)):
        row = solved[index] if index < tally[SOLVED] else others[index - tally[SOLVED]]
        body, collider, pose = bodies[row], colliders[row], poses[row]
        if collider.present and frame_of(pose) != _start(pose):
            centre, arm = to_world(_start(pose), vec(body.centre)), arm_of(body, collider)
            shift, angle = sub(to_world(frame_of(pose), vec(body.centre)), centre), _chord(pose)
            tumbling = ball_bounds(centre, arm)
            tight = swept_bounds(collider, tumbling, shift, angle * arm)
            claim(claims, row, tight, tumbling, shift, angle)
    return STALE if tally[OUTGROWN] else CLAIMED


@kernel
def stop_at_impacts(
    listed: Rows,
    pairs: Rows,
    claims: Claims,
    solids: Solids,
    sweeps: Table,
    simplex: Floats,
    gravity: Vec,
    dt: float,
) -> None:
    (proxies, _, tally, _), (bodies, colliders, poses, shapes) = claims, solids
    if tally[SOLVED] or tally[ACTIVE] > tally[AWAKE]:
        sift_pairs(listed, pairs, claims)
    near = pairs[: tally[COUNT]]
    for pair in near:
        for row in rows_of(pair):
            sweep = sweeps[row]
            sweep.fast, sweep.unchecked, sweep.share, sweep.flown = NONE, 1, MISS, 1.0
    for pair in near:
        for row in rows_of(pair):
            if sweeps[row].fast == NONE:
                sweeps[row].fast = _is_swept(bodies[row], colliders[row], poses[row])
    for _ in range(_ROUNDS):
        hit = False
        for pair in near:
            a, b = rows_of(pair)
            if not sweeps[a].fast or (sweeps[b].fast and b < a):
                continue
            if (sweeps[a].unchecked or sweeps[b].unchecked) and may_meet(a, b, bodies, proxies):
                share, normal = _first_hit(a, b, bodies, colliders, poses, shapes, simplex)
                for own, other in ((a, b), (b, a)):
                    if share < sweeps[own].share and is_loose(bodies[own]):
                        sweeps[own].share, sweeps[own].obstacle, hit = share, other, True
                        put(sweeps[own].normal, scale(normal, 1.0 if own == a else -1.0))
        if not hit:
            return
        for pair in near:
            for row in rows_of(pair):
                sweeps[row].unchecked = sweeps[row].share != MISS
        for pair in near:
            row = rows_of(pair)[0]
            if sweeps[row].share != MISS:
                _take_back(row, sweeps[row], bodies, poses, gravity, dt)


@helper
def _is_swept(body: Record, collider: Record, pose: Record) -> bool:
    moved = distance(vec(pose.position), vec(pose.last_position))
    return is_loose(body) and is_fast(collider, moved + _chord(pose) * collider.radius)


@inlined
def _start(pose: Record) -> Frame:
    return vec(pose.last_position), quat(pose.last_orientation)


@inlined
def _chord(pose: Record) -> float:
    """How far the tick's turn moved a point at 1 m from its axis."""
    x, y, z, _ = multiply(quat(pose.orientation), inverse(quat(pose.last_orientation)))
    return 2.0 * length((x, y, z))


@helper
def _path(body: Record, pose: Record) -> Path:
    start, end = _start(pose), frame_of(pose)
    centre = to_world(start, vec(body.centre))
    turn = ZERO if start[1] == end[1] else turn_between(start[1], end[1])
    return centre, sub(to_world(end, vec(body.centre)), centre), turn


@helper
def _first_hit(
    a: int, b: int, bodies: Table, colliders: Table, poses: Table, shapes: Table, simplex: Floats
) -> tuple[float, Vec]:
    path_a, path_b, first = _path(bodies[a], poses[a]), _path(bodies[b], poses[b]), (MISS, Y)
    for j in range(colliders[b].first, colliders[b].first + colliders[b].count):
        other = placed(shapes, j, _start(poses[b]))
        for i in range(colliders[a].first, colliders[a].first + colliders[a].count):
            if not (shapes[i].solid and shapes[j].solid):
                continue
            own = placed(shapes, i, _start(poses[a]))
            box, near = approach_bounds(own, path_a, other, path_b)
            index = (
                next_piece(other, NONE, near, 0.0)
                if within(box, shape_bounds(other), 0.0)
                else NONE
            )
            while index != NONE:
                hit = _sinks_at(own, path_a, piece(other, index), path_b, simplex)
                first = hit if hit[0] < first[0] else first
                index = next_piece(other, index, near, 0.0)
    return first


@helper
def _sinks_at(
    a: Convex, path_a: Path, b: Convex, path_b: Path, simplex: Floats
) -> tuple[float, Vec]:
    """The share of the tick at which to stop, or MISS if the move takes `a` only a little deeper,
    and the normal there. Cores may close by half their distance at most, so they never cross."""
    start = closest(a, b, MISS, simplex)
    if start[0] + a[3] + b[3] < _THINNEST_CORE_GAP:
        # The contacts are parting these cores, and all that must be kept out is the middle.
        a = SPHERE, a[1], ZERO, 0.5 * (min(a[2]) + a[3]), a[4]
        start = closest(a, b, MISS, simplex)
    sink = min(_SINK, 0.5 * (min(start[0], 0.0) + a[3] + b[3]))
    if sink < 0.25 * _THINNEST_CORE_GAP:
        return MISS, Y
    sunk = first_impact(a, path_a, b, path_b, start, min(start[0], 0.0) - sink, 0.2 * sink, simplex)
    if sunk[0] == MISS or start[0] <= 2.0 * _TOUCH:
        return sunk
    touched = first_impact(a, path_a, b, path_b, start, 0.0, _TOUCH, simplex)
    return touched if touched[0] < sunk[0] else sunk


@helper
def _take_back(
    row: int, sweep: Record, bodies: Table, poses: Table, gravity: Vec, dt: float
) -> None:
    body, pose, other = bodies[row], poses[row], sweep.obstacle
    frame = frame_on(_path(body, pose), _start(pose), sweep.share)
    if not is_loose(bodies[other]) and frame_of(poses[other]) != _start(poses[other]):
        # What cannot be taken back carries the body on for the rest of the tick.
        met = frame_on(_path(bodies[other], poses[other]), _start(poses[other]), sweep.share)
        frame = compose(frame_of(poses[other]), relative(met, frame))
    before, after = quat(pose.orientation), normalised(frame[1])
    put_frame(pose, (frame[0], after))
    if body.holders == 0 and body.impact == 0.0:
        # It is still in flight, with the energy and the angular momentum of that moment.
        lost = sweep.flown * (1.0 - sweep.share) * dt
        put(body.velocity, along(vec(body.velocity), gravity, -lost))
        momentum = rotate(before, times(mat(body.inertia), unrotate(before, vec(body.spin))))
        spin = times(invert_symmetric(mat(body.inertia)), unrotate(after, momentum))
        put(body.spin, rotate(after, spin))
    elif length(vec(body.spin)) > FASTEST_SPIN and bodies[other].mode != LINKED:
        _stop_closing(body, bodies[other], vec(sweep.normal))
    sweep.flown, sweep.share = sweep.flown * sweep.share, MISS


@helper
def _stop_closing(body: Record, other: Record, normal: Vec) -> None:
    """For a contact that asked for more spin than a body may keep, and so failed to stop it."""
    closing = min(dot(sub(vec(body.velocity), vec(other.velocity)), normal), 0.0)
    passed = body.mass / (body.mass + other.mass) if is_loose(other) else 0.0
    put(body.velocity, along(vec(body.velocity), normal, closing * (passed - 1.0)))
    if passed > 0.0:
        put(other.velocity, along(vec(other.velocity), normal, closing * passed))
