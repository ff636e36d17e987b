"""When two moving convex shapes first come within a distance, by conservative advancement.

Along a fixed normal, the gap between shapes that only shift is concave in time, so it lies above
its chord. Turning can take it under the chord by `angle^2 * radius / 8` at most. Each step goes as
far as those two bounds prove safe.
"""

import math
from typing import TypeAlias

from drillbay.kernels.bounds import Bounds, grown, joined, shape_bounds, shifted
from drillbay.kernels.closest import closest
from drillbay.kernels.jit import Floats, Record, helper
from drillbay.kernels.mesh import seen_from
from drillbay.kernels.rotation import Frame, Quat, about, multiply, rotate, unrotate
from drillbay.kernels.shapes import MISS, Convex, support
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    add,
    along,
    distance,
    dot,
    length,
    scale,
    sub,
    unit,
)

Path: TypeAlias = tuple[Vec, Vec, Vec]
"""A body's motion over a tick: its centre of mass at the start, how far that shifts, and the turn
about it as an axis times an angle."""

_STEPS = 100
_SMALL_TURN = 0.2  # rad under which five terms give a half angle's sine and cosine exactly
_SLOWEST_SWEPT = 0.001  # m in a tick


@helper
def is_fast(collider: Record, travel: float) -> bool:
    """Whether a body that moves so far in a tick needs more than contacts to stop it."""
    return bool(travel > max(0.5 * collider.thickness, _SLOWEST_SWEPT))


@helper
def frame_on(path: Path, start: Frame, share: float) -> Frame:
    """Where something that moves with the body is, after a share of the tick."""
    centre, shift, turn = path
    if turn == ZERO:
        return along(start[0], shift, share), start[1]
    turned = _rotation(scale(turn, share))
    position = add(along(centre, shift, share), rotate(turned, sub(start[0], centre)))
    return position, multiply(turned, start[1])


@helper
def _rotation(turn: Vec) -> Quat:
    """From an axis times an angle. The usual small one needs no root and no division."""
    square = dot(turn, turn)
    if square > _SMALL_TURN * _SMALL_TURN:
        return about(unit(turn), length(turn))
    sine = cosine = 1.0
    for order in (8, 6, 4, 2):
        sine = 1.0 - sine * (square * (0.25 / (order * (order + 1))))
        cosine = 1.0 - cosine * (square * (0.25 / (order * (order - 1))))
    x, y, z = scale(turn, 0.5 * sine)
    return x, y, z, cosine


@helper
def swing_of(shape: Convex, path: Path) -> float:
    """How far the turn moves any point of the core."""
    if path[2] == ZERO:
        return 0.0
    return length(path[2]) * (distance(shape[1][0], path[0]) + length(shape[2]))


@helper
def approach_bounds(a: Convex, path_a: Path, b: Convex, path_b: Path) -> tuple[Bounds, Bounds]:
    """Round all the places that `a` takes as `b` sees it: along the world's axes, and as
    `mesh.next_piece` takes it."""
    shift = sub(path_a[1], path_b[1])
    swing = swing_of(a, path_a) + swing_of(b, path_b)
    box, seen = shape_bounds(a), seen_from(b, a)
    box, seen = (
        joined(box, shifted(box, shift)),
        joined(seen, shifted(seen, unrotate(b[1][1], shift))),
    )
    return grown(box, swing), grown(seen, swing)


@helper
def first_impact(
    a: Convex,
    path_a: Path,
    b: Convex,
    path_b: Path,
    start: tuple[float, Vec, Vec],
    gap: float,
    tolerance: float,
    simplex: Floats,
) -> tuple[float, Vec]:
    """The share of the tick at which they are `gap` apart, or MISS, and the normal there.

    `start` is what `closest` gives for them before they move.
    """
    bend = swing_of(a, path_a) * length(path_a[2]) + swing_of(b, path_b) * length(path_b[2])
    share, (now, normal, _) = 0.0, start
    for _ in range(_STEPS):
        if now <= gap + tolerance:
            break
        dip = max(tolerance, 0.25 * (now - gap))
        end = min(1.0, share + math.sqrt(8.0 * dip / bend)) if bend > 0.0 else 1.0
        least = gap + (dip - tolerance if bend > 0.0 else 0.0)
        own = support(_at(a, path_a, end), scale(normal, -1.0))
        later = dot(sub(own, support(_at(b, path_b, end), normal)), normal) - a[3] - b[3]
        if later < least:
            share += (end - share) * (now - least) / (now - later)
        elif end == 1.0:
            return MISS, normal
        else:
            share = end
        now, normal, _ = closest(_at(a, path_a, share), _at(b, path_b, share), MISS, simplex)
    return share, normal


@helper
def _at(shape: Convex, path: Path, share: float) -> Convex:
    return shape[0], frame_on(path, shape[1], share), shape[2], shape[3], shape[4]
