"""One step of a free body's motion."""

import math

import numpy as np

from drillbay.kernels.inline import inlined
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
    add,
    along,
    capped,
    cross,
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

FASTEST_SPIN = 240.0
"""rad/s: a radian a tick, beyond which a step no longer follows the turn."""
_GYROSCOPIC = 0.5  # rad/s from which a body in contact tumbles too
_SMALL_TURN = 0.005  # rad under which two terms give a half angle's sine and cosine
_TUMBLE_STEP = 0.05  # rad at most in one Runge-Kutta step


@helper
def advance(body: Record, mover: Record, pose: Record, gravity: Vec, dt: float) -> None:
    velocity, spin = vec(mover.velocity), capped(vec(mover.spin), FASTEST_SPIN)
    orientation = quat(pose.orientation)
    if body.holders == 0 and body.impact == 0.0:
        # In free flight the mean velocity over the tick traces the parabola exactly.
        velocity = along(velocity, gravity, -0.5 * dt)
    if body.holders == 0 and (body.impact == 0.0 or length(spin) > _GYROSCOPIC):
        orientation, spin = tumble(orientation, spin, mat(body.inertia), dt)
    else:
        orientation = _nudged(orientation, scale(spin, dt))
    put(mover.spin, spin)
    centre = along(vec(mover.centre), velocity, dt)
    put_frame(pose, (sub(centre, rotate(orientation, vec(body.centre))), orientation))


@inlined
def _nudged(q: Quat, turn: Vec) -> Quat:
    """As `turned`, and much quicker for a body that is nearly at rest."""
    square = dot(turn, turn)
    if square > _SMALL_TURN * _SMALL_TURN:
        return turned(q, turn)
    return normalised(multiply(scale(turn, 0.5 - square / 48.0) + (1.0 - square / 8.0,), q))


@helper
def tumble(q: Quat, spin: Vec, inertia: Mat, dt: float) -> tuple[Quat, Vec]:
    """A torque-free turn, by Runge-Kutta steps that keep its angular momentum."""
    momentum, inverse = in_world(q, inertia, spin), invert_symmetric(inertia)
    steps = tumble_steps(spin, dt)
    for _ in range(int(steps)):
        q = tumble_step(q, inverse, momentum, dt / steps)
    return q, in_world(q, inverse, momentum)


@inlined
def tumble_steps(spin: Vec, dt: float) -> float:
    return float(1.0 + np.floor(length(spin) * (dt / _TUMBLE_STEP)))


@inlined
def in_world(q: Quat, tensor: Mat, a: Vec) -> Vec:
    """A tensor of the body's frame, times a vector of the world's."""
    return rotate(q, times(tensor, unrotate(q, a)))


@inlined
def tumble_step(q: Quat, inverse_inertia: Mat, momentum: Vec, seconds: float) -> Quat:
    half = 0.5 * seconds  # A quaternion turns at half the body's rate.
    first = _rate(q, inverse_inertia, momentum)
    second = _rate(_stepped(q, first, 0.5 * half), inverse_inertia, momentum)
    third = _rate(_stepped(q, second, 0.5 * half), inverse_inertia, momentum)
    fourth = _rate(_stepped(q, third, half), inverse_inertia, momentum)
    total = _stepped(_stepped(first, fourth, 1.0), _stepped(second, third, 1.0), 2.0)
    x, y, z, w = _stepped(q, total, half * (1.0 / 6.0))
    shrink = 1.0 / math.sqrt(x * x + y * y + z * z + w * w)
    return x * shrink, y * shrink, z * shrink, w * shrink


@inlined
def _rate(q: Quat, inverse_inertia: Mat, momentum: Vec) -> Quat:
    """Twice the rate at which `q` changes. Within a step it is not quite of unit length."""
    axis, w = (q[0], q[1], q[2]), q[3]
    twice = scale(cross(momentum, axis), 2.0 / (dot(axis, axis) + w * w))
    spin = times(inverse_inertia, add(along(momentum, twice, w), cross(twice, axis)))
    return along(cross(axis, spin), spin, w) + (-dot(axis, spin),)


@inlined
def _stepped(q: Quat, rate: Quat, h: float) -> Quat:
    return (q[0] + rate[0] * h, q[1] + rate[1] * h, q[2] + rate[2] * h, q[3] + rate[3] * h)
