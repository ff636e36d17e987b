"""Where a model's vertices are at rest.

Colliders come from this, so arrays are only added and multiplied element by element, which every
machine rounds alike.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.gltf.model import Matrix, Model, Primitive
from drillbay.kernels.jit import Floats


class Draw(NamedTuple):
    """One copy of a primitive. A bone takes it through a matrix, then follows a node."""

    node: int
    primitive: Primitive
    bone_nodes: tuple[int, ...]
    binds: Matrix
    skinned: bool
    """Otherwise it has one bone."""


def product(a: Matrix, b: Matrix) -> Matrix:
    first, second, third, fourth = (a[..., :, k, None] * b[..., None, k, :] for k in range(4))
    return first + second + third + fourth


def matrices_of(placings: Floats) -> Matrix:
    """From rows of a translation, a quaternion and a scale."""
    x, y, z, w = placings[:, 3:7].T
    twice = 2.0 / np.maximum(x * x + y * y + z * z + w * w, 1e-300)
    turns = np.array(
        [
            [1.0 - twice * (y * y + z * z), twice * (x * y - z * w), twice * (x * z + y * w)],
            [twice * (x * y + z * w), 1.0 - twice * (x * x + z * z), twice * (y * z - x * w)],
            [twice * (x * z - y * w), twice * (y * z + x * w), 1.0 - twice * (x * x + y * y)],
        ]
    )
    matrices = np.zeros((len(placings), 4, 4))
    matrices[:, :3, :3] = turns.transpose(2, 0, 1) * placings[:, None, 7:]
    matrices[:, :3, 3], matrices[:, 3, 3] = placings[:, :3], 1.0
    return matrices


@lru_cache(maxsize=4)
def rest_pose(model: Model) -> Matrix:
    """From each node's frame to the model's. A deep tree of scales can overflow."""
    own = matrices_of(np.reshape([node.placing for node in model.nodes], (-1, 10)))
    with np.errstate(all="ignore"):
        worlds = product(np.reshape([node.matrix for node in model.nodes], (-1, 4, 4)), own)
        for at in model.order:
            if (parent := model.nodes[at].parent) >= 0:
                worlds[at] = product(worlds[parent], worlds[at])
    return worlds


def draws_of(model: Model, nodes: Iterable[int]) -> Iterator[Draw]:
    for at in nodes:
        node = model.nodes[at]
        for primitive in node.primitives:
            if node.skin and primitive.joints is not None:
                yield Draw(at, primitive, *node.skin, True)
            else:
                yield from (Draw(at, primitive, (at,), copy[None], False) for copy in node.copies)


def transforms(model: Model, draw: Draw, placing: Matrix) -> Matrix:
    """For each vertex, or one for them all. `placing` acts on the whole model."""
    bones = product(placing, product(rest_pose(model)[list(draw.bone_nodes)], draw.binds))
    joints, weights = draw.primitive.joints, draw.primitive.weights
    if not draw.skinned or joints is None or weights is None:
        return bones
    a, b, c, d = (bones[joints[:, k]] * weights[:, k, None, None] for k in range(4))
    blended: Matrix = a + b + c + d
    return blended


def morphed(model: Model, draw: Draw) -> tuple[Floats, Floats]:
    """Its positions and normals, with the node's own weights."""
    primitive = draw.primitive
    both = np.hstack([primitive.positions, primitive.normals], dtype=np.float64)
    for weight, change in zip(model.nodes[draw.node].weights, primitive.targets, strict=False):
        both += weight * change.astype(np.float64)
    return both[:, :3], both[:, 3:]


def turned(matrices: NDArray[Any], vectors: Floats) -> Floats:
    x, y, z = (matrices[:, :3, k] * vectors[:, k, None] for k in range(3))
    total: Floats = x + y + z
    return total


def surface(
    model: Model, nodes: Iterable[int], placing: Matrix
) -> tuple[Floats, NDArray[np.int64]]:
    """The points that their triangles use, and those triangles."""
    points, triangles, start = [np.zeros((0, 3))], [np.zeros((0, 3), np.int64)], 0
    for draw in draws_of(model, nodes):
        with np.errstate(all="ignore"):
            matrices = transforms(model, draw, placing)
            points.append(turned(matrices, morphed(model, draw)[0]) + matrices[:, :3, 3])
            triangles.append(outward(draw.primitive.triangles, matrices) + start)
        start += len(points[-1])
    corners, used = np.concatenate(triangles), np.zeros(start, bool)
    used[corners] = True
    return np.concatenate(points)[used], (np.cumsum(used) - 1)[corners]


def outward(triangles: NDArray[np.int64], matrices: Matrix) -> NDArray[np.int64]:
    """A mirror turns triangles inside out, so they are wound the other way."""
    a, b, c = matrices[triangles[0, 0] % len(matrices), :3, :3].tolist()
    volume = sum(a[k] * (b[k - 2] * c[k - 1] - b[k - 1] * c[k - 2]) for k in range(3))
    return triangles[:, ::-1] if volume < 0.0 else triangles
