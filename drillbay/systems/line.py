"""Works out the pressure in each line."""

from collections.abc import Callable

from drillbay.components.events import event_buffer
from drillbay.components.hinge import Hinge
from drillbay.components.line import Line
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.line import update_lines


def lines(world: World, dt: float) -> Callable[[], object]:
    rows, tables = world.rows(Line), world.tables(Line, Hinge)
    return unless_empty(rows, bind(update_lines, rows, *tables, event_buffer(world), dt))
