"""How far a panel can stand from the trainee before it is in a wall or in equipment."""

import math

import numpy as np

from drillbay.formats.floorplan import Floorplan, Spot
from drillbay.kernels.footing import first_entry

_REACH, _STALE = 1.2, 0.4  # m: the furthest that is asked about, and the walk between look-ups


class Clearance:
    def __init__(self, plan: Floorplan | None) -> None:
        areas = (*plan.walls, *plan.obstacles) if plan else ()
        self._boxes = self._near = np.array(areas, float).reshape(-1, 4)
        self._spot: Spot = (math.inf, math.inf)

    def toward(self, spot: Spot, yaw: float) -> float:
        """Metres to the first thing that way, as seen from above."""
        x, z = float(spot[0]), float(spot[1])
        if math.dist(spot, self._spot) > _STALE:
            (x0, z0, x1, z1), far = self._boxes.T, _REACH + _STALE
            near = (x0 < x + far) & (x1 > x - far) & (z0 < z + far) & (z1 > z - far)
            self._spot, self._near = spot, self._boxes[near]
        end = x - _REACH * math.sin(yaw), z - _REACH * math.cos(yaw)
        return _REACH * min(first_entry(self._near, (x, z), end), 1.0)
