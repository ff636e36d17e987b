"""Opens a tick: takes note of what moved in the last one."""

from drillbay.kernels.body import ASLEEP, FREE
from drillbay.kernels.bounds import bounds_of, joined, within
from drillbay.kernels.collider import fit_bounds
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.rotation import frame_of, put_quat, quat
from drillbay.kernels.vector import distance, put, vec

_WAKING_MARGIN = 0.004  # m


@kernel
def follow_poses(
    rows: Rows,
    body_rows: Rows,
    poses: Table,
    colliders: Table,
    bodies: Table,
    shapes: Table,
    event_count: Rows,
) -> None:
    """Refits the bounds of what moved, wakes the sleepers near it, and remembers every pose."""
    event_count[0] = 0
    for row in rows:
        pose, collider = poses[row], colliders[row]
        frame = frame_of(pose)
        if frame == (vec(pose.last_position), quat(pose.last_orientation)):
            continue
        if collider.present:
            before = bounds_of(collider)
            fit_bounds(collider, frame, shapes)
            # A body that is itself about to sleep leaves its neighbours in peace.
            if bodies[row].mode != ASLEEP and bodies[row].still == 0.0:
                swept = joined(before, bounds_of(collider))
                margin = _WAKING_MARGIN + 2.0 * distance(frame[0], vec(pose.last_position))
                for other in body_rows:
                    asleep = bodies[other].mode == ASLEEP
                    if asleep and within(swept, bounds_of(colliders[other]), margin):
                        bodies[other].mode = FREE
        put(pose.last_position, frame[0])
        put_quat(pose.last_orientation, frame[1])
    for row in body_rows:
        body = bodies[row]
        if body.support != NONE and not colliders[body.support].present:
            body.support = NONE
            if body.mode == ASLEEP:
                body.mode = FREE
