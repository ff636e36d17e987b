"""One step of a free body's motion."""

from drillbay.kernels.jit import Record, helper
from drillbay.kernels.rotation import (
    Quat,
    multiply,
    normalised,
    put_frame,
    quat,
    rotate,
    turned,
    unrotate,
)
from drillbay.kernels.vector import (
    Mat,
    Vec,
    along,
    capped,
    invert_symmetric,
    length,
    mat,
    put,
    scale,
    sub,
    times,
    vec,
)

FASTEST_SPIN = 240.0
"""rad/s: a radian a tick, beyond which a step no longer follows the turn."""
_GYROSCOPIC = 0.5  # rad/s from which a body in contact tumbles too
_TUMBLE_STEP = 0.05  # rad at most in one Runge-Kutta step


@helper
def advance(body: Record, mover: Record, pose: Record, gravity: Vec, dt: float) -> None:
    velocity, spin = vec(mover.velocity), capped(vec(mover.spin), FASTEST_SPIN)
    orientation = quat(pose.orientation)
    if body.holders == 0 and body.impact == 0.0:
        # In free flight the mean velocity over the tick traces the parabola exactly.
        velocity = along(velocity, gravity, -0.5 * dt)
    if body.holders == 0 and (body.impact == 0.0 or length(spin) > _GYROSCOPIC):
        orientation, spin = _tumble(orientation, spin, mat(body.inertia), dt)
    else:
        orientation = turned(orientation, scale(spin, dt))
    put(mover.spin, spin)
    centre = along(vec(mover.centre), velocity, dt)
    put_frame(pose, (sub(centre, rotate(orientation, vec(body.centre))), orientation))


@helper
def _tumble(q: Quat, spin: Vec, inertia: Mat, dt: float) -> tuple[Quat, Vec]:
    """A torque-free turn, by Runge-Kutta steps that keep its angular momentum."""
    momentum = rotate(q, times(inertia, unrotate(q, spin)))
    inverse = invert_symmetric(inertia)
    steps = 1 + int(length(spin) * dt / _TUMBLE_STEP)
    half = 0.5 * dt / steps
    for _ in range(steps):
        total, trial = q, q
        for weight, reach in ((1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)):
            rate = multiply(_spin_of(normalised(trial), inverse, momentum) + (0.0,), trial)
            total = _stepped(total, rate, half * weight / 6.0)
            trial = _stepped(q, rate, half * reach)
        q = normalised(total)
    return q, _spin_of(q, inverse, momentum)


@helper
def _spin_of(q: Quat, inverse_inertia: Mat, momentum: Vec) -> Vec:
    return rotate(q, times(inverse_inertia, unrotate(q, momentum)))


@helper
def _stepped(q: Quat, rate: Quat, h: float) -> Quat:
    return (q[0] + rate[0] * h, q[1] + rate[1] * h, q[2] + rate[2] * h, q[3] + rate[3] * h)
