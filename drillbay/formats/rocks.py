"""Broken stones. Like the landscape that they lie on, they are the same on every machine."""

from functools import cache
from itertools import product
from random import Random

import numpy as np

from drillbay.formats.landscape import Field, Triangles

_FRACTURES = 14


@cache
def _ball(divisions: int) -> tuple[Field, Triangles]:
    """An octahedron with each edge cut in `divisions`, blown up to a unit sphere."""
    places: dict[tuple[int, int, int], int] = {}
    triangles = []
    for x, y, z in product((1, -1), repeat=3):
        for i, j in product(range(divisions), repeat=2):
            pair = ((i, j), (i + 1, j), (i, j + 1)), ((i + 1, j), (i + 1, j + 1), (i, j + 1))
            for corners in pair:
                if all(a + b <= divisions for a, b in corners):
                    points = [(x * a, y * b, z * (divisions - a - b)) for a, b in corners]
                    indices = [places.setdefault(point, len(places)) for point in points]
                    triangles.append(indices[:: x * y * z])
    return _unit(np.array(list(places), np.float64)), np.array(triangles)


def _unit(rows: Field) -> Field:
    x, y, z = rows.T
    return np.asarray(rows / np.sqrt(x * x + y * y + z * z)[:, None])


def rock(random: Random, divisions: int) -> tuple[Field, Triangles]:
    """A squat stone up to about 1 in radius, of 8 x `divisions` squared triangles."""
    ball, triangles = _ball(divisions)
    x, y, z = ball.T
    faces = np.array([[random.random() - 0.5 for _ in range(3)] for _ in range(_FRACTURES)])
    nearness = np.ones(len(ball))
    for a, b, c in _unit(faces):
        nearness = np.maximum(nearness, (a * x + b * y + c * z) / (0.5 + 0.35 * random.random()))
    nearness *= [0.88 + 0.24 * random.random() for _ in ball]
    squash = (1.15, 0.6 + 0.3 * random.random(), 0.75 + 0.4 * random.random())
    return ball / nearness[:, None] * squash, triangles
