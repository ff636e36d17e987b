"""The velocity with which a jet must leave, to land on a given place."""

from drillbay.kernels.vector import Vec, along, distance, length, scale, sub

EXIT_SPEED, FASTEST = 0.7, 2.0
"""m/s: the usual, and the most."""
_STEP, _STEPS = 0.002, 5000  # s between the flight times that are tried, and how many


def launch(outlet: Vec, target: Vec, hint: Vec, gravity: Vec) -> Vec:
    """Every flight time has one velocity that arrives. Of those that are slow enough, this is the
    nearest to the usual speed along `hint`. If none is, it is the slowest."""
    offset, usual = sub(target, outlet), scale(hint, EXIT_SPEED)
    times = (_STEP * step for step in range(1, _STEPS + 1))
    velocities = [along(scale(offset, 1.0 / time), gravity, -0.5 * time) for time in times]
    allowed = [velocity for velocity in velocities if length(velocity) <= FASTEST]
    return (
        min(allowed, key=lambda v: distance(v, usual)) if allowed else min(velocities, key=length)
    )
