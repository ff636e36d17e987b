"""A body as the solver holds it for one tick. One that cannot be pushed has no inverse mass."""

import numpy as np

from drillbay.kernels.jit import Record, helper
from drillbay.kernels.vector import Vec, add, along, cross, dot, mat, put, times, vec

MOVER = np.dtype(
    [
        ("centre", "<f8", 3),  # m, world
        ("velocity", "<f8", 3),
        ("spin", "<f8", 3),
        ("inverse_mass", "<f8"),
        ("inverse_inertia", "<f8", (3, 3)),  # world
    ],
    align=True,
)


@helper
def velocity_at(mover: Record, arm: Vec) -> Vec:
    """Of the point at `arm` from the centre of mass."""
    return add(vec(mover.velocity), cross(vec(mover.spin), arm))


@helper
def twist(mover: Record, impulse: Vec) -> None:
    put(mover.spin, add(vec(mover.spin), times(mat(mover.inverse_inertia), impulse)))


@helper
def push(mover: Record, arm: Vec, impulse: Vec) -> None:
    put(mover.velocity, along(vec(mover.velocity), impulse, mover.inverse_mass))
    twist(mover, cross(arm, impulse))


@helper
def response(mover: Record, arm: Vec, impulse: Vec) -> Vec:
    """The change in the velocity at `arm` that an impulse there would make."""
    turn = times(mat(mover.inverse_inertia), cross(arm, impulse))
    return along(cross(turn, arm), impulse, mover.inverse_mass)


@helper
def give(mover: Record, arm: Vec, direction: Vec) -> float:
    """The inverse of the mass that a push along `direction` at `arm` meets."""
    return dot(response(mover, arm, direction), direction)
