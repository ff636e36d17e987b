"""Adds beds of regolith, vessels and the measuring of flights to a scene that has been built."""

import math

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.flight import Flight
from drillbay.components.grab import Grabbable
from drillbay.components.pose import Pose
from drillbay.components.regolith import DEPTHS, Regolith
from drillbay.components.vessel import Vessel
from drillbay.ecs import World
from drillbay.formats.pack import Pack
from drillbay.formats.scene import RegolithSpec, VesselSpec
from drillbay.kernels.rotation import UPRIGHT, to_world
from drillbay.kernels.scalar import PI
from drillbay.kernels.shapes import SPHERE
from drillbay.kernels.vector import ZERO, vec
from drillbay.scenario.cast import Cast

_CELL = 0.0025  # m: the side of a bed's cell, unless the bed would then have too many
_MOST_CELLS = 40_000
_SPECK = 1e-4  # m


def add_vessels(world: World, cast: Cast) -> None:
    """A vessel's capacity is in the scene's densest soil."""
    specs = cast.scene.objects
    densities = [spec.regolith.density for spec in specs if spec.regolith]
    density = max(densities, default=RegolithSpec(ZERO).density)
    for spec in specs:
        row = cast.rows[spec.id]
        if spec.regolith:
            _add_bed(world, row, spec.regolith)
        if spec.vessel:
            vessel = _add_vessel(world, row, spec.vessel, density)
            if spec.vessel.lid:
                _add_lid(world, vessel, cast.rows[spec.vessel.lid])
            _add_flight(world, row)


def watch_throws(world: World, cast: Cast, pack: Pack) -> None:
    for step in pack.steps:
        if step.goal.rise and not world.view(cast.rows[step.goal.target], Flight).present:
            _add_flight(world, cast.rows[step.goal.target])


def _add_flight(world: World, row: int) -> None:
    body, frame = world.view(row, Body), world.view(row, Pose).frame
    flight = world.add(world.entity_at(row), Flight, reach=world.view(row, Grabbable).reach)
    flight.last_position = to_world(frame, vec(body.centre))
    flight.last_velocity, flight.last_spin = body.velocity, body.spin


def _add_bed(world: World, row: int, spec: RegolithSpec) -> None:
    width, _, length = spec.size
    cell = max(_CELL, math.sqrt(width * length / _MOST_CELLS))
    bed = world.add(world.entity_at(row), Regolith, size=spec.size)
    bed.cells_x, bed.cells_z = round(width / cell), round(length / cell)
    bed.first = world.pool(DEPTHS).extend(np.zeros(bed.cells_x * bed.cells_z))
    bed.density, bed.pickup = spec.density, spec.pickup


def _add_vessel(world: World, row: int, spec: VesselSpec, density: float) -> Vessel:
    body = world.view(row, Body)
    vessel = world.add(world.entity_at(row), Vessel, radius=spec.radius, position=spec.seat)
    vessel.bottom, vessel.mouth = spec.bottom, spec.mouth
    vessel.capacity = density * PI * spec.radius * spec.radius * (spec.mouth - spec.bottom)
    vessel.empty_mass, vessel.empty_centre = body.mass, body.centre
    vessel.empty_inertia = body.inertia
    vessel.most_distance, vessel.most_angle = spec.seal_distance, spec.seal_angle
    vessel.least_force = spec.seal_force
    return vessel


def _add_lid(world: World, vessel: Vessel, row: int) -> None:
    """The vessel gets a run of shapes of its own, which sealing only has to lengthen."""
    pool = world.pool(SHAPES)
    own, lid = world.view(vessel.row, Collider), world.view(row, Collider)
    speck = np.zeros(1, SHAPES.dtype)
    speck["kind"], speck["orientation"], speck["skin"] = SPHERE, UPRIGHT, _SPECK
    runs = [pool.items[each.first : each.first + each.count] for each in (own, lid)]
    own.first = pool.extend(np.concatenate([*runs, speck]))
    vessel.lid, vessel.lid_shapes = row, lid.count
