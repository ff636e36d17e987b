"""Lists the trays, hands and solids that stand over or under the particles."""

import math
from typing import TypeAlias

import numpy as np

from drillbay.kernels.bounds import Bounds, bounds_of, grown, largest, shape_bounds, within
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Record, Rows, Table, helper
from drillbay.kernels.rotation import Frame, frame_of, quat, rotate, to_world
from drillbay.kernels.shapes import BOX, placed
from drillbay.kernels.vector import Vec, X, Y, add, along, distance, length, put, scale, sub, vec

TRAY, HAND = -2, -3
"""In place of a shape's index."""
OBSTACLE = np.dtype(
    [
        ("row", "<i8"),
        ("shape", "<i8"),
        *((corner, "<f4", 3) for corner in ("low", "high", "open_low", "open_high")),
    ],
    align=True,
)
"""Its box holds all that it has swept in this tick, and is wider by a particle's longest move.
A tray also has an open box, with no top, in which it catches nothing."""
HAND_REACH = 0.2
"""Metres from the grip within which all of a hand lies."""
_SLACK = 1e-4  # m, for the rounding of a particle's place

Things: TypeAlias = tuple[Table, Table, Table, Table, Table]
"""The tables of colliders, trays, hands, poses and shapes."""


@inlined
def list_obstacles(
    near: Table, rows: tuple[Rows, Rows, Rows], things: Things, cloud: Bounds, move: Vec
) -> int:
    """Returns how many meet `cloud`, whose bottom is the floor. Trays come first.

    No particle has come further along x or z than `move`.
    """
    solid_rows, tray_rows, hand_rows = rows
    colliders, trays, hands, poses, shapes = things
    found = 0
    for row in tray_rows:
        half, frame = scale(vec(trays[row].size), 0.5), frame_of(poses[row])
        middle = along(vec(trays[row].floor), Y, half[1])
        box = shape_bounds((BOX, (to_world(frame, middle), frame[1]), half, 0.0, shapes[:0]))
        box = grown(box, _moved(poses[row], length(middle) + length(half)))
        _open(near[found], trays[row], frame)
        found += _note(near[found], row, TRAY, box, cloud, move)
    for row in hand_rows:
        if hands[row].valid:
            middle = vec(poses[row].position)
            box = grown((middle, middle), HAND_REACH + _moved(poses[row], HAND_REACH))
            found += _note(near[found], row, HAND, box, cloud, move)
    for row in solid_rows:
        collider = colliders[row]
        moved = _moved(poses[row], collider.radius)
        if within(bounds_of(collider), cloud, moved + largest(move)):
            for index in range(collider.first, collider.first + collider.count):
                box = shape_bounds(placed(shapes, index, frame_of(poses[row])))
                if shapes[index].solid and box[1][1] > cloud[0][1] + 1e-6:
                    found += _note(near[found], row, index, grown(box, moved), cloud, move)
    return found


@inlined
def _moved(pose: Record, radius: float) -> float:
    """The furthest that a point within `radius` has come in this tick."""
    a, b = quat(pose.orientation), quat(pose.last_orientation)
    alike = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    turn = 0.0 if a == b else 2.0 * math.sqrt(max(1.0 - alike * alike, 0.0))
    return distance(vec(pose.position), vec(pose.last_position)) + turn * radius


@helper
def _note(obstacle: Record, row: int, shape: int, box: Bounds, cloud: Bounds, move: Vec) -> bool:
    box = grown((sub(box[0], move), add(box[1], move)), _SLACK)
    obstacle.row, obstacle.shape = row, shape
    put(obstacle.low, box[0])
    put(obstacle.high, box[1])
    return within(box, cloud, 0.0)


@helper
def _open(obstacle: Record, tray: Record, frame: Frame) -> None:
    """Above the liquid and within the walls, by a margin that covers a slight lean."""
    middle, up = to_world(frame, along(vec(tray.floor), Y, tray.level)), rotate(frame[1], Y)
    margin = 2.0 * distance(up, Y) * length(vec(tray.size)) + _SLACK
    width, long = 0.5 * tray.size[0] - margin, 0.5 * tray.size[2] - margin
    cosine, _, sine = rotate(frame[1], X)
    cosine, sine = abs(cosine), abs(sine)
    # The box round the turned bottom, shrunk until it fits inside.
    x, z = cosine * width + sine * long, sine * width + cosine * long
    fit = min(width / (cosine * x + sine * z), long / (sine * x + cosine * z))
    fit = fit if min(width, long) > 0.0 else 0.0
    put(obstacle.open_low, add(middle, (-fit * x, margin, -fit * z)))
    put(obstacle.open_high, add(middle, (fit * x, math.inf, fit * z)))
