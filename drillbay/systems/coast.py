"""Flies the bodies that need no solver."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import CONTACTS, Body
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.coast import BATCH, coast
from drillbay.kernels.jit import Rows
from drillbay.kernels.vector import Vec
from drillbay.systems.neighbour import Neighbours


def coasting(
    near: Neighbours, gravity: Vec, world: World, dt: float
) -> tuple[Callable[[], int], Rows]:
    """The call, and the list that it starts with the solver's rows. It returns their number."""
    contacts, (touching, left) = world.pool(CONTACTS), np.zeros((2, world.capacity), np.int64)
    state = *world.tables(Body, Pose), contacts.items, contacts.count
    scratch = touching, np.zeros(1, BATCH), left
    return bind(coast, near.active, near.tally, *state, *scratch, gravity, dt), left
