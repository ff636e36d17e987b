"""Asks a world, without changing it, what could be seen, clicked or touched from a place."""

import numpy as np

from drillbay.components.cargo import Borne, Cargo
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.mount import Mount
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.ecs import World
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.sightline import click_blocker, first_hit, first_within, gap_at, sight_blocker
from drillbay.kernels.vector import ZERO, Vec, Y, distance, sub, unit

_SHORT_OF = 0.08  # m, so that a tile or a marking on the floor is not in the way


class Sightlines:
    """A blocker is a row, `kernels.observation.MISSED`, or NONE if the way is clear.

    Make another when the world's structure changes.
    """

    def __init__(self, world: World) -> None:
        colliders, poses, self._mounts, self._buttons = world.tables(Collider, Pose, Mount, Button)
        self._in_the_way = np.union1d(world.rows(Button, Collider), world.rows(Cargo, Collider))
        self._borne = world.table(Borne)
        self._scene = colliders, poses, world.pool(SHAPES).items
        self._rows = world.rows(Collider)

    def sight_blocker(self, eyes: Vec, point: Vec, target: int) -> int:
        ray = eyes, unit(sub(point, eyes))
        return sight_blocker(ray, target, self._rows, self._mounts, self._borne, self._scene)

    def click_blocker(self, hand: Vec, point: Vec, target: int) -> int:
        ray, tables = (hand, unit(sub(point, hand))), (self._buttons, self._borne)
        return click_blocker(ray, target, self._rows, *tables, self._scene)

    def way_blocker(self, hand: Vec, point: Vec) -> int:
        """On the way to a point that is on nothing but the floor."""
        ray, short = (hand, unit(sub(point, hand))), distance(hand, point) - _SHORT_OF
        return first_hit(ray, short, self._rows, self._borne, self._scene)

    def thing_near(self, point: Vec, margin: float) -> int:
        """A button, or something loose: neither stops a body, so a floor plan has neither."""
        return first_within(point, margin, self._in_the_way, self._borne, self._scene)

    def gap(self, point: Vec, row: int, frame: Frame) -> float:
        """From the point to that thing, if it stood at `frame`."""
        return gap_at(point, row, frame, self._scene)

    def warm_up(self) -> None:
        self.sight_blocker(ZERO, Y, 0)
        self.click_blocker(ZERO, Y, 0)
        self.way_blocker(ZERO, Y)
        self.thing_near(ZERO, 0.0)
        self.gap(ZERO, 0, (ZERO, UPRIGHT))
