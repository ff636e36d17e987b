"""Finds what bodies touch, and what they may pass through."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import CONTACTS, Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.pose import Pose
from drillbay.components.snap import SOCKETS, Snappable, SnapZone
from drillbay.ecs import World, bind
from drillbay.kernels.contacts import find_contacts
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.passage import update_passages
from drillbay.kernels.touch import PATCHES_SHAPE
from drillbay.systems.neighbour import Neighbours


def passages(world: World, dt: float) -> Callable[[], object]:
    return bind(
        update_passages,
        world.rows(Body, Collider, Pose),
        world.rows(Collider, Pose),
        *world.tables(Body, Collider, Pose),
        world.pool(SHAPES).items,
        *world.tables(Snappable, SnapZone),
        world.pool(SOCKETS).items,
        np.zeros(SIMPLEX_SHAPE),
    )


def contacts(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    pool = world.pool(CONTACTS)
    bodies, colliders, poses = world.tables(Body, Collider, Pose)
    solids = near.proxies, bodies, colliders, poses, world.pool(SHAPES).items
    scratch = np.zeros_like(pool.items), np.zeros(SIMPLEX_SHAPE), np.zeros(PATCHES_SHAPE)

    def step() -> None:
        if not find_contacts(near.pairs, near.tally, *solids, pool.items, pool.count, *scratch, dt):
            pool.reserve(2 * len(pool.items))
            contacts(near, world, dt)()

    return step
