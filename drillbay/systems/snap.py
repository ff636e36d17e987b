"""Seats parts in zones."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grabbable
from drillbay.components.pose import Pose
from drillbay.components.snap import SOCKETS, Snappable, SnapZone
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.snap import snap_parts
from drillbay.systems.neighbour import Neighbours


def snaps(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    rows = near.active, near.tally, world.rows(Snappable, Body, Pose)
    tables = world.tables(Snappable, Body, Pose, Grabbable, SnapZone)
    snap = bind(snap_parts, *rows, *tables, world.pool(SOCKETS).items, event_buffer(world), dt)
    return unless_empty(rows[2], snap)
