"""Where the bodies truly are, by a method that neither side uses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_Array = NDArray[np.float64]
_STEPS_PER_SECOND = 2400


class Bricks(NamedTuple):
    """Each has its centre of mass at its origin, and its principal axes along its own."""

    half_sizes: _Array
    masses: _Array
    inertias: _Array
    positions: _Array
    orientations: _Array
    """Quaternions, x y z w."""
    velocities: _Array
    spins: _Array
    """In each brick's own frame."""


def flown(bricks: Bricks, gravity: _Array, seconds: float) -> tuple[_Array, _Array]:
    """Positions on the exact parabolas, and orientations from Euler's equations by RK4.

    Its steps are a tenth of a tick, so its error is a ten-thousandth of that of a tick's.
    """
    inertias = bricks.inertias.T

    def rate(state: _Array) -> _Array:
        axis, w, spin = state[:3], state[3], state[4:]
        turning = w * spin + np.cross(axis, spin, axis=0)
        gyroscopic = np.cross(inertias * spin, spin, axis=0) / inertias
        return np.vstack([0.5 * turning, -0.5 * (axis * spin).sum(axis=0), gyroscopic])

    steps = round(seconds * _STEPS_PER_SECOND)
    state, step = np.vstack([bricks.orientations.T, bricks.spins.T]), seconds / steps
    for _ in range(steps):
        first = rate(state)
        second = rate(state + 0.5 * step * first)
        third = rate(state + 0.5 * step * second)
        state = state + step / 6.0 * (first + 2.0 * (second + third) + rate(state + step * third))
    positions = bricks.positions + bricks.velocities * seconds + 0.5 * gravity * seconds**2
    return positions, (state[:4] / np.linalg.norm(state[:4], axis=0)).T


def largest_turn(first: _Array, second: _Array) -> float:
    """The largest angle between two sets of nearly equal orientations, in radians."""
    alike = np.sign((first * second).sum(axis=1, keepdims=True))
    return 2.0 * float(np.linalg.norm(first - alike * second, axis=1).max())
