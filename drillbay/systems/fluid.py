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
from drillbay.kernels.film import spread_film
from drillbay.kernels.lanes import LANES
from drillbay.kernels.leak import run_leaks
from drillbay.kernels.obstacle import OBSTACLE
from drillbay.kernels.particle import Particles
from drillbay.kernels.tray import run_trays
from drillbay.kernels.vector import Vec
from drillbay.kernels.wetting import run_particles


def particles(gravity: Vec, world: World, dt: float) -> Callable[[], object]:
    swarm, (fluid, film) = _swarm(world), _records(world)
    solids, tray_rows, hand_rows = (world.rows(kind, Pose, Wet) for kind in (Collider, Tray, Hand))
    most = int(world.table(Collider)["count"][solids].sum()) + len(tray_rows) + len(hand_rows)
    near, bands = np.zeros(most + 1, OBSTACLE), np.zeros((most + 2, 2), np.float32)
    groups, marked = (
        np.zeros(len(swarm.x) // LANES + LANES, np.int32),
        np.zeros(len(swarm.x), np.int32),
    )
    rows = solids, tray_rows, hand_rows, world.rows(Wet, Pose), np.setdiff1d(solids, tray_rows)
    tables = *world.tables(Wet, Collider, Tray, Hand, Pose), world.pool(SHAPES).items
    scratch, liquid = (near, bands, groups, marked), (fluid, film, film_grid(world))
    return bind(run_particles, swarm, *scratch, *rows, *tables, *liquid, gravity, dt)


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
    return bind(spread_film, _records(world)[1], grid, np.zeros_like(grid[:1]), gravity, dt)


def _swarm(world: World) -> Particles:
    return Particles(*world.swarm(PARTICLES).arrays())


def _records(world: World) -> tuple[np.void, np.void]:
    row = int(world.rows(Fluid, Film)[0])
    return world.view(row, Fluid).record, world.view(row, Film).record
