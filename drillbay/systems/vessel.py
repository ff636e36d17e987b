"""Fills vessels from beds of regolith, and seals them."""

from collections.abc import Callable

from drillbay.components.body import CONTACTS, Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grabbable
from drillbay.components.pose import Pose
from drillbay.components.regolith import DEPTHS, Regolith
from drillbay.components.snap import Snappable
from drillbay.components.vessel import Vessel
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.lid import seat_lids
from drillbay.kernels.vector import Vec
from drillbay.kernels.vessel import fill_vessels


def vessels(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Vessel, Body, Pose), world.rows(Regolith, Pose)
    tables = world.tables(Vessel, Regolith, Body, Pose)
    fill = bind(fill_vessels, *rows, *tables, world.pool(DEPTHS).items, gravity, dt)
    return unless_empty(rows[0], fill)


def lids(world: World, dt: float) -> Callable[[], object]:
    contacts, rows = world.pool(CONTACTS), world.rows(Vessel, Body, Collider, Pose)
    seat = bind(
        seat_lids,
        rows,
        *world.tables(Vessel, Body, Pose, Collider, Grabbable, Snappable),
        world.pool(SHAPES).items,
        contacts.items,
        contacts.count,
        event_buffer(world),
        dt,
    )
    return unless_empty(rows, seat)
