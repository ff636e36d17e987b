"""Moves a mission's pin, and the tails of its wire."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.fasteners import Pin, Tail
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable
from drillbay.ecs import World, bind
from drillbay.kernels.fasteners import move_fasteners


def fasteners(world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Pin, Pose), world.rows(Tail, Pose)
    return bind(move_fasteners, *rows, *world.tables(Pin, Tail, Pose, Body, Snappable), dt)
