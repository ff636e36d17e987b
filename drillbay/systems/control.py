"""Moves controls' handles and dials' needles."""

from collections.abc import Callable

from drillbay.components.control import Handle, Needle
from drillbay.components.pick import Button
from drillbay.components.plant import Plant
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.ecs import World, bind
from drillbay.kernels.control import move_handles, point_needles


def handles(world: World, dt: float) -> Callable[[], object]:
    return bind(move_handles, world.rows(Handle), *world.tables(Handle, Button, Visual, Pose), dt)


def needles(world: World, dt: float) -> Callable[[], object]:
    readings = world.view(int(world.rows(Plant)[0]), Plant).readings
    return bind(point_needles, world.rows(Needle), *world.tables(Needle, Pose), readings)
