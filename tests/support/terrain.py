"""Meshes and hulls for tests, and scenes of free bodies."""

import itertools

import numpy as np
import trimesh

from tests.support.bench import Trainee, make_pack


def sheet(cells, width, height=lambda x, z: 0.0 * x):
    """A square of two triangles a cell, as a pack's primitive."""
    x, z = np.meshgrid(*[np.linspace(-width / 2, width / 2, cells + 1)] * 2, indexing="ij")
    points = np.stack([x, height(x, z), z], axis=-1).reshape(-1, 3)
    triangles = []
    for row, column in itertools.product(range(cells), repeat=2):
        a = row * (cells + 1) + column
        triangles += [[a, a + 1, a + cells + 1], [a + 1, a + cells + 2, a + cells + 1]]
    return {"type": "mesh", "points": points.tolist(), "triangles": triangles}


def corners(size):
    return (np.array(list(itertools.product((-0.5, 0.5), repeat=3))) * size).tolist()


def fixed(name, position, primitive, **fields):
    return {"id": name, "position": list(position), "primitive": primitive, **fields}


def loose(name, position, primitive, **fields):
    return fixed(name, position, primitive, dynamic=True, **fields)


def scene(*objects, **fields):
    return Trainee(make_pack(objects, **fields))


def box_mesh(size):
    box = trimesh.creation.box(size)
    return {"type": "mesh", "points": box.vertices.tolist(), "triangles": box.faces.tolist()}
