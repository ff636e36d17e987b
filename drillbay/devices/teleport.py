"""Where a teleport's arc lands, and whether a person can stand there."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.bounds import shape_box
from drillbay.formats.scene import ObjectSpec, Scene, Shape
from drillbay.kernels.rotation import UPRIGHT, Frame, compose, rotate, swing
from drillbay.kernels.vector import FORWARD, ZERO, Vec, X, Y, Z, distance, mix, scale, sub, unit
from drillbay.render.view import TeleportArc
from drillbay.sim.footing import Footing

SPEED, GRAVITY = 6.0, 9.81
"""Of the arc, in m/s and m/s2 whatever the scene's gravity: it reaches about 4.7 m."""
SEGMENTS = 24
BODY_RADIUS, BODY_HEIGHT = 0.12, 1.8
"""Slim, so that the trainee can land as close to the bench as they start."""
STEP_OVER = 0.15
"""Anything lower is floor."""
WALL_MARGIN = 0.3

_Points = NDArray[np.float64]


class Ground:
    """A scene's floor, and a box round each solid piece of everything that cannot be moved."""

    def __init__(self, scene: Scene) -> None:
        self._floor = scene.spawn[1]
        self._low, self._high = scene.walkable
        self.footing = Footing(scene.floorplan) if scene.floorplan else None
        centres, axes, halves = [], [], []
        for thing in scene.objects:
            for shape in thing.shapes if _is_obstacle(thing, scene) else ():
                place = compose(
                    (thing.position, thing.orientation), (shape.position, shape.orientation)
                )
                for frame, half in _boxes(shape) if shape.solid else ():
                    centre, turn = compose(place, frame)
                    rows = [rotate(turn, axis) for axis in (X, Y, Z)]
                    rise = sum(abs(row[1]) * size for row, size in zip(rows, half, strict=True))
                    if centre[1] + rise > self._floor + STEP_OVER:
                        centres.append(centre)
                        axes.append(rows)
                        halves.append(half)
        middles = np.array(centres).reshape(-1, 3)
        self._axes, self._halves = np.array(axes).reshape(-1, 3, 3), np.array(halves).reshape(-1, 3)
        self._centres = np.einsum("bij,bj->bi", self._axes, middles)
        reach = np.einsum("bij,bi->bj", np.abs(self._axes), self._halves)
        self.solids = np.stack((middles - reach, middles + reach), axis=1)
        """The lowest and the highest corner of each box, along the world's axes."""

    def arc(self, aim: Frame, head: Vec | None = None) -> TeleportArc:
        """The flight from `aim` to the floor, or to the first solid thing in its way.

        A hand that has been put through a wall, away from its `head`, has none.
        """
        if self.footing and head and self.footing.is_walled_off(head[::2], aim[0][::2]):
            return TeleportArc((aim[0], aim[0]), False)
        start, velocity = np.array(aim[0]), SPEED * np.array(rotate(aim[1], FORWARD))
        height, rising = max(start[1] - self._floor, 0.0), velocity[1]
        flight = (rising + math.sqrt(rising * rising + 2.0 * GRAVITY * height)) / GRAVITY
        times = np.linspace(0.0, flight, SEGMENTS + 1)
        points = start + np.outer(times, velocity)
        points[:, 1] -= 0.5 * GRAVITY * times * times
        entered = self._entries(points, margin=0.0)
        # A hand that is inside something can still aim out of it.
        entered[:, entered[0] <= 0.0] = np.inf
        shares = entered.min(axis=1, initial=np.inf)
        if self.footing:
            shares = np.minimum(shares, _walls_met(self.footing, points))
        blocked = np.flatnonzero(np.isfinite(shares))
        if len(blocked):
            last = blocked[0]
            points[last + 1] = points[last] + (points[last + 1] - points[last]) * shares[last]
            points = points[: last + 2]
        path = tuple((x, y, z) for x, y, z in points.tolist())
        return TeleportArc(path, not len(blocked) and self.has_room_at(path[-1][0], path[-1][2]))

    def has_room_at(self, x: float, z: float) -> bool:
        if self.footing:
            return self.footing.is_clear((x, z))
        low, high = self._low, self._high
        if min(x - low[0], high[0] - x, z - low[2], high[2] - z) < WALL_MARGIN:
            return False
        body = np.array([(x, self._floor, z), (x, self._floor + BODY_HEIGHT - BODY_RADIUS, z)])
        return not np.isfinite(self._entries(body, BODY_RADIUS)).any()

    def _entries(self, points: _Points, margin: float) -> _Points:
        """For each segment and near box, the share of the way at which it enters, or infinity."""
        # A box's margin is along its own axes, and so reaches further at a corner.
        low, high = points.min(axis=0) - 2.0 * margin, points.max(axis=0) + 2.0 * margin
        near = np.flatnonzero(
            ((self.solids[:, 0] <= high) & (self.solids[:, 1] >= low)).all(axis=1)
        )
        axes = self._axes[near].reshape(-1, 3).T
        local = (points @ axes).reshape(len(points), -1, 3) - self._centres[near]
        start, step, half = local[:-1], np.diff(local, axis=0), self._halves[near] + margin
        step[np.abs(step) < 1e-12] = 1e-12
        one, other = (-half - start) / step, (half - start) / step
        enters = np.maximum(np.minimum(one, other).max(axis=2), 0.0)
        leaves = np.minimum(np.maximum(one, other).min(axis=2), 1.0)
        return np.where(enters <= leaves, enters, np.inf)


def _walls_met(footing: Footing, points: _Points) -> _Points:
    """For each segment, the share of the way to the first wall, or infinity.

    A wall or a fence stops an arc at any height. From above, an arc is straight and even.
    """
    first, last = ((float(x), float(z)) for x, _, z in (points[0], points[-1]))
    shares = np.full(SEGMENTS, np.inf)
    if (way := footing.share_to_wall(first, last) * SEGMENTS) <= SEGMENTS:
        segment = min(int(way), SEGMENTS - 1)
        shares[segment] = way - segment
    return shares


def _is_obstacle(thing: ObjectSpec, scene: Scene) -> bool:
    """The ground that is supplied outdoors is level wherever a person may land."""
    return thing.grab is None and not (thing.supplied and scene.clearing)


def _boxes(shape: Shape) -> Iterator[tuple[Frame, Vec]]:
    """Boxes that enclose a shape, each as a frame within the shape's and three half sizes."""
    size, points = shape.size, shape.points
    if shape.kind == "tube":
        for start, end in pairwise((x, y, z) for x, y, z in points):
            lying = mix(start, end, 0.5), swing(Y, unit(sub(end, start)))
            yield lying, (size[0], distance(start, end) / 2 + size[0], size[0])
    elif shape.kind in ("hull", "mesh"):
        low, high = shape_box(shape)
        yield (mix(low, high, 0.5), UPRIGHT), scale(sub(high, low), 0.5)
    elif shape.kind in ("lathe", "prism"):
        (left, bottom), (right, top) = np.min(points, axis=0), np.max(points, axis=0)
        middle, rise = (bottom + top) / 2, (top - bottom) / 2
        if shape.kind == "lathe":
            yield ((0.0, middle, 0.0), UPRIGHT), (right, rise, right)
        else:
            centre = ((left + right) / 2, middle, 0.0)
            yield (centre, UPRIGHT), ((right - left) / 2, rise, size[0] / 2)
    else:
        yield (ZERO, UPRIGHT), _primitive_halves(shape.kind, size)


def _primitive_halves(kind: str, size: tuple[float, ...]) -> Vec:
    if kind == "box":
        return size[0] / 2, size[1] / 2, size[2] / 2
    radius = size[0]
    if kind == "sphere":
        return radius, radius, radius
    if kind == "torus":
        return radius + size[1], radius + size[1], size[1]
    return radius, size[1] / 2 + (radius if kind == "capsule" else 0.0), radius
