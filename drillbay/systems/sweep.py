"""Stops fast bodies at what they would have passed through."""

from collections.abc import Callable

import numpy as np

from drillbay.ecs import World, bind
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.sweep import ALL_SLOW, STALE, SWEEP, claim_paths, stop_at_impacts
from drillbay.kernels.vector import Vec
from drillbay.systems.neighbour import Neighbours, relisting, solids_in


def sweeps(near: Neighbours, gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    solids, scratch = solids_in(world), (np.zeros(world.capacity, SWEEP), np.zeros(SIMPLEX_SHAPE))
    claim = bind(claim_paths, near.active, near.solved, near.claims, solids)
    relist = relisting(near, world)
    index = near.listed, near.pairs, near.claims
    stop = bind(stop_at_impacts, *index, solids, *scratch, gravity, dt)

    def step() -> None:
        found = claim()
        if found == STALE and not relist():
            sweeps(near, gravity, world, dt)()
        elif found != ALL_SLOW:
            stop()

    return step
