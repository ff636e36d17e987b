"""Where a trainee can stand in a facility, and how its walls and equipment stop a step."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cache

import numpy as np

from drillbay.formats.floorplan import Area, Floorplan, Spot
from drillbay.kernels.footing import first_entry, is_clear, is_passable, nearest_gap, slide
from drillbay.kernels.jit import Floats

BODY_RADIUS = 0.2
"""Metres: half of a person's width at the shoulders."""
_JOINT = 0.001  # m: floors this close are one
_SEARCH_STEP, _SEARCH_REACH = 0.05, 80  # m, and steps


class Footing:
    """The edge of the floor stops a body as a wall does, whether or not one stands there."""

    def __init__(self, plan: Floorplan) -> None:
        floors = _boxes((*(space.area for space in plan.spaces), *plan.doorways))
        self._floors = floors + np.array((-_JOINT, -_JOINT, _JOINT, _JOINT))
        self._walls = _boxes((*plan.walls, *_edges(floors)))
        self._furnish(_boxes(plan.obstacles))

    def among(self, obstacles: Floats) -> "Footing":
        """The same floor and walls, with other obstacles: rows of x0, z0, x1, z1."""
        other = copy(self)
        other._furnish(obstacles)
        return other

    def gap(self, spot: Spot) -> float:
        """Metres to the nearest wall or obstacle."""
        return nearest_gap(self.boxes, _exact(spot))

    def is_clear(self, spot: Spot, radius: float = BODY_RADIUS) -> bool:
        return is_clear(self._floors, self.boxes, _exact(spot), float(radius))

    def is_passable(self, start: Spot, end: Spot, radius: float = BODY_RADIUS) -> bool:
        """Whether a straight walk touches nothing."""
        return is_passable(self.boxes, _exact(start), _exact(end), float(radius))

    def is_walled_off(self, start: Spot, end: Spot) -> bool:
        """Whether a wall, a fence or the floor's edge lies on the line between the two."""
        return self.share_to_wall(start, end) <= 1.0

    def share_to_wall(self, start: Spot, end: Spot) -> float:
        """Of that line, before the first of them. With none it is infinite."""
        return first_entry(self._walls, _exact(start), _exact(end))

    def slide(self, start: Spot, end: Spot, radius: float = BODY_RADIUS) -> Spot:
        """Where a step toward `end` stops. One who starts inside a thing can walk out of it."""
        return slide(self.boxes, self._near, _exact(start), _exact(end), float(radius))

    def nearest_clear(self, spot: Spot, radius: float = BODY_RADIUS) -> Spot | None:
        """Within 4 m, and on this side of the walls if there is room there."""
        beyond = None
        for across, along in _by_distance():
            place = spot[0] + across, spot[1] + along
            if self.is_clear(place, radius):
                if not self.is_walled_off(spot, place):
                    return place
                beyond = beyond or place
        return beyond

    def _furnish(self, obstacles: Floats) -> None:
        self.boxes = np.concatenate((self._walls, obstacles))
        """All that stops a body."""
        self._near = np.zeros(len(self.boxes), np.int64)


def load_kernels() -> None:
    footing, spot = Footing(Floorplan((), (), (), (), ())), (0.0, 0.0)
    footing.is_clear(footing.slide(spot, spot))
    footing.is_passable(spot, spot, footing.gap(spot))
    footing.is_walled_off(spot, spot)


def _exact(spot: Spot) -> Spot:
    """A kernel would be compiled again for whole numbers."""
    return float(spot[0]), float(spot[1])


def _boxes(areas: Iterable[Area]) -> Floats:
    return np.array([(*area.low, *area.high) for area in areas], np.float64).reshape(-1, 4)


def _edges(floors: Floats) -> Iterator[Area]:
    """The stretches of the floors' sides that have no floor beyond them."""
    for floor in floors.tolist():
        for across, along in ((0, 1), (1, 0)):
            for edge, outward in ((floor[across], -_JOINT), (floor[across + 2], _JOINT)):
                beyond = edge + outward
                others = floors[(floors[:, across] <= beyond) & (beyond <= floors[:, across + 2])]
                start, end = floor[along], floor[along + 2]
                for low, high in (*sorted(others[:, along::2].tolist()), (end, end)):
                    stop = min(low, end)
                    if stop - start > _JOINT:
                        ends = (edge, start), (edge, stop)
                        yield Area(*ends) if along else Area((start, edge), (stop, edge))
                    start = max(start, high)


@cache
def _by_distance() -> list[Spot]:
    steps = range(-_SEARCH_REACH, _SEARCH_REACH + 1)
    ranked = sorted((x * x + z * z, x, z) for x in steps for z in steps)
    return [(x * _SEARCH_STEP, z * _SEARCH_STEP) for far, x, z in ranked if far <= _SEARCH_REACH**2]
