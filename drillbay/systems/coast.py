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
from drillbay.systems.scratch import aligned


def coasting(
    near: Neighbours, gravity: Vec, world: World, dt: float
) -> tuple[Callable[[], int], Rows]:
    """The call, and the list that it starts with the solver's rows. It returns their number."""
    contacts = world.pool(CONTACTS)
    state = *world.tables(Body, Pose), contacts.items, contacts.count
    scratch = np.zeros(world.capacity, np.int64), aligned(1, BATCH), near.solved
    return bind(coast, near.active, near.tally, *state, *scratch, gravity, dt), near.solved
