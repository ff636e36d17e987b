"""The broad phase, and the lists of what is awake."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.jit import Rows, Table
from drillbay.kernels.neighbour import claim_space, find_near
from drillbay.kernels.pairs import plant_tree, start_proxies, update_pairs
from drillbay.kernels.proxy import MOVED, PROXY, TALLY_SIZE, UNTIL_REBUILD, Solids
from drillbay.kernels.tree import BOX, empty_tree
from drillbay.systems.scratch import aligned


class Neighbours:
    """What is awake, what is where, and what is near what, for the systems of one world.

    It is no state: one that has been kept up and a new one give the same results.
    """

    def __init__(self) -> None:
        self.rows = self.moved = np.zeros(0, np.int64)
        self.tally = np.zeros(TALLY_SIZE, np.int64)
        self.listed, self.fresh, self.pairs = np.zeros((3, 64), np.int64)
        self.new = False
        """It has been made anew since the last tick began."""

    def follow(self, world: World, moved: Rows) -> None:
        """Starts anew if the world's structure has changed. It forgets this tick's pairs."""
        rows = world.rows(Collider, Pose)
        if rows is self.rows:
            return
        self.rows, self.body_rows, self.new = rows, world.rows(Body, Pose), True
        self.proxies, self.tally = aligned(world.capacity, PROXY), np.zeros(TALLY_SIZE, np.int64)
        self.moved, self.active, self.solved, outgrown = np.zeros((4, world.capacity), np.int64)
        self.tree = empty_tree(len(rows), world.capacity)
        self.claims = self.proxies, outgrown, self.tally, _share_out_boxes(self.proxies, world)
        self.moved[: len(moved)], self.tally[MOVED] = moved, len(moved)
        rooms = self.proxies["room_low"], self.proxies["room_high"]
        self.replant = bind(plant_tree, rows, self.tree, *rooms, self.tally)
        bind(start_proxies, rows, self.claims, solids_in(world))()
        self.replant()
        world.invalidate()

    def lengthen(self, world: World) -> None:
        self.listed = np.pad(self.listed, (0, 3 * len(self.listed)))
        self.fresh, self.pairs = np.zeros((2, len(self.listed)), np.int64)
        world.invalidate()


def _share_out_boxes(proxies: Table, world: World) -> Table:
    counts = world.table(Collider)["count"]
    counts = counts * ((counts > 1) & (world.table(Body)["present"] == 0))
    ends = np.cumsum(counts)
    proxies["boxes"] = np.column_stack([ends - counts, ends])
    return np.zeros(ends[-1], BOX)


def solids_in(world: World) -> Solids:
    return world.table(Body), world.table(Collider), world.table(Pose), world.pool(SHAPES).items


def relisting(near: Neighbours, world: World) -> Callable[[], bool]:
    """A call that brings `near.listed` up to date. Its False says that `near` has new lists."""
    update = bind(update_pairs, near.claims, near.tree, near.listed, near.fresh)
    tally = near.tally

    def relist() -> bool:
        if tally[UNTIL_REBUILD] < 0:
            near.replant()
        if update():
            return True
        near.lengthen(world)
        relisting(near, world)()
        return False

    return relist


def neighbours(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    near.follow(world, near.moved[: near.tally[MOVED]])  # It may have changed within this tick.
    return surveying(near, world, dt)


def surveying(near: Neighbours, world: World, dt: float) -> Callable[[], None]:
    """A call that lists what is awake and this tick's pairs, and wakes what is stirred."""
    solids, spare = solids_in(world), np.zeros(2 * len(near.moved), np.int64)
    lists = near.body_rows, near.moved, near.active, spare
    claim, relist = bind(claim_space, *lists, near.claims, solids, dt), relisting(near, world)
    find = bind(find_near, near.listed, near.pairs, near.claims, solids)

    def survey() -> None:
        woke = True
        while woke:  # What has just woken has neighbours to list.
            if claim() and not relist():
                surveying(near, world, dt)()
                return
            woke = find()

    return survey
