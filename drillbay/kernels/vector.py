"""3-vectors and 3 x 3 matrices as tuples, which stay in registers."""

import math
from typing import TypeAlias

from drillbay.kernels.jit import Floats, helper

Vec: TypeAlias = tuple[float, float, float]
Mat: TypeAlias = tuple[Vec, Vec, Vec]
"""Three rows."""

ZERO: Vec = (0.0, 0.0, 0.0)
X: Vec = (1.0, 0.0, 0.0)
Y: Vec = (0.0, 1.0, 0.0)
Z: Vec = (0.0, 0.0, 1.0)
FORWARD: Vec = (0.0, 0.0, -1.0)
"""Where a head or a hand aims, in its own frame."""


@helper
def vec(column: Floats) -> Vec:
    return (column[0], column[1], column[2])


@helper
def put(column: Floats, value: Vec) -> None:
    column[0], column[1], column[2] = value


@helper
def add(a: Vec, b: Vec) -> Vec:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


@helper
def sub(a: Vec, b: Vec) -> Vec:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


@helper
def scale(a: Vec, factor: float) -> Vec:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


@helper
def along(start: Vec, step: Vec, amount: float) -> Vec:
    """`start + step * amount`."""
    return (start[0] + step[0] * amount, start[1] + step[1] * amount, start[2] + step[2] * amount)


@helper
def mix(a: Vec, b: Vec, share: float) -> Vec:
    return along(a, sub(b, a), share)


@helper
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@helper
def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


@helper
def length(a: Vec) -> float:
    return math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2])


@helper
def distance(a: Vec, b: Vec) -> float:
    return length(sub(a, b))


@helper
def unit(a: Vec) -> Vec:
    """`a` with length 1, or up where it has no direction."""
    size = length(a)
    return scale(a, 1.0 / size) if size > 1e-30 else Y


@helper
def capped(a: Vec, limit: float) -> Vec:
    size = length(a)
    return scale(a, limit / size) if size > limit else a


@helper
def across(a: Vec, axis: Vec) -> Vec:
    """The part of `a` that is square to the unit vector `axis`."""
    return along(a, axis, -dot(a, axis))


@helper
def perpendicular(axis: Vec) -> Vec:
    return unit(cross(axis, X if abs(axis[0]) < 0.6 else Y))


@helper
def mat(column: Floats) -> Mat:
    return (
        (column[0, 0], column[0, 1], column[0, 2]),
        (column[1, 0], column[1, 1], column[1, 2]),
        (column[2, 0], column[2, 1], column[2, 2]),
    )


@helper
def put_mat(column: Floats, value: Mat) -> None:
    for row in range(3):
        column[row, 0], column[row, 1], column[row, 2] = value[row]


@helper
def times(matrix: Mat, a: Vec) -> Vec:
    return (dot(matrix[0], a), dot(matrix[1], a), dot(matrix[2], a))


@helper
def invert_symmetric(matrix: Mat) -> Mat:
    """The inverse, or zeros where there is none."""
    first = cross(matrix[1], matrix[2])
    determinant = dot(matrix[0], first)
    factor = 1.0 / determinant if determinant != 0.0 else 0.0
    return (
        scale(first, factor),
        scale(cross(matrix[2], matrix[0]), factor),
        scale(cross(matrix[0], matrix[1]), factor),
    )
