"""Quaternions (x, y, z, w) and rigid frames as tuples."""

import math
from typing import TypeAlias

from drillbay.kernels.jit import Floats, Record, helper
from drillbay.kernels.scalar import atan2, sin_cos
from drillbay.kernels.vector import (
    Mat,
    Vec,
    X,
    Y,
    Z,
    add,
    along,
    cross,
    dot,
    length,
    perpendicular,
    put,
    scale,
    sub,
    times,
    unit,
    vec,
)

Quat: TypeAlias = tuple[float, float, float, float]
Frame: TypeAlias = tuple[Vec, Quat]
"""A position and an orientation."""

UPRIGHT: Quat = (0.0, 0.0, 0.0, 1.0)


@helper
def quat(column: Floats) -> Quat:
    return (column[0], column[1], column[2], column[3])


@helper
def put_quat(column: Floats, value: Quat) -> None:
    column[0], column[1], column[2], column[3] = value


@helper
def normalised(q: Quat) -> Quat:
    size = math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])
    return (q[0] / size, q[1] / size, q[2] / size, q[3] / size) if size > 1e-30 else UPRIGHT


@helper
def inverse(q: Quat) -> Quat:
    return (-q[0], -q[1], -q[2], q[3])


@helper
def multiply(a: Quat, b: Quat) -> Quat:
    """The rotation `b`, then `a`."""
    return (
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
        a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
        a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
        a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
    )


@helper
def rotate(q: Quat, a: Vec) -> Vec:
    axis = (q[0], q[1], q[2])
    twice = scale(cross(axis, a), 2.0)
    return add(along(a, twice, q[3]), cross(axis, twice))


@helper
def unrotate(q: Quat, a: Vec) -> Vec:
    return rotate(inverse(q), a)


@helper
def about(axis: Vec, angle: float) -> Quat:
    """A right-handed turn about a unit axis."""
    sine, cosine = sin_cos(0.5 * angle)
    return (axis[0] * sine, axis[1] * sine, axis[2] * sine, cosine)


def from_euler(angles: Vec) -> Quat:
    """Intrinsic XYZ Euler angles, as packs give them: the matrix is Rx Ry Rz."""
    return multiply(multiply(about(X, angles[0]), about(Y, angles[1])), about(Z, angles[2]))


@helper
def turn_between(start: Quat, end: Quat) -> Vec:
    """The shortest turn from `start` to `end`, as a world axis times its angle."""
    q = multiply(end, inverse(start))
    axis = (q[0], q[1], q[2])
    angle = 2.0 * atan2(length(axis), abs(q[3]))
    return scale(unit(axis), angle if q[3] >= 0.0 else -angle)


@helper
def turned(q: Quat, turn: Vec) -> Quat:
    """`q` after a turn given as a world axis times its angle."""
    return normalised(multiply(about(unit(turn), length(turn)), q))


@helper
def slerp(start: Quat, end: Quat, share: float) -> Quat:
    return turned(start, scale(turn_between(start, end), share))


@helper
def swing(start: Vec, end: Vec) -> Quat:
    """The shortest rotation that takes one unit vector to another."""
    cosine = dot(start, end)
    if cosine < -1.0 + 1e-12:
        return perpendicular(start) + (0.0,)
    return normalised(cross(start, end) + (1.0 + cosine,))


@helper
def angle_between(a: Vec, b: Vec) -> float:
    return atan2(length(cross(a, b)), dot(a, b))


@helper
def rotate_tensor(q: Quat, tensor: Mat) -> Mat:
    """A symmetric tensor of a body's frame, in the world's."""
    return (
        rotate(q, times(tensor, unrotate(q, X))),
        rotate(q, times(tensor, unrotate(q, Y))),
        rotate(q, times(tensor, unrotate(q, Z))),
    )


@helper
def frame_of(record: Record) -> Frame:
    """The `position` and `orientation` of a record."""
    return vec(record["position"]), quat(record["orientation"])


@helper
def put_frame(record: Record, frame: Frame) -> None:
    put(record["position"], frame[0])
    put_quat(record["orientation"], frame[1])


@helper
def to_world(frame: Frame, point: Vec) -> Vec:
    return add(frame[0], rotate(frame[1], point))


@helper
def to_local(frame: Frame, point: Vec) -> Vec:
    return unrotate(frame[1], sub(point, frame[0]))


@helper
def compose(parent: Frame, child: Frame) -> Frame:
    """Where `child`, given in `parent`, is in the world."""
    return to_world(parent, child[0]), multiply(parent[1], child[1])


@helper
def relative(parent: Frame, frame: Frame) -> Frame:
    """The world's `frame` as `parent` sees it."""
    return to_local(parent, frame[0]), multiply(inverse(parent[1]), frame[1])
