"""Scripted spinning and oscillation, and the clocks of clips."""

from drillbay.kernels.jit import Rows, Table, kernel
from drillbay.kernels.rotation import about, multiply, put_quat, quat
from drillbay.kernels.scalar import PI, sin_cos
from drillbay.kernels.vector import along, put, vec

_PERIOD = 4.0 * PI  # of a quaternion


@kernel
def animate(rows: Rows, motions: Table, poses: Table, bodies: Table, dt: float) -> None:
    for row in rows:
        motion = motions[row]
        if bodies[row].handled and not motion.plays:
            motion.running = 0
        if not motion.running:
            continue
        motion.phase += motion.speed * dt
        if motion.plays:
            continue
        motion.phase -= _PERIOD * int(motion.phase / _PERIOD)
        direction = vec(motion.direction)
        if motion.spins:
            turn = about(direction, motion.phase)
            put_quat(poses[row].orientation, multiply(turn, quat(motion.orientation)))
        else:
            travel = motion.amplitude * sin_cos(motion.phase)[0]
            put(poses[row].position, along(vec(motion.position), direction, travel))
