"""Turns nuts with tools."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand
from drillbay.components.pose import Pose
from drillbay.components.tool import JOBS, Tool, carrying_jobs
from drillbay.components.touching import Touchable
from drillbay.ecs import World, bind
from drillbay.kernels.ratchet import work_ratchets


def ratchets(world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Tool, Body, Pose), world.rows(Hand, Grip), carrying_jobs(world)
    tables = world.tables(Tool, Touchable, Hand, Grip, Body, Pose)
    return bind(work_ratchets, *rows, world.pool(JOBS).items, *tables, event_buffer(world), dt)
