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


def passages(world: World, dt: float) -> Callable[[], object]:
    return bind(
        update_passages,
        *_solids(world),
        *world.tables(Snappable, SnapZone),
        world.pool(SOCKETS).items,
        np.zeros(SIMPLEX_SHAPE),
    )


def contacts(world: World, dt: float) -> Callable[[], object]:
    pool = world.pool(CONTACTS)
    scratch = np.zeros_like(pool.items), np.zeros(SIMPLEX_SHAPE), np.zeros(PATCHES_SHAPE)
    find = bind(find_contacts, *_solids(world), pool.items, pool.count, *scratch, dt)

    def step() -> None:
        if not find():
            pool.reserve(2 * len(pool.items))
            contacts(world, dt)()

    return step


def _solids(world: World) -> tuple[np.ndarray, ...]:
    return (
        world.rows(Body, Collider, Pose),
        world.rows(Collider, Pose),
        *world.tables(Body, Collider, Pose),
        world.pool(SHAPES).items,
    )
