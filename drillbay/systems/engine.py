"""Spools a mission's engine up and down, and its clips with it."""

from collections.abc import Callable

from drillbay.components.engine import Engine, Spooled
from drillbay.components.motion import Motion
from drillbay.components.pick import Button
from drillbay.ecs import World, bind
from drillbay.kernels.engine import run_engine


def engines(world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Engine)
    if not len(rows):
        return tuple
    tables = world.tables(Engine, Button, Spooled, Motion)
    return bind(run_engine, int(rows[0]), world.rows(Spooled, Motion), *tables, dt)
