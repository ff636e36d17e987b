"""The rigid-body solver."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import CONTACTS, Body, Restless
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.joint import Joint
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind, bind_rows, unless_empty
from drillbay.kernels.blocks import BLOCK_SYSTEM
from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.bundle import (
    BUNDLE,
    BUNDLE_LINE,
    BUNDLE_POINT,
    BUNDLE_WATCH,
    COLOUR_SLOTS,
    COLOURS,
)
from drillbay.kernels.cluster import CLUSTERS
from drillbay.kernels.contact_rows import CONTACT_ROW
from drillbay.kernels.hold import HOLD_ROW
from drillbay.kernels.island import wake_islands
from drillbay.kernels.jit import Table
from drillbay.kernels.joint import place_links, prepare_linkages
from drillbay.kernels.mover import MOVER
from drillbay.kernels.proxy import RISEN
from drillbay.kernels.solver import solve
from drillbay.kernels.stack import STACK_ROW
from drillbay.kernels.vector import Vec
from drillbay.kernels.wide import WIDTH
from drillbay.systems.coast import coasting
from drillbay.systems.joint import gather_linkages
from drillbay.systems.neighbour import Neighbours, surveying
from drillbay.systems.scratch import aligned


def islands(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    stirred = np.zeros(world.capacity, np.int64)
    wake = bind(wake_islands, world.rows(Body), world.table(Body), stirred)
    survey, tally = surveying(near, world, dt), near.tally
    restless, still = world.rows(Body, Restless), world.table(Body)["still"]

    def step() -> None:
        if len(restless):
            still[restless] = 0.0
        if tally[RISEN]:
            wake()
            survey()

    return step


def bodies(near: Neighbours, gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    pool, hand_rows = world.pool(CONTACTS), world.rows(Hand, Grip)
    linkages, links = gather_linkages(world)
    jointed = (linkages, links, *world.tables(Joint, Body, Pose), gravity, dt)
    prepare = unless_empty(linkages, bind(prepare_linkages, *jointed))
    place = unless_empty(linkages, bind(place_links, *jointed))
    fly, rows = coasting(near, gravity, world, dt)
    move = bind_rows(
        solve,
        rows,
        hand_rows,
        *world.tables(Body, Collider, Pose),
        world.pool(SHAPES).items,
        *world.tables(Hand, Grip, Grabbable, Joint),
        linkages,
        links,
        pool.items,
        pool.count,
        np.zeros(world.capacity, MOVER),
        np.zeros(len(pool.items), CONTACT_ROW),
        np.zeros(len(hand_rows), HOLD_ROW),
        np.zeros(world.capacity, np.int64),
        np.zeros(max(world.capacity, len(pool.items)), CLUSTERS),
        np.zeros(len(pool.items), STACK_ROW),
        np.zeros(1, BLOCK_SYSTEM),
        *_room_for_bundles(len(pool.items)),
        gravity,
        dt,
    )

    def step() -> None:
        prepare()
        if count := fly():
            move(count)
        place()

    return step


def _room_for_bundles(contacts: int) -> tuple[Table, ...]:
    bundles = contacts // WIDTH + COLOURS  # The last of each colour need not be full.
    points = bundles * CONTACT_POINTS
    return (
        np.zeros((4, max(contacts, COLOUR_SLOTS)), np.int64),
        aligned(bundles, BUNDLE),
        aligned(points, BUNDLE_POINT),
        aligned(3 * points, BUNDLE_LINE).reshape(points, 3),
        np.zeros(bundles, BUNDLE_WATCH),
    )
