"""Spins and oscillates what a pack animates."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.motion import Motion
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.motion import animate


def motions(world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Motion, Pose)
    return unless_empty(rows, bind(animate, rows, *world.tables(Motion, Pose, Body), dt))
