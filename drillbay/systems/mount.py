"""Moves the pieces of equipment."""

from collections.abc import Callable

from drillbay.components.mount import STIRRING, Mount
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.mount import move_mounts


def mounts(world: World, dt: float) -> Callable[[], object]:
    stirring = world.pool(STIRRING)
    return bind(move_mounts, stirring.items, stirring.count, *world.tables(Mount, Pose), dt)
