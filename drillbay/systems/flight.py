"""Measures free flights."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.events import event_buffer
from drillbay.components.flight import Flight
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.flight import measure_flights
from drillbay.kernels.vector import Vec


def flights(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Flight, Body, Pose), world.rows(Grip)
    tables = world.tables(Flight, Body, Pose, Grabbable, Grip)
    measure = bind(measure_flights, *rows, *tables, event_buffer(world), gravity, dt)
    return unless_empty(rows[0], measure)
