"""Lets hands take hold and let go."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.grab import grab, release
from drillbay.kernels.vector import Vec
from drillbay.systems.neighbour import Neighbours


def releases(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    tables = world.tables(Hand, Grip, Grabbable, Body, Pose)
    return bind(release, world.rows(Hand, Grip, Pose), *tables, event_buffer(world), gravity, dt)


def grabs(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Hand, Grip, Pointer, Pose), world.rows(Grabbable, Body, Collider, Pose)
    tables = world.tables(Hand, Grip, Pointer, Grabbable, Body, Collider, Pose)
    return bind(grab, *rows, near.tree, *tables, world.pool(SHAPES).items, event_buffer(world))
