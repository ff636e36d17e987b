"""Flies the parts that an assist or a seat's pull has sent somewhere."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.errand import Errand, Route
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable, SnapZone
from drillbay.components.tool import JOBS
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.errand import run_errands


def errands(world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Errand, Route, Body, Pose, Grabbable), world.rows(Hand, Grip, Pose)
    tables = world.tables(Errand, Route, Body, Pose, Grabbable, Snappable, SnapZone, Hand, Grip)
    run = bind(run_errands, *rows, *tables, world.pool(JOBS).items, event_buffer(world), dt)
    return unless_empty(rows[0], run)
