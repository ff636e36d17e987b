"""Keeps the energy of a linkage that is whipped about.

Centrifugal and Coriolis efforts are taken from the start of each tick. That is accurate at a
machine's speeds, but feeds or drains a link that is spinning fast.
"""

import math

from drillbay.kernels.body import FREE
from drillbay.kernels.jit import NONE, Record, Table, helper
from drillbay.kernels.linkage import link_motion
from drillbay.kernels.vector import ZERO, Vec, along, dot, scale, vec

_FAST = 0.02  # rad or m in a tick, from which the energy is watched
_MOST_GAIN = 1.02  # of speed in one tick


@helper
def is_whipped(linkage: Record, dt: float) -> bool:
    for k in range(linkage.freedoms):
        turns = k >= 3 or linkage.joint[k] != NONE
        if turns and abs(linkage.speed[k]) * dt > _FAST:
            return True
    return False


@helper
def earned_energy(linkage: Record, links: Table, bodies: Table, gravity: Vec, dt: float) -> float:
    """The kinetic energy that the tick's impulses and gravity account for, once it is solved."""
    energy = 0.0
    for k in range(linkage.freedoms):
        # `mass` holds its own Cholesky factor by now.
        share, effort = 0.0, linkage.bias[k]
        for j in range(k, linkage.freedoms):
            share += linkage.mass[j, k] * linkage.speed[j]
        for index in range(linkage.first, linkage.first + linkage.count):
            effort += bodies[links[index].row].mass * dot(gravity, vec(links[index].linear[k]))
        energy += 0.5 * (share * share + effort * (linkage.began[k] + linkage.speed[k]) * dt)
    return energy


@helper
def keep_energy(linkage: Record, links: Table, bodies: Table, earned: float) -> None:
    """After `weigh`: scales all but the flight of the whole, to the energy that it earned."""
    energy, mass, momentum = 0.0, 0.0, ZERO
    for k in range(linkage.freedoms):
        for j in range(k + 1):
            share = 0.5 if j == k else 1.0
            energy += share * linkage.mass[k, j] * linkage.speed[k] * linkage.speed[j]
    for index in range(linkage.first, linkage.first + linkage.count):
        body = bodies[links[index].row]
        mass += body.mass
        momentum = along(momentum, link_motion(links[index], linkage, 0.0)[0], body.mass)
    floats = bodies[links[linkage.first].row].mode == FREE
    drift = scale(momentum, 1.0 / mass) if floats else ZERO
    flight = 0.5 * dot(drift, momentum)
    if energy > flight:
        kept = min(math.sqrt(max(earned - flight, 0.0) / (energy - flight)), _MOST_GAIN)
        for k in range(linkage.freedoms):
            steady = drift[k] if k < 3 else 0.0
            linkage.speed[k] = steady + kept * (linkage.speed[k] - steady)
