"""A wheeled stand, open at the front so that a tray can go under the fuel system."""

from collections.abc import Iterator
from itertools import product

from . import finishes as f
from .mesh import FRONT, UP, Mesh
from .shapes import block, bolt, pipe, rod

SHAFT_HEIGHT = 1.25

_POSTS = (-0.44, 0.405)
_BASE = 0.16  # m: the height of the middle of its beams


def frame() -> Iterator[Mesh]:
    length, middle = _POSTS[1] - _POSTS[0], 0.5 * sum(_POSTS)
    for y in (_BASE, 0.74):
        yield block((length, 0.07, 0.06), 0.008, f.STAND_BLUE).at(middle, y, 0.0)
    for x, top in zip(_POSTS, (0.96, 0.98), strict=True):
        yield block((0.08, 0.07, 0.6), 0.008, f.STAND_BLUE).at(x, _BASE, -0.03)
        yield block((0.08, top - _BASE, 0.08), 0.008, f.STAND_BLUE).at(x, 0.5 * (top + _BASE), 0.0)
        yield block((0.11, 0.014, 0.3), 0.004, f.YELLOW).at(x, top, 0.0)


def fittings() -> Iterator[Mesh]:
    for x, z in product(_POSTS, (-0.28, 0.22)):
        yield rod(0.05, 0.032, f.RUBBER).at(x - 0.016, 0.05, z)
        yield rod(0.028, 0.036, f.RED, 10).at(x - 0.018, 0.05, z)
        yield block((0.048, 0.09, 0.034), 0.006, f.STEEL).at(x, 0.083, z)
    for x, way in product(_POSTS, (-1.0, 1.0)):
        yield pipe([(x, _BASE + 0.02, 0.22 * way), (x, 0.5, 0.02 * way)], 0.014, f.STAND_BLUE)
    for z in (-0.1, 0.1):
        yield rod(0.024, 0.024, f.RUBBER, 10).along(UP).at(_POSTS[0], 0.965, z)
    for way in (-1.0, 1.0):
        x, reach = _POSTS[1], 0.19 * way
        strut = [(x, 0.985, 0.12 * way), (x, 1.13, reach), (x, SHAFT_HEIGHT - 0.06, reach)]
        yield pipe(strut, 0.012, f.YELLOW)
        lug = bolt(0.018, 0.07, f.STEEL).along((0.0, 0.0, way))
        yield lug.at(x, SHAFT_HEIGHT - 0.06, 0.135 * way)
    yield rod(0.012, 0.004, f.BRASS, 8).along(FRONT).at(_POSTS[1], 0.6, 0.04)
