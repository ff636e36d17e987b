"""The flight of bodies that nothing touches or holds, which need no solver.

They are copied a batch at a time into lanes, with an array for each number, so that the loops over
a batch vectorise. A lane's result does not depend on the others.
"""

import numpy as np

from drillbay.kernels.advance import FASTEST_SPIN, in_world, tumble_step, tumble_steps
from drillbay.kernels.body import is_loose, is_solved
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.proxy import AWAKE, SOLVED, has_moved
from drillbay.kernels.rotation import Quat, put_frame, quat, rotate
from drillbay.kernels.tree import unsigned
from drillbay.kernels.vector import (
    Mat,
    Vec,
    along,
    invert_symmetric,
    length,
    put,
    scale,
    vec,
)

_LANES = 32
BATCH = np.dtype(
    [
        ("row", "<i8", _LANES),
        ("position", "<f8", (3, _LANES)),  # m, world: of the centre of mass while it turns
        ("orientation", "<f8", (4, _LANES)),
        ("centre", "<f8", (3, _LANES)),  # m, of mass, in the body's frame
        ("spin", "<f8", (3, _LANES)),  # rad/s, world; angular momentum while it turns
        ("inertia", "<f8", (6, _LANES)),  # the upper triangle; its inverse while it turns
        ("steps", "<f8", _LANES),
    ],
    align=True,
)


@kernel
def coast(
    active: Rows,
    tally: Rows,
    bodies: Table,
    poses: Table,
    contacts: Table,
    contact_count: Rows,
    touching: Rows,
    batches: Table,
    solved: Rows,
    gravity: Vec,
    dt: float,
) -> int:
    """Moves the bodies that fly freely. Lists the solver's in `solved`, and returns how many.

    `touching` is scratch that stays all zeros.
    """
    _mark(contacts, contact_count[0], touching, 1)
    batch, lanes, count = batches[0], 0, 0
    for index in range(tally[AWAKE]):
        row = unsigned(active[index])
        body, pose = bodies[row], poses[row]
        # One that was put somewhere in this tick is off the path that the broad phase foresaw.
        if is_loose(body) and body.holders == 0 and not (touching[row] or has_moved(pose)):
            _load(batch, lanes, row, body, pose, gravity, dt)
            lanes += 1
            if lanes == _LANES:
                _fly(batch, lanes, bodies, poses, dt)
                lanes = 0
        elif is_solved(body):
            solved[count] = row
            count += 1
    _fly(batch, lanes, bodies, poses, dt)
    _mark(contacts, contact_count[0], touching, 0)
    tally[SOLVED] = count
    return count


@helper
def _mark(contacts: Table, count: int, touching: Rows, mark: int) -> None:
    for index in range(count):
        touching[contacts[index].pair[0]] = touching[contacts[index].pair[1]] = mark


@inlined
def _load(
    batch: Record, lane: int, row: int, body: Record, pose: Record, gravity: Vec, dt: float
) -> None:
    velocity = along(vec(body.velocity), gravity, dt)
    put(body.velocity, velocity)
    body.impact = body.still = 0.0
    lane &= _LANES - 1  # It tells the compiler that the index is not negative.
    batch.row[lane] = row
    # The mean velocity over the tick traces the parabola exactly.
    mean = along(velocity, gravity, -0.5 * dt)
    _put_vec(batch.position, lane, along(vec(pose.position), mean, dt))
    _put_quat(batch.orientation, lane, quat(pose.orientation))
    _put_vec(batch.centre, lane, vec(body.centre))
    _put_vec(batch.spin, lane, vec(body.spin))
    inertia = body.inertia
    _put_tensor(batch.inertia, lane, (vec(inertia[0]), vec(inertia[1]), vec(inertia[2])))


@helper
def _fly(batch: Record, lanes: int, bodies: Table, poses: Table, dt: float) -> None:
    lopsided = False
    for lane in range(lanes):
        x, y, z = _vec(batch.centre, lane)
        lopsided |= (x != 0.0) | (y != 0.0) | (z != 0.0)
    if lopsided:
        _step_to_centres(batch, lanes, 1.0)
    for lane in range(lanes):
        q, spin = _quat(batch.orientation, lane), _vec(batch.spin, lane)
        spin = scale(spin, FASTEST_SPIN / max(length(spin), FASTEST_SPIN))
        inertia = _tensor(batch.inertia, lane)
        batch.steps[lane] = tumble_steps(spin, dt)
        _put_vec(batch.spin, lane, in_world(q, inertia, spin))
        _put_tensor(batch.inertia, lane, invert_symmetric(inertia))
    step, unfinished = 0.0, lanes
    while unfinished:
        step, unfinished = step + 1.0, 0
        for lane in range(lanes):
            q, steps = _quat(batch.orientation, lane), batch.steps[lane]
            inverse, momentum = _tensor(batch.inertia, lane), _vec(batch.spin, lane)
            turned = tumble_step(q, inverse, momentum, dt / steps)
            _put_quat(batch.orientation, lane, turned if step <= steps else q)
            unfinished += step < steps
    if lopsided:
        _step_to_centres(batch, lanes, -1.0)
    for lane in range(lanes):
        q, inverse = _quat(batch.orientation, lane), _tensor(batch.inertia, lane)
        _put_vec(batch.spin, lane, in_world(q, inverse, _vec(batch.spin, lane)))
    for lane in range(lanes):
        row = unsigned(batch.row[lane])
        put_frame(poses[row], (_vec(batch.position, lane), _quat(batch.orientation, lane)))
        put(bodies[row].spin, _vec(batch.spin, lane))


@helper
def _step_to_centres(batch: Record, lanes: int, way: float) -> None:
    """Takes each position from the body's origin to its centre of mass, or with -1 back."""
    for lane in range(lanes):
        arm = rotate(_quat(batch.orientation, lane), _vec(batch.centre, lane))
        _put_vec(batch.position, lane, along(_vec(batch.position, lane), arm, way))


@inlined
def _vec(lanes: Floats, lane: int) -> Vec:
    return lanes[0, lane], lanes[1, lane], lanes[2, lane]


@inlined
def _put_vec(lanes: Floats, lane: int, a: Vec) -> None:
    lanes[0, lane], lanes[1, lane], lanes[2, lane] = a


@inlined
def _quat(lanes: Floats, lane: int) -> Quat:
    return lanes[0, lane], lanes[1, lane], lanes[2, lane], lanes[3, lane]


@inlined
def _put_quat(lanes: Floats, lane: int, q: Quat) -> None:
    lanes[0, lane], lanes[1, lane], lanes[2, lane], lanes[3, lane] = q


@inlined
def _tensor(lanes: Floats, lane: int) -> Mat:
    xx, xy, xz = _vec(lanes, lane)
    yy, yz, zz = lanes[3, lane], lanes[4, lane], lanes[5, lane]
    return (xx, xy, xz), (xy, yy, yz), (xz, yz, zz)


@inlined
def _put_tensor(lanes: Floats, lane: int, tensor: Mat) -> None:
    _put_vec(lanes, lane, tensor[0])
    lanes[3, lane], lanes[4, lane], lanes[5, lane] = tensor[1][1], tensor[1][2], tensor[2][2]
