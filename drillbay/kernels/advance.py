"""One step of a free body's motion."""

import math
from typing import TypeAlias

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
_TUMBLE_STEP = 0.1  # rad at most in one step

_Series: TypeAlias = tuple[Vec, Vec, Vec, Vec, Vec]
"""The Taylor coefficients of a spin in the body's frame, with one step as the unit of time."""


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
    """A torque-free turn, by steps that keep its angular momentum."""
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
    """A step of fifth order."""
    turn = _whole_turn(_spin_series(unrotate(q, momentum), inverse_inertia, seconds))
    square = 0.25 * dot(turn, turn)
    tangent = 0.5 + square * (1.0 / 6.0 + square * (1.0 / 15.0 + square * (17.0 / 630.0)))
    x, y, z, w = multiply(q, scale(turn, tangent) + (1.0,))  # tan(angle / 2) along the axis
    shrink = 1.0 / math.sqrt(x * x + y * y + z * z + w * w)
    return x * shrink, y * shrink, z * shrink, w * shrink


@inlined
def _spin_series(l0: Vec, inverse_inertia: Mat, seconds: float) -> _Series:
    """From Euler's equations in the body's frame, dL/dt = L x w, taken term by term."""
    first, second, third = inverse_inertia
    to_spin = scale(first, seconds), scale(second, seconds), scale(third, seconds)
    w0 = times(to_spin, l0)
    l1 = cross(l0, w0)
    w1 = times(to_spin, l1)
    l2 = scale(add(cross(l0, w1), cross(l1, w0)), 1.0 / 2.0)
    w2 = times(to_spin, l2)
    l3 = scale(add(add(cross(l0, w2), cross(l1, w1)), cross(l2, w0)), 1.0 / 3.0)
    w3 = times(to_spin, l3)
    l4 = add(add(cross(l0, w3), cross(l1, w2)), add(cross(l2, w1), cross(l3, w0)))
    return w0, w1, w2, w3, times(to_spin, scale(l4, 1.0 / 4.0))


@inlined
def _whole_turn(spin: _Series) -> Vec:
    """Magnus's expansion: the spin's integral, and what comes of turns not commuting."""
    w0, w1, w2, w3, w4 = spin
    integral = along(along(w0, w1, 1.0 / 2.0), w2, 1.0 / 3.0)
    integral = along(along(integral, w3, 1.0 / 4.0), w4, 1.0 / 5.0)
    drift = cross(w0, w1)
    with_first = along(scale(add(w1, w2), 1.0 / 12.0), w3, 3.0 / 40.0)
    with_first = along(with_first, cross(w0, along(w2, drift, -0.5)), 1.0 / 360.0)
    with_second = along(scale(w2, 1.0 / 60.0), drift, -1.0 / 240.0)
    return add(integral, add(cross(w0, with_first), cross(w1, with_second)))
