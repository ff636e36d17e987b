"""Turned, bent and milled shapes. All but a pipe lie along x."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from .finishes import Finish
from .mesh import Floats, Mesh, Point, grid, joined, square_to, unit

Profile: TypeAlias = Sequence[tuple[float, float]]
"""Pairs of x and radius. The surface faces outward where x rises."""
Arc: TypeAlias = tuple[float, float]
"""Degrees about x, from the top towards the front."""

WHOLE: Arc = (0.0, 360.0)
_CREASE = 0.8  # the cosine of the sharpest bend that is shaded as smooth


def turned(profile: Profile, finish: Finish, sides: int = 16, arc: Arc = WHOLE) -> Mesh:
    """Six sides or fewer are shaded as flats."""
    angles = np.radians(np.linspace(*arc, sides + 1))
    rows, normals = _creased(np.array(profile, float))
    if sides > 6:
        return grid(_swept(rows, angles), _swept(normals, angles), finish)
    flats = (np.array(pair) for pair in pairwise(angles))
    return joined(
        grid(_swept(rows, flat), _swept(normals, flat.mean(keepdims=True)), finish)
        for flat in flats
    )


def _creased(profile: Floats) -> tuple[Floats, Floats]:
    """The profile with each sharp corner doubled, and its normals."""
    edges = unit(np.diff(profile, axis=0))[:, ::-1] * (-1.0, 1.0)
    rows = [(profile[0], edges[0])]
    for point, (before, after) in zip(profile[1:], pairwise(edges), strict=False):
        sharp = before @ after < _CREASE
        rows += [(point, before), (point, after)] if sharp else [(point, unit(before + after))]
    points, normals = zip(*rows, (profile[-1], edges[-1]), strict=True)
    return np.array(points), np.array(normals)


def _swept(rows: Floats, angles: Floats) -> Floats:
    x, radius = rows[:, :1], rows[:, 1:]
    return np.stack(np.broadcast_arrays(x, radius * np.cos(angles), radius * np.sin(angles)), -1)


def section(outer: Profile, inner: Profile, finish: Finish, arc: Arc) -> Mesh:
    """The two faces that are left where a wall is cut back to `arc`."""
    strip = np.array([[(x, radius, 0.0) for x, radius in side] for side in (outer, inner)])
    ends = zip(arc, (-1.0, 1.0), strict=True)
    return joined(grid(strip, np.array((0.0, 0.0, way)), finish).rolled(at) for at, way in ends)


def rod(radius: float, length: float, finish: Finish, sides: int = 16) -> Mesh:
    """From x = 0, with both ends closed."""
    return turned([(0.0, 0.0), (0.0, radius), (length, radius), (length, 0.0)], finish, sides)


def bolt(radius: float, length: float, finish: Finish) -> Mesh:
    """A hexagonal head that stands on x = 0."""
    return turned([(0.0, radius), (length, radius), (length, 0.0)], finish, 6)


def block(size: Point, rounding: float, finish: Finish) -> Mesh:
    """A box about the origin, whose bevelled edges are shaded as round."""
    x, y, z = 0.5 * np.array(size) - rounding
    around = [(0, 1, 1, 1), (1, 0, 1, 1), (1, 0, 1, -1), (0, -1, 1, -1)]
    around += [(-a, -b, -c, -d) for a, b, c, d in around]
    around.append(around[0])
    # Each layer: its normal's y, how much of the sideways normal it has, its side, and its spread.
    layers = [
        (-1, 0, -1, 0),
        (-1, 0, -1, 1),
        (0, 1, -1, 1),
        (0, 1, 1, 1),
        (1, 0, 1, 1),
        (1, 0, 1, 0),
    ]
    normals = np.array(
        [[(a * out, up, b * out) for a, b, _, _ in around] for up, out, _, _ in layers]
    )
    cores = [
        [(c * x * wide, side * y, d * z * wide) for *_, c, d in around] for *_, side, wide in layers
    ]
    return grid(np.array(cores) + rounding * normals, normals.astype(float), finish)


def pipe(path: Sequence[Point], radius: float, finish: Finish, bend: float = 0.025) -> Mesh:
    """Each corner is rounded from `bend` before it to `bend` after it."""
    centres = np.array(list(_rounded(np.array(path, float), bend)))
    steps = unit(np.diff(centres, axis=0))
    tangents = unit(np.concatenate([steps[:1], steps[:-1] + steps[1:], steps[-1:]]))
    angles = np.linspace(0.0, math.tau, 9)[:, None]
    side, hoops = square_to(tangents[0]), []
    for tangent in tangents:
        side = unit(side - tangent * (side @ tangent))
        hoops.append(side * np.cos(angles) + np.cross(tangent, side) * np.sin(angles))
    return grid(centres[:, None] + radius * np.array(hoops), np.array(hoops), finish)


def _rounded(path: Floats, bend: float) -> Iterator[Floats]:
    yield path[0]
    for before, corner, after in zip(path, path[1:], path[2:], strict=False):
        legs = before - corner, after - corner
        reach = min(bend, *(0.45 * float(np.linalg.norm(leg)) for leg in legs))
        for t in np.linspace(0.0, 1.0, 4):
            yield corner + reach * ((1.0 - t) ** 2 * unit(legs[0]) + t**2 * unit(legs[1]))
    yield path[-1]


def hoop(x: float, radius: float, tube: float, finish: Finish, arc: Arc = WHOLE) -> Mesh:
    angles = np.linspace(math.tau, 0.0, 7)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    around = np.radians(np.linspace(*arc, 33 if radius > 0.05 else 13))
    return grid(_swept(tube * circle + (x, radius), around), _swept(circle, around), finish)


def blade(
    x: float, radii: tuple[float, float], chord: float, pitch: tuple[float, float], finish: Finish
) -> Mesh:
    """A cambered sheet that stands on the top. `pitch` is in degrees, at its root and its tip."""
    points, normals = [], []
    for radius, angle in zip(radii, np.radians(pitch), strict=True):
        forward = np.array((math.cos(angle), 0.0, math.sin(angle)))
        face = np.cross(forward, (0.0, math.copysign(1.0, angle), 0.0))
        middle = np.array((x, radius, 0.0))
        points.append([middle + chord * (s * forward - 0.4 * s * s * face) for s in (-0.5, 0, 0.5)])
        normals.append([unit(face + 0.8 * s * forward) for s in (-0.5, 0.0, 0.5)])
    return grid(np.array(points), np.array(normals), finish)
