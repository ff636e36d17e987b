"""Opens a tick: takes note of what moved in the last one."""

from drillbay.kernels.body import ASLEEP, FREE
from drillbay.kernels.collider import fit_bounds
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.rotation import frame_of, put_quat, quat
from drillbay.kernels.vector import put, vec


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
    """Refits the bounds of what moved, marks it as stirred, and remembers every pose."""
    event_count[0] = 0
    for row in rows:
        pose, collider = poses[row], colliders[row]
        frame, collider.stirred = frame_of(pose), 0
        if frame == (vec(pose.last_position), quat(pose.last_orientation)):
            continue
        if collider.present:
            put(collider.last_low, vec(collider.low))
            put(collider.last_high, vec(collider.high))
            fit_bounds(collider, frame, shapes)
            # A body that is itself about to sleep leaves its neighbours in peace.
            collider.stirred = bodies[row].mode != ASLEEP and bodies[row].still == 0.0
        put(pose.last_position, frame[0])
        put_quat(pose.last_orientation, frame[1])
    for row in body_rows:
        body = bodies[row]
        if body.support != NONE and not colliders[body.support].present:
            body.support = NONE
            if body.mode == ASLEEP:
                body.mode = FREE
