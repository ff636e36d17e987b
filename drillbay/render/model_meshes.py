"""A piece of a model as vertices at rest, with its triangles grouped by coat."""

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.gltf.model import Coat
from drillbay.formats.gltf.posing import Draw, draws_of, morphed, outward, transforms, turned
from drillbay.formats.pieces import Piece


def flattened(piece: Piece) -> tuple[NDArray[np.float32], dict[Coat, list[NDArray[np.int64]]]]:
    """The vertices are as `meshes.VERTEX` says, in the order of `draws_of`."""
    blocks, coats, start = [], dict[Coat, list[NDArray[np.int64]]](), 0
    for draw in draws_of(piece.model, piece.nodes):
        block, triangles = _at_rest(piece, draw)
        coats.setdefault(draw.primitive.material.coat, []).append(triangles + start)
        blocks.append(block)
        start += len(block)
    return np.concatenate(blocks), coats


def _at_rest(piece: Piece, draw: Draw) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    primitive, material = draw.primitive, draw.primitive.material
    matrices = transforms(piece.model, draw, piece.matrix)
    positions, normals = morphed(piece.model, draw)
    # Normals take the cofactors, which exist even where a scale is 0.
    x, y, z = (matrices[:, :3, axis] for axis in range(3))
    cofactors = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], axis=2)
    mirrored = np.sum(x * cofactors[:, :, 0], axis=1, keepdims=True) < 0.0
    normals = turned(cofactors, normals) * np.where(mirrored, -1.0, 1.0)
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    colors = primitive.colors * material.color
    columns = (
        turned(matrices, positions) + matrices[:, :3, 3],
        np.where(lengths > 0.0, normals / np.maximum(lengths, 1e-300), (0.0, 1.0, 0.0)),
        colors[:, :3],
        np.broadcast_to(
            (material.metal, material.rough, 0.0, *material.emission), (len(colors), 6)
        ),
        primitive.uvs,
        colors[:, 3:],
    )
    return np.hstack(columns, dtype=np.float32), outward(primitive.triangles, matrices)
