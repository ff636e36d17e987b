"""Stops fast bodies at what they would have passed through."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.sweep import SWEEP, claim_paths, stop_at_impacts
from drillbay.kernels.vector import Vec
from drillbay.systems.neighbour import Neighbours


def sweeps(near: Neighbours, gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    bodies, colliders, poses = world.tables(Body, Collider, Pose)
    marks, simplex = np.zeros(world.capacity, SWEEP), np.zeros(SIMPLEX_SHAPE)
    solids = bodies, colliders, poses, world.pool(SHAPES).items, near.proxies
    claim = bind(claim_paths, near.rows, bodies, colliders, poses, near.proxies, marks)

    def stop() -> None:
        stop_at_impacts(near.rows, near.pairs, near.tally, *solids, marks, simplex, gravity, dt)

    def step() -> None:
        any_fast, stale = claim()
        if stale:
            near.update()
        if any_fast:
            stop()

    stop()  # With nothing marked as fast, it only sees to it that the kernel is compiled.
    return step
