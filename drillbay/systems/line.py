"""Works out the pressure in each line."""

from collections.abc import Callable

from drillbay.components.events import event_buffer
from drillbay.components.hinge import Hinge
from drillbay.components.line import Line
from drillbay.ecs import World, bind
from drillbay.kernels.line import update_lines


def lines(world: World, dt: float) -> Callable[[], object]:
    tables = world.tables(Line, Hinge)
    return bind(update_lines, world.rows(Line), *tables, event_buffer(world), dt)
