"""Spins and oscillates what a pack animates."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.motion import Motion
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.motion import animate


def motions(world: World, dt: float) -> Callable[[], object]:
    return bind(animate, world.rows(Motion, Pose), *world.tables(Motion, Pose, Body), dt)
