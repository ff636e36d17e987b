"""Runs the model of the fuel system."""

from collections.abc import Callable

from drillbay.components.pick import Button
from drillbay.components.plant import Plant
from drillbay.ecs import World, bind
from drillbay.kernels.plant import run_plant


def plants(world: World, dt: float) -> Callable[[], object]:
    return bind(run_plant, world.rows(Plant), *world.tables(Plant, Button), dt)
