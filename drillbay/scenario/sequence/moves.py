"""The vessel's intended motion, as the stops that a path passes."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.sequence import CatchSpec, ThrowSpec, Waypoint
from drillbay.kernels.path import KNOT, KNOT_RATE, STOP, trace
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import ZERO, Vec, across, along, length, scale, unit

# Knots at a steady velocity round the release and the touch, so that neither hangs on one tick.
_COAST_RELEASE, _COAST_TOUCH = 2, 6

Stop = tuple[int, Vec, Vec]
"""A knot, a position and a velocity."""


class Toss(NamedTuple):
    """A throw and its catch. The times are seconds from the start of the stroke."""

    tool: NDArray[np.void]
    """Where the gripper would have the vessel, at each knot."""
    vessel: NDArray[np.void]
    """Where the vessel should be."""
    release: float
    touch: float


def knots_in(seconds: float) -> int:
    return max(round(seconds * KNOT_RATE), 1)


def through(start: Frame, waypoints: Iterable[Waypoint]) -> NDArray[np.void]:
    stops, knot = [(0, *start, ZERO)], 0
    for point in waypoints:
        knot += knots_in(point.seconds)
        stops.append((knot, point.position, point.orientation, ZERO))
    return _traced(np.array(stops, STOP))


def launch_velocity(throw: ThrowSpec, gravity: Vec) -> Vec:
    up, pull = scale(unit(gravity), -1.0), length(gravity)
    climb = math.sqrt(2.0 * pull * throw.apex)
    level = unit(across(throw.direction, up))
    return along(scale(up, climb), level, throw.range * pull / (2.0 * climb))


def fall_knots(throw: ThrowSpec, catch: CatchSpec, gravity: Vec) -> int:
    """From the release to the touch."""
    rise, fall = (
        2.0 * height / length(gravity) for height in (throw.apex, throw.apex + catch.drop)
    )
    return knots_in(math.sqrt(rise) + math.sqrt(fall))


def spare_knots(throw: ThrowSpec, catch: CatchSpec, gravity: Vec) -> int:
    """Those in which the gripper goes from its throw to its catch."""
    busy = 2 * knots_in(throw.brake) + _COAST_RELEASE + _COAST_TOUCH
    return fall_knots(throw, catch, gravity) - busy


def toss(start: Frame, throw: ThrowSpec, catch: CatchSpec, gravity: Vec) -> Toss:
    """The gripper speeds up, lets go, stops, waits under the vessel, and sinks with it."""
    launch, flight = launch_velocity(throw, gravity), fall_knots(throw, catch, gravity)
    stops = [(0, start[0], ZERO)]
    stops.append(_ramp(stops[-1], launch, knots_in(throw.stroke)))
    stops.append(release := _ramp(stops[-1], launch, _COAST_RELEASE))
    stops.append(_ramp(stops[-1], launch, _COAST_RELEASE))
    stops.append(_ramp(stops[-1], ZERO, knots_in(throw.brake)))

    sinking = scale(along(launch, gravity, flight / KNOT_RATE), catch.match)
    touch = release[0] + flight, _flown(release, gravity, flight), sinking
    meeting = _ramp(touch, sinking, -_COAST_TOUCH)
    stops += [_ramp(meeting, ZERO, -knots_in(throw.brake)), meeting]
    stops.append(_ramp(touch, sinking, _COAST_TOUCH))
    stops.append(_ramp(stops[-1], ZERO, knots_in(catch.brake)))

    tool = _traced(np.array([(knot, at, start[1], speed) for knot, at, speed in stops], STOP))
    vessel = tool.copy()
    flying = [_flown(release, gravity, knot) for knot in range(flight)]
    vessel["position"][release[0] : touch[0]] = flying
    return Toss(tool, vessel, release[0] / KNOT_RATE, touch[0] / KNOT_RATE)


def _ramp(stop: Stop, velocity: Vec, knots: int) -> Stop:
    """Where a smooth change to `velocity` ends or, with negative `knots`, where it began."""
    half = 0.5 * knots / KNOT_RATE
    return stop[0] + knots, along(along(stop[1], stop[2], half), velocity, half), velocity


def _flown(release: Stop, gravity: Vec, knots: int) -> Vec:
    seconds = knots / KNOT_RATE
    return along(along(release[1], release[2], seconds), gravity, 0.5 * seconds * seconds)


def _traced(stops: NDArray[np.void]) -> NDArray[np.void]:
    knots = np.zeros(stops["knot"][-1] + 1, KNOT)
    trace(stops, knots)
    return knots
