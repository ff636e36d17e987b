"""Moves the pieces of equipment."""

from collections.abc import Callable

from drillbay.components.collider import SHAPES, Collider
from drillbay.components.hand import Hand
from drillbay.components.mount import STIRRING, Mount
from drillbay.components.pick import Button, Pointer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.brushing import move_past_hands


def mounts(world: World, dt: float) -> Callable[[], object]:
    stirring = world.pool(STIRRING)
    return bind(
        move_past_hands,
        stirring.items,
        stirring.count,
        world.rows(Hand, Pointer),
        *world.tables(Mount, Pose, Hand, Pointer, Button, Collider),
        world.pool(SHAPES).items,
        dt,
    )
