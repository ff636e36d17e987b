"""Adds a scene's liquid to a world that has been built, and reports where it has all gone."""

import math
from typing import Any

import numpy as np

from drillbay.components.collider import Collider
from drillbay.components.fluid import FILM, PARTICLES, Basin, Film, Fluid, Leak, Tray, Wet, film_map
from drillbay.components.hand import Hand
from drillbay.components.hazard import Hazard
from drillbay.components.pose import Pose
from drillbay.ecs import Entity, World
from drillbay.formats.fluid import MILLILITRE, FluidSpec, LeakSpec
from drillbay.kernels.film import NANOMETRE, RIM
from drillbay.kernels.jit import NONE
from drillbay.kernels.lanes import LANES
from drillbay.kernels.rotation import to_world
from drillbay.scenario.cast import Cast


def add_fluid(world: World, cast: Cast, spec: FluidSpec, seed: int) -> None:
    entity, shape = world.create(), spec.film
    world.add(entity, Fluid, random=1 + (seed * 7919 + 104_729) % 2_147_483_646)
    film = world.add(entity, Film, cell=shape.size / shape.cells, cells=shape.cells)
    x, z = (middle - 0.5 * shape.size for middle in shape.centre)
    film.corner, film.slope = (x, cast.scene.spawn[1], z), shape.slope
    film.thickness, film.evaporation = shape.thickness, shape.evaporation
    side = shape.cells + 2 * RIM
    world.pool(FILM).extend(np.zeros(side * side))
    world.swarm(PARTICLES).open(spec.most_particles + -spec.most_particles % LANES)

    wettable = {*world.rows(Collider).tolist(), *world.rows(Hand).tolist()}
    wettable -= {cast.rows[id] for id in spec.unwetted}
    for thing in cast.scene.objects:
        if thing.tray:
            wettable.add(row := cast.rows[thing.id])
            world.add(world.entity_at(row), Tray, size=thing.tray.size, floor=thing.tray.floor)
            if thing.tray.area:
                world.add(world.entity_at(row), Basin, round=thing.tray.round, area=thing.tray.area)
    for row in sorted(wettable):
        world.add(world.entity_at(row), Wet)
    for leak in spec.leaks:
        add_leak(world, cast, leak)


def add_leak(world: World, cast: Cast, spec: LeakSpec) -> Entity:
    entity, fitting = world.create(), world.view(cast.rows[spec.at], Pose).frame
    cast.rows[spec.id], cast.ids[entity.row] = entity.row, spec.id
    pose = world.add(entity, Pose, position=to_world(fitting, spec.outlet), orientation=fitting[1])
    pose.last_position, pose.last_orientation = pose.frame
    leak = world.add(entity, Leak, outlet=spec.outlet, underside=spec.outlet)
    leak.velocity, leak.full_flow, leak.parcel_rate = spec.velocity, spec.flow, spec.parcel_rate
    links = (spec.at, spec.zone, spec.line, spec.engine)
    leak.fitting, leak.zone, leak.line, leak.engine = (
        cast.rows[id] if id else NONE for id in links
    )
    for slot, id in enumerate(spec.hazards):
        leak.hazards[slot] = cast.rows[id]
        leak.hazard_radii[slot] = world.view(cast.rows[id], Hazard).radius
    return entity


def fluid_report(world: World) -> dict[str, Any]:
    """Each term is summed from its own state, and none is a remainder."""
    row = int(world.rows(Fluid, Film)[0])
    film, leaks = world.view(row, Film), world.table(Leak)
    on_map = int(film_map(world).sum(dtype=np.int64)) * film.cell * film.cell * NANOMETRE
    volumes = {
        "emitted": leaks["emitted"].tolist(),
        "airborne": world.swarm(PARTICLES)["volume"].tolist(),
        "tray": world.table(Tray)["volume"].tolist(),
        "floor": [on_map, film.unplaced, film.beyond],
        "evaporated": [film.evaporated],
        "removed": [world.view(row, Fluid).removed],
        "clinging": [*world.table(Wet)["volume"].tolist(), *leaks["hanging"], *leaks["backlog"]],
    }
    terms = {f"{name}_ml": math.fsum(each) / MILLILITRE for name, each in volumes.items()}
    return {"fluid": terms, "reached_floor_ml": film.landed / MILLILITRE}
