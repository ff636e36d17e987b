"""The stages of a scene's liquid. They run only in a scene that has a leak."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.fluid import PARTICLES, Film, Fluid, Leak, Tray, Wet, film_grid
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
from drillbay.kernels.spray import scratch_for
from drillbay.kernels.tray import run_trays
from drillbay.kernels.vector import Vec
from drillbay.kernels.wetting import run_particles


def particles(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    swarm, (fluid, film) = _swarm(world), _records(world)
    solids, tray_rows, hand_rows = (world.rows(kind, Pose, Wet) for kind in (Collider, Tray, Hand))
    most = int(world.table(Collider)["count"][solids].sum()) + len(tray_rows) + len(hand_rows)
    rows = solids, tray_rows, hand_rows, world.rows(Wet, Pose), np.setdiff1d(solids, tray_rows)
    tables = *world.tables(Wet, Collider, Tray, Hand, Pose), world.pool(SHAPES).items
    scratch, liquid = scratch_for(len(swarm.x), most), (fluid, film, film_grid(world))
    return bind(run_particles, swarm, scratch, *rows, *tables, *liquid, gravity, dt)


def leaks(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    tables = *world.tables(Leak, Pose, Line, Button, Hazard, Collider), world.pool(SHAPES).items
    fluid = _records(world)[0]
    return bind(run_leaks, world.rows(Leak, Pose), *tables, fluid, _swarm(world), gravity, dt)


def trays(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Tray, Pose), world.rows(Leak, Pose)
    liquid = *_records(world), film_grid(world), _swarm(world)
    return bind(run_trays, *rows, *world.tables(Tray, Leak, Body, Pose), *liquid, gravity, dt)


def films(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    grid = film_grid(world)
    return bind(spread_film, _records(world)[1], grid, spare_for(grid), gravity, dt)


def _swarm(world: World) -> Particles:
    return Particles(*world.swarm(PARTICLES).arrays())


def _records(world: World) -> tuple[Table, Table]:
    """Each is a table of one row, which numba takes twenty times as fast as the row itself."""
    row = int(world.rows(Fluid, Film)[0])
    return world.table(Fluid)[row : row + 1], world.table(Film)[row : row + 1]
