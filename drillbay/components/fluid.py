"""A scene's liquid: its particles, its leaks and trays, and what is wet. Volumes are m^3."""

import math

import numpy as np
from numpy.typing import NDArray

from drillbay.ecs import Component, Flag, Float, Floats, Int, Ints, Link, PoolKind, SwarmKind, World
from drillbay.kernels.film import RIM
from drillbay.kernels.particle import MOST_HAZARDS, PARTICLE_COLUMNS, PARTICLE_DETAILS, SPLASH_SLOTS

PARTICLES = SwarmKind("particles", PARTICLE_COLUMNS, PARTICLE_DETAILS)
FILM = PoolKind("film", np.dtype("<i4"))
"""Nanometres on each cell, so that flow between cells is exact. x changes fastest."""


class Fluid(Component):
    """A scene with leaks has one entity with this and a `Film`."""

    time = Float("s")
    random = Int("the state of its generator")
    removed = Float("m^3 that trays have wiped up or been emptied of, and that drifted away")
    splashes = Int("how many there have been; the newest is in slot (splashes - 1) % SPLASH_SLOTS")
    splash_times = Floats(SPLASH_SLOTS, "s", -1e9)
    splash_places = Floats((SPLASH_SLOTS, 3), "m, in the tray's frame, or else the world's")
    splash_trays = Ints(SPLASH_SLOTS, "the row of the tray that it fell in, or -1", -1)
    splash_sizes = Floats(SPLASH_SLOTS, "m, the radius of what fell")


class Film(Component):
    """A square map of the liquid on the floor. Its grid has a rim of `kernels.film.RIM` cells."""

    corner = Floats(3, "m, world: the map's lowest x and z, and the floor's y")
    cell = Float("m, the side of one")
    cells = Int("along each side, without the rim")
    slope = Floats(2, "the floor's fall for each metre along x and z")
    thickness = Float("m at which surface tension holds an edge")
    evaporation = Float("m/s")
    wet = Ints(4, "a box round the wet cells, in the grid: first x, first z, then one past each")
    drying = Float("m of evaporation that is due, and is less than a step")
    unplaced = Float("m^3 that has landed, and is less than a nanometre on one cell")
    beyond = Float("m^3 on the floor outside the map")
    evaporated = Float("m^3")
    landed = Float("m^3 that has ever reached the floor")


class Leak(Component):
    """Its `Pose` is the outlet's."""

    fitting = Link("what it comes from, and moves with")
    outlet = Floats(3, "m, in the fitting's frame")
    underside = Floats(3, "m, in the fitting's frame: where its drops hang")
    velocity = Floats(3, "m/s, in the fitting's frame, of the jet at full flow")
    full_flow = Float("m^3/s")
    parcel_rate = Float("particles a second")
    zone = Link("where the jet lands")
    line = Link("it sprays only until this is isolated")
    engine = Link("a toggle that doubles its drops")
    hazards = Ints(MOST_HAZARDS, "rows of the safety zones of its spray, or -1", -1)
    hazard_radii = Floats(MOST_HAZARDS, "m, while it sprays")
    ordered = Int("the earliest stage that the scenario allows")
    stage = Int("SPRAYING, DRIPPING, STOPPED or REPAIRED, from kernels.leak")
    flow = Float("m^3/s in the jet now")
    due = Float("the share of a parcel that has flowed since the last one")
    backlog = Float("m^3 that found the swarm full, and goes with the next parcel")
    parcels = Int("how many it has made")
    hanging = Float("m^3 in its pendant drop")
    swell = Float("0 to 1: how near that drop is to falling")
    period = Float("s that this drop takes, with the engine off", 1.0)
    streak = Float("0 to 1: how wet the fitting is between the outlet and the underside")
    emitted = Float("m^3")


class Tray(Component):
    size = Floats(3, "m: the hollow's width, depth and length")
    floor = Floats(3, "m, in the entity's frame: the middle of its bottom")
    volume = Float("m^3")
    level = Float("m: the volume over the area")
    tilt = Floats(2, "the surface's rise for each metre along the entity's x and z")
    tilt_rate = Floats(2, "1/s")
    last_velocity = Floats(3, "m/s, world")
    standing = Flag("it stands on the floor")
    overflowing = Flag("it lost liquid over its rim in the last tick")


class Basin(Component):
    """A mission's `Tray` has it too."""

    round = Flag("the hollow is a cylinder, whose diameter is the tray's width")
    area = Float("m^2 over which its volume is spread")


class Seep(Component):
    """A mission's `Leak` has it too. Its drops hang under an oval, however that is turned."""

    middle = Floats(3, "m, in the fitting's frame: the oval's")
    half = Floats(3, "m: its radii")
    joint = Floats(3, "m, world: the outlet, while the fitting is where it was authored")
    home = Floats(3, "m, world: the oval's middle then")
    jet = Floats(3, "m/s, world, at full flow")
    drop = Floats(3, "m/s, world, with which drops leave the joint")
    flow = Float("m^3/s while it sprays with the engine off")


class Drain(Component):
    """A `Seep` that only drips what was left in a part, for a while."""

    start = Float("s of the attempt; infinite until it is known", math.inf)
    seconds = Float("for which it drips")
    on_pickup = Flag("it starts when the part is first grabbed")


class Wet(Component):
    """Every solid and hand has it in a scene with leaks."""

    volume = Float("m^3 that clings to it")
    struck = Floats(3, "m, in the entity's frame: where liquid last hit it")
    shape = Int("the index of the shape that it hit, or kernels.obstacle.HAND")


def film_grid(world: World) -> NDArray[np.int32]:
    """A view of the film's cells, indexed [z, x], with their rim."""
    cells = world.pool(FILM).used
    return cells.reshape(math.isqrt(len(cells)), -1)


def film_map(world: World) -> NDArray[np.int32]:
    return film_grid(world)[RIM:-RIM, RIM:-RIM]
