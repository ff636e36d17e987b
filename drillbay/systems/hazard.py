"""Watches safety zones."""

from collections.abc import Callable

from drillbay.components.collider import SHAPES, Collider
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand
from drillbay.components.hazard import Hazard
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.hazard import watch_hazards


def hazards(world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Hazard, Pose), world.rows(Hand, Grip, Pose)
    tables = world.tables(Hazard, Hand, Grip, Collider, Pose)
    watch = bind(watch_hazards, *rows, *tables, world.pool(SHAPES).items, event_buffer(world), dt)
    return unless_empty(rows[0], watch)
