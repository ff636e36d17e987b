"""Finds what bodies touch, and what they may pass through."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import CONTACTS, Body, Repose
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.pose import Pose
from drillbay.components.snap import SOCKETS, Snappable, SnapZone
from drillbay.ecs import World, bind
from drillbay.kernels.body import FREE
from drillbay.kernels.contacts import find_contacts
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.passage import update_passages
from drillbay.kernels.touch import PATCHES_SHAPE
from drillbay.systems.neighbour import Neighbours


def passages(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    return bind(
        update_passages,
        near.active,
        near.tally,
        near.tree,
        *world.tables(Body, Collider, Pose),
        world.pool(SHAPES).items,
        *world.tables(Snappable, SnapZone),
        world.pool(SOCKETS).items,
        np.zeros(SIMPLEX_SHAPE),
    )


def contacts(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    pool, tick = world.pool(CONTACTS), np.zeros(1, np.int64)
    find = bind(
        find_contacts,
        *(near.pairs, near.tally, near.proxies, *world.tables(Body, Collider, Pose)),
        *(world.pool(SHAPES).items, world.table(Repose), pool.items, pool.count),
        np.zeros(len(pool.items), CONTACTS.dtype),
        np.zeros(len(pool.items), np.int64),
        *(np.zeros(SIMPLEX_SHAPE), np.zeros(PATCHES_SHAPE), tick, dt),
    )

    def step() -> None:
        tick[0] = world.tick
        if not find():
            pool.reserve(2 * len(pool.items))
            contacts(near, world, dt)()

    return step


def reserve_contacts(world: World) -> None:
    """Makes room for the free bodies to lie in a heap. A pool that grows has every system asked
    again, which would make that tick a slow one."""
    free = int(np.count_nonzero(world.table(Body)["mode"] == FREE))
    world.pool(CONTACTS).reserve(64 + 4 * free)
