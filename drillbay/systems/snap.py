"""Seats parts in zones."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grabbable
from drillbay.components.pose import Pose
from drillbay.components.snap import SOCKETS, Snappable, SnapZone
from drillbay.ecs import World, bind
from drillbay.kernels.snap import snap_parts


def snaps(world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Snappable, Body, Pose)
    tables = world.tables(Snappable, Body, Pose, Grabbable, SnapZone)
    return bind(snap_parts, rows, *tables, world.pool(SOCKETS).items, event_buffer(world), dt)
