"""The stages of a scene's liquid. They run only in a scene that has a leak."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.fluid import (
    PARTICLES,
    Basin,
    Drain,
    Film,
    Fluid,
    Leak,
    Seep,
    Tray,
    Wet,
    film_grid,
)
from drillbay.components.hand import Hand
from drillbay.components.hazard import Hazard
from drillbay.components.line import Line
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.film import spare_for, spread_film
from drillbay.kernels.jit import Table
from drillbay.kernels.leak import run_leaks
from drillbay.kernels.particle import Particles
from drillbay.kernels.seep import run_seeps
from drillbay.kernels.spray import scratch_for
from drillbay.kernels.tray import run_trays
from drillbay.kernels.vector import Vec
from drillbay.kernels.wetting import run_particles


def particles(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    swarm, (fluid, film) = _swarm(world), _records(world)
    solids, tray_rows, hand_rows = (world.rows(kind, Pose, Wet) for kind in (Collider, Tray, Hand))
    most = int(world.table(Collider)["count"][solids].sum()) + len(tray_rows) + len(hand_rows)
    rows = solids, tray_rows, hand_rows, world.rows(Wet, Pose), np.setdiff1d(solids, tray_rows)
    tables = *world.tables(Wet, Collider, Tray, Basin, Hand, Pose), world.pool(SHAPES).items
    scratch, liquid = scratch_for(len(swarm.x), most), (fluid, film, film_grid(world))
    return bind(run_particles, swarm, scratch, *rows, *tables, *liquid, gravity, dt)


def leaks(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    tables = *world.tables(Leak, Pose, Line, Button, Hazard, Collider), world.pool(SHAPES).items
    rest, seep_rows = (_records(world)[0], _swarm(world), gravity, dt), world.rows(Seep, Leak, Pose)
    plain = bind(run_leaks, np.setdiff1d(world.rows(Leak, Pose), seep_rows), *tables, *rest)
    if not len(seep_rows):
        return plain
    seeps = bind(run_seeps, seep_rows, *world.tables(Seep, Drain, Leak, Pose, Body, Button), *rest)
    return lambda: (plain(), seeps())


def trays(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    """A part that drains has a say in when trays are emptied only where nothing else leaks."""
    sources = np.setdiff1d(every := world.rows(Leak, Pose), world.rows(Drain))
    rows = world.rows(Tray, Pose), sources if len(sources) else every
    tables = world.tables(Tray, Basin, Leak, Body, Pose)
    liquid = *_records(world), film_grid(world), _swarm(world)
    return bind(run_trays, *rows, *tables, *liquid, gravity, dt)


def films(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    grid = film_grid(world)
    return bind(spread_film, _records(world)[1], grid, spare_for(grid), gravity, dt)


def _swarm(world: World) -> Particles:
    return Particles(*world.swarm(PARTICLES).arrays())


def _records(world: World) -> tuple[Table, Table]:
    """Each is a table of one row, which numba takes twenty times as fast as the row itself."""
    row = int(world.rows(Fluid, Film)[0])
    return world.table(Fluid)[row : row + 1], world.table(Film)[row : row + 1]
