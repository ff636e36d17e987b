"""Triangles with a finish, and the ways to place them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .finishes import Finish

Floats: TypeAlias = NDArray[np.float64]
Point: TypeAlias = tuple[float, float, float]

UP: Point = (0.0, 1.0, 0.0)
FRONT: Point = (0.0, 0.0, 1.0)
_NO_AREA = 1e-12  # m²


@dataclass(frozen=True)
class Mesh:
    points: Floats
    normals: Floats
    triangles: NDArray[np.int64]
    finish: Finish

    def at(self, x: float, y: float, z: float) -> "Mesh":
        return replace(self, points=self.points + np.array((x, y, z)))

    def rolled(self, degrees: float) -> "Mesh":
        """About x, from the top towards the front."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self._turned(np.array([(1.0, 0.0, 0.0), (0.0, cos, sin), (0.0, -sin, cos)]))

    def along(self, direction: Point) -> "Mesh":
        """Its x axis is turned to `direction`."""
        x = unit(np.array(direction))
        y = square_to(x)
        return self._turned(np.array([x, y, np.cross(x, y)]))

    def _turned(self, axes: Floats) -> "Mesh":
        return replace(self, points=self.points @ axes, normals=self.normals @ axes)


@dataclass(frozen=True)
class Node:
    name: str
    meshes: Sequence[Mesh] = ()
    children: Sequence["Node"] = ()
    position: Point = (0.0, 0.0, 0.0)
    object_id: str = ""
    turns: int = 0
    """About x, in each loop of the clip."""


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def square_to(direction: Floats) -> Floats:
    """A unit vector, as near to up as may be."""
    hint = np.array(FRONT if abs(direction[1]) > 0.95 else UP)
    return unit(hint - direction * (hint @ direction))


def grid(points: Floats, normals: Floats, finish: Finish) -> Mesh:
    """Joins rows of points, each triangle wound to face the way that its normals do."""
    index = np.arange(points.shape[0] * points.shape[1]).reshape(points.shape[:2])
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    normals = np.broadcast_to(normals, points.shape).reshape(-1, 3)
    points = points.reshape(-1, 3)
    p, q, r = points[triangles.T]
    facing = (np.cross(q - p, r - p) * normals[triangles].sum(axis=1)).sum(axis=1)
    triangles = np.where(facing[:, None] < 0.0, triangles[:, ::-1], triangles)
    return Mesh(points, normals, triangles[np.abs(facing) > _NO_AREA], finish)


def joined(meshes: Iterable[Mesh]) -> Mesh:
    """It has the finish of the first."""
    parts = list(meshes)
    starts = np.cumsum([0, *(len(part.points) for part in parts)])
    return Mesh(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.triangles + at for part, at in zip(parts, starts, strict=False)]),
        parts[0].finish,
    )


def spaced(count: int) -> list[float]:
    """Even angles in degrees, with none at the very top."""
    return [360.0 * (index + 0.5) / count for index in range(count)]


def ring(mesh: Mesh, count: int) -> Mesh:
    return joined(mesh.rolled(angle) for angle in spaced(count))
