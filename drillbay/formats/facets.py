"""Objects as rough triangles, to plan before play what a jet or a falling piece would meet.

It is element-wise arithmetic, so all machines agree.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from drillbay.formats.bounds import object_box, shape_box
from drillbay.formats.scene import ObjectSpec, Shape
from drillbay.kernels.bounds import within
from drillbay.kernels.jit import Floats
from drillbay.kernels.rotation import Frame, compose, rotate
from drillbay.kernels.scalar import PI, sin_cos
from drillbay.kernels.vector import Vec, X, Y, Z

_SQUARE = ((1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0))
_CIRCLE = tuple(sin_cos(PI * step / 8) for step in range(16))


class Facets:
    def __init__(self, corners: Floats) -> None:
        """Three corners for each triangle."""
        self._corners, self._low, self._high = corners, corners.min(axis=1), corners.max(axis=1)

    def first_crossing(self, path: Sequence[Vec]) -> Vec | None:
        """Where a line through the points first meets a triangle, from either side."""
        points = np.array(path)
        starts, ends = points[:-1], points[1:]
        near = np.flatnonzero(((self._low <= points.max(0)) & (self._high >= points.min(0))).all(1))
        low, high = np.minimum(starts, ends)[:, None], np.maximum(starts, ends)[:, None]
        legs, faces = np.nonzero(((self._low[near] <= high) & (self._high[near] >= low)).all(2))
        a, b, c = self._corners[near[faces]].transpose(1, 0, 2) - starts[legs]
        way = (ends - starts)[legs]
        sides = np.array([_triple(way, p, q) for p, q in ((a, b), (b, c), (c, a))])
        with np.errstate(all="ignore"):
            shares = _triple(a, b, c) / (sides[0] + sides[1] + sides[2])
        met = ((sides >= 0.0).all(0) | (sides <= 0.0).all(0)) & (shares >= 0.0) & (shares <= 1.0)
        if not met.any():
            return None
        first = np.flatnonzero(met)[np.argmin((legs + shares)[met])]
        x, y, z = (starts[legs[first]] + shares[first] * way[first]).tolist()
        return x, y, z


class Obstacle:
    """An object's solid shapes, where it was authored."""

    def __init__(self, spec: ObjectSpec) -> None:
        self.spec, self.box = spec, object_box(spec)

    def surrounds(self, point: Vec, margin: float = 0.0) -> bool:
        """By its box."""
        return within(self.box, (point, point), margin)

    def first_crossing(self, path: Sequence[Vec]) -> Vec | None:
        x, y, z = zip(*path, strict=True)
        span = (min(x), min(y), min(z)), (max(x), max(y), max(z))
        return self._facets.first_crossing(path) if within(self.box, span, 0.0) else None

    @cached_property
    def _facets(self) -> Facets:
        frame = self.spec.position, self.spec.orientation
        solid = (shape for shape in self.spec.shapes if shape.solid)
        placed = [moved(_triangles(s), compose(frame, (s.position, s.orientation))) for s in solid]
        return Facets(np.concatenate([np.zeros((0, 3, 3)), *placed]))


def moved(points: Floats, frame: Frame) -> Floats:
    """From a frame into its parent's."""
    x, y, z = (points[..., k, None] * rotate(frame[1], axis) for k, axis in enumerate((X, Y, Z)))
    return np.asarray(x + y + z + frame[0], np.float64)


def _triangles(shape: Shape) -> Floats:
    """Its own, or those of the drum or the box round it."""
    if shape.triangles:
        return np.take(np.array(shape.points, np.float64), shape.triangles, axis=0)
    low, high = np.array(shape_box(shape))
    plan = _CIRCLE if shape.kind in ("cylinder", "capsule", "sphere", "lathe") else _SQUARE
    faces = []
    for (x, z), (u, v) in pairwise((*plan, plan[0])):
        faces += [((0.0, y, 0.0), (x, y, z), (u, y, v)) for y in (-1.0, 1.0)]
        faces += [((x, -1.0, z), (u, 1.0, v), third) for third in ((x, 1.0, z), (u, -1.0, v))]
    return np.asarray(0.5 * (low + high) + 0.5 * (high - low) * np.array(faces), np.float64)


def _triple(a: Floats, b: Floats, c: Floats) -> Floats:
    x, y, z = (a * np.cross(b, c)).T
    return np.asarray(x + y + z, np.float64)
