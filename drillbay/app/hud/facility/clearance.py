"""How far a panel can stand from the trainee before it is in a wall or in equipment."""

import math

import numpy as np

from drillbay.formats.floorplan import Floorplan, Spot

_REACH, _STALE = 1.2, 0.4  # m: the furthest that is asked about, and the walk between look-ups


class Clearance:
    def __init__(self, plan: Floorplan | None) -> None:
        areas = (*plan.walls, *plan.obstacles) if plan else ()
        self._boxes = np.array(areas, float).reshape(-1, 4).T.copy()
        self._spot: Spot = (math.inf, math.inf)
        self._near: list[list[float]] = []

    def toward(self, spot: Spot, yaw: float) -> float:
        """Metres to the first thing that way, as seen from above."""
        (x, z), found = spot, _REACH
        if math.dist(spot, self._spot) > _STALE:
            (x0, z0, x1, z1), far = self._boxes, _REACH + _STALE
            near = (x0 < x + far) & (x1 > x - far) & (z0 < z + far) & (z1 > z - far)
            self._spot, self._near = spot, self._boxes[:, near].T.tolist()
        across, along = 1.0 / (-math.sin(yaw) or 1e-9), 1.0 / (-math.cos(yaw) or 1e-9)
        for left, back, right, front in self._near:
            a, b = (left - x) * across, (right - x) * across
            c, d = (back - z) * along, (front - z) * along
            enters = max(a if a < b else b, c if c < d else d, 0.0)
            if enters < found and enters < (b if a < b else a) and enters < (d if c < d else c):
                found = enters
        return found
