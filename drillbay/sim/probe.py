"""Asks a world, without changing it, what is in the way of a hand's move."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from drillbay.components.collider import SHAPES, Collider
from drillbay.components.hazard import Hazard
from drillbay.components.pose import Pose
from drillbay.components.snap import SnapZone
from drillbay.ecs import World
from drillbay.kernels.clearance import first_obstacle
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.vector import ZERO


@dataclass(frozen=True)
class Obstacles:
    """Rows, by what they stop: see `kernels.clearance.first_obstacle`."""

    hazards: Iterable[int] = ()
    buttons: Iterable[int] = ()
    walls: Iterable[int] = ()
    solids: Iterable[int] = ()
    zones: Iterable[int] = ()


class Probe:
    def __init__(
        self,
        world: World,
        obstacles: Obstacles,
        part: int = NONE,
        part_in_hand: Frame = (ZERO, UPRIGHT),
    ) -> None:
        self._world, self._load = world, (part, part_in_hand)
        self._rows = [np.array(sorted(rows), np.int64) for rows in vars(obstacles).values()]
        self._simplex = np.zeros(SIMPLEX_SHAPE)

    def obstacle(self, start: Frame, end: Frame) -> int:
        """The row of the first thing in the way, or NONE."""
        hazards, buttons, walls, solids, zones = self._rows
        hazard, zone, collider, pose = self._world.tables(Hazard, SnapZone, Collider, Pose)
        shapes = self._world.pool(SHAPES).items
        rows = hazards, buttons, walls, solids, zones
        tables = hazard, zone, collider, pose, shapes
        return first_obstacle(start, end, *self._load, *rows, *tables, self._simplex)

    def clear(self, start: Frame, end: Frame) -> bool:
        return self.obstacle(start, end) == NONE
