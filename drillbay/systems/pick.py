"""Presses, points and dwells."""

from collections.abc import Callable

from drillbay.components.cargo import Borne
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.pick import pick
from drillbay.systems.neighbour import Neighbours


def picks(
    near: Neighbours, world: World, dt: float, *, dwells: bool = True
) -> Callable[[], object]:
    """Without `dwells`, another system times them."""
    return bind(
        pick,
        world.rows(Hand, Grip, Pointer),
        world.rows(Pointer),
        world.rows(Button, Collider, Pose),
        world.rows(Dwell, Collider, Pose)[: None if dwells else 0],
        near.tree,
        *world.tables(Hand, Grip, Pointer, Button, Dwell, Borne, Collider, Pose),
        world.pool(SHAPES).items,
        event_buffer(world),
        dt,
    )
