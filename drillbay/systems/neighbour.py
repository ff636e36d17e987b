"""The broad phase."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.neighbour import claim_space, wake_sleepers
from drillbay.kernels.pairs import update_pairs
from drillbay.kernels.proxy import PROXY


class Neighbours:
    """The list of near pairs, which the `neighbours` system keeps for the stages after it.

    It is no state: a list that has been kept up and a new one give the same results.
    """

    def reset(self, world: World) -> None:
        self.rows = world.rows(Collider, Pose)
        self.proxies = np.zeros(world.capacity, PROXY)
        self.proxies["outgrown"] = 1
        self.pairs, self.tally = np.zeros(64, np.int64), np.zeros(2, np.int64)
        self._fresh = np.zeros_like(self.pairs)
        self._leaves = np.zeros(1 << len(self.rows).bit_length(), np.int64)
        self._tree = np.zeros((2 * len(self._leaves), 2, 3))

    def update(self) -> None:
        index = self.rows, self.proxies, self._tree, self._leaves
        while not update_pairs(*index, self.pairs, self._fresh, self.tally):
            self.pairs = np.pad(self.pairs, (0, 3 * len(self.pairs)))
            self._fresh = np.zeros_like(self.pairs)


def neighbours(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    near.reset(world)
    bodies, colliders, poses = world.tables(Body, Collider, Pose)
    shapes = world.pool(SHAPES).items
    claim = bind(claim_space, near.rows, bodies, colliders, poses, shapes, near.proxies, dt)
    first = True

    def step() -> None:
        nonlocal first
        if claim() or first:  # Even an empty scene has the kernel compiled.
            near.update()
        first = False
        wake_sleepers(near.pairs, near.tally, bodies, colliders, near.proxies)

    return step
