"""The stages of the rigid-body solver."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import CONTACTS, Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.pose import Pose
from drillbay.components.snap import SOCKETS, Snappable, SnapZone
from drillbay.ecs import World, bind
from drillbay.kernels.contact_rows import CONTACT_ROW
from drillbay.kernels.contacts import find_contacts
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.hold import HOLD_ROW
from drillbay.kernels.manifold import POLYGONS_SHAPE
from drillbay.kernels.mover import MOVER
from drillbay.kernels.passage import update_passages
from drillbay.kernels.solver import solve
from drillbay.kernels.vector import Vec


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
    scratch = np.zeros_like(pool.items), np.zeros(SIMPLEX_SHAPE), np.zeros(POLYGONS_SHAPE)
    find = bind(find_contacts, *_solids(world), pool.items, pool.count, *scratch, dt)

    def step() -> None:
        if not find():
            pool.reserve(2 * len(pool.items))
            contacts(world, dt)()

    return step


def bodies(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    pool, hand_rows = world.pool(CONTACTS), world.rows(Hand, Grip)
    return bind(
        solve,
        world.rows(Body, Pose),
        hand_rows,
        *world.tables(Body, Collider, Pose),
        world.pool(SHAPES).items,
        *world.tables(Hand, Grip, Grabbable),
        pool.items,
        pool.count,
        np.zeros(world.capacity, MOVER),
        np.zeros(len(pool.items), CONTACT_ROW),
        np.zeros(len(hand_rows), HOLD_ROW),
        gravity,
        dt,
    )


def _solids(world: World) -> tuple[np.ndarray, ...]:
    return (
        world.rows(Body, Collider, Pose),
        world.rows(Collider, Pose),
        *world.tables(Body, Collider, Pose),
        world.pool(SHAPES).items,
    )
