"""Aims a mission's jet and drops at the catcher's zone, past whatever the pack has put near."""

from typing import NamedTuple

from drillbay.formats.bounds import own_box
from drillbay.formats.effects import LeakFx
from drillbay.formats.facets import Obstacle
from drillbay.formats.launch import EXIT_SPEED, FASTEST, Flight, flights
from drillbay.formats.scene import ObjectSpec
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema1.leaks import surface_of
from drillbay.formats.schema2.catcher import Catcher
from drillbay.kernels.leak import time_to_fall
from drillbay.kernels.rotation import to_world, unrotate
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    Y,
    across,
    along,
    capped,
    distance,
    dot,
    length,
    mix,
    scale,
    sub,
    unit,
)

_LEGS = 16  # straight pieces of a path
_CLEARANCE = 0.02  # m that a jet keeps above what it passes, and its path ends above the zone
_LOB, _STRIDE, _TRIES = 1.5, 10, 50
"""To clear something, it may leave this much faster. Every so many flights are tried."""
_WELL_INSIDE = 0.6  # of the way from the catcher's middle to its wall
_STEEPEST = 0.2  # the fall for each metre from a fitting's middle to its outlet
_AT_THE_JOINT = 0.03  # m


class Aim(NamedTuple):
    leak: LeakFx
    unwetted: tuple[str, ...]
    """What would keep the liquid from the zone, or from leaving the joint."""
    pierced: str = ""
    """One of those that stands apart from the joint, and that the jet cannot clear."""


def aim(fitting: ObjectSpec, hint: Vec, catcher: Catcher, equipment: Equipment) -> Aim:
    gravity, zone, outlet = equipment.gravity, catcher.zone, _outlet(fitting, _sideward(hint))
    own = fitting.id, catcher.object and catcher.object.id
    things = [Obstacle(spec) for spec in equipment.objects.values() if spec.id not in own]
    if zone is None:
        near = (each.spec.id for each in things if _is_at(each, outlet, equipment))
        return Aim(LeakFx(fitting.id, outlet, scale(hint, EXIT_SPEED), ZERO), (fitting.id, *near))

    apart = [each for each in things if not (each.spec.grab or each.surrounds(outlet))]
    flight = _clear_flight(outlet, zone.position, hint, gravity, apart)
    if dot(across(flight.velocity, Y), hint) < 0.0:  # It would go back through its own fitting.
        outlet = _outlet(fitting, _sideward(unit(flight.velocity)))
        flight = _clear_flight(outlet, zone.position, hint, gravity, apart)
    underside = _outlet(fitting, scale(Y, -1.0))
    drop = _drop(underside, zone.position, catcher.object, gravity)
    jet, height = _path(outlet, flight, gravity), underside[1] - zone.position[1] - _CLEARANCE
    paths = [jet]
    for share in (0.0, 0.25, 0.5, 0.75) if height > 0.0 else ():  # As the jet dies away.
        velocity = mix(drop, flight.velocity, share)
        falling = Flight(velocity, time_to_fall(velocity, gravity, height))
        paths.append(_path(outlet if share else underside, falling, gravity))
    unwetted = [
        each.spec.id
        for each in things
        if _is_at(each, outlet, equipment) or any(map(each.first_crossing, paths))
    ]
    pierced = next((each.spec.id for each in apart if each.first_crossing(jet)), "")
    leak = LeakFx(fitting.id, outlet, flight.velocity, drop, zone.id)
    return Aim(leak, (fitting.id, *unwetted), pierced)


def _sideward(way: Vec) -> Vec:
    """A steep jet still leaves from the fitting's side, so that its streak has a way to run."""
    level = length(across(way, Y))
    return (way[0], max(way[1], -_STEEPEST * level), way[2]) if level > 0.05 else way


def _outlet(fitting: ObjectSpec, way: Vec) -> Vec:
    frame = fitting.position, fitting.orientation
    return to_world(frame, surface_of(fitting, unrotate(frame[1], way)))


def _is_at(thing: Obstacle, outlet: Vec, equipment: Equipment) -> bool:
    """It is round the outlet, or would be once it was fitted."""
    reach = 0.5 * distance(*own_box(thing.spec)) if thing.spec.snaps_to else 0.0
    seats = (equipment.zones[id].position for id in thing.spec.snaps_to)
    fits = any(distance(seat, outlet) < reach + _AT_THE_JOINT for seat in seats)
    return fits or thing.surrounds(outlet, _AT_THE_JOINT)


def _clear_flight(
    outlet: Vec, zone: Vec, hint: Vec, gravity: Vec, things: list[Obstacle]
) -> Flight:
    """The best that meets nothing, or else the best."""
    options = flights(outlet, zone, hint, gravity)
    most = _LOB * max(FASTEST, length(options[0].velocity))
    for flight in options[: _STRIDE * _TRIES : _STRIDE]:
        path = _path(outlet, flight, gravity)
        lower = [outlet, *(along(point, Y, -_CLEARANCE) for point in path[1:-1])]
        crossings = (each.first_crossing(line) for each in things for line in (path, lower))
        if length(flight.velocity) <= most and not any(crossings):
            return flight
    return options[0]


def _path(start: Vec, flight: Flight, gravity: Vec) -> list[Vec]:
    """It ends just above its landing, so that what it lands on is not in its way."""
    times = (flight.seconds * leg / _LEGS for leg in range(_LEGS + 1))
    points = [along(along(start, flight.velocity, t), gravity, 0.5 * t * t) for t in times]
    return [*points[:-1], along(points[-1], Y, _CLEARANCE)]


def _drop(underside: Vec, zone: Vec, catcher: ObjectSpec | None, gravity: Vec) -> Vec:
    """Straight down if that is well inside the catcher in its zone, or else just fast enough."""
    height, aside = underside[1] - zone[1], across(sub(zone, underside), Y)
    if height <= _CLEARANCE:
        return ZERO
    size = catcher.tray.size if catcher and catcher.tray else ZERO
    spare = capped(aside, _WELL_INSIDE * 0.5 * min(size[0], size[2]))
    return scale(sub(aside, spare), 1.0 / time_to_fall(ZERO, gravity, height))
