"""Flat outlines with normals, from which solids are turned or drawn out.

A contour has a row for each vertex: x, y, then the outward normal. At a sharp corner it has two
vertices, a little apart, each with its own side's normal. The sides then shade flat, and the strip
between them shades as a rounded edge.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[float, float]
Contour: TypeAlias = NDArray[np.float64]

_SMOOTH = math.cos(math.radians(32.0))
"""A corner that turns less than this is part of a curve."""
_SAG = 0.00025
"""Metres by which a facet may fall short of its circle."""
_WIDEST_BEVEL = 0.003


def segments(radius: float) -> int:
    """How many facets a circle needs to look round: a multiple of 4, from 8 to 64."""
    needed = math.pi * math.sqrt(radius / (2.0 * _SAG)) + 4.0
    return min(64, 4 * math.ceil(needed / 4.0))


def bevel_for(thickness: float) -> float:
    """The width of the edges of a solid whose smallest size is `thickness`."""
    return min(0.12 * thickness, 0.0005 + 0.025 * thickness, _WIDEST_BEVEL)


def distinct(points: Sequence[Sequence[float]], closed: bool) -> list[Point]:
    """The points without repeats, counter-clockwise."""
    kept: list[Point] = []
    for x, y in points:
        if not kept or math.dist(kept[-1], (x, y)) > 1e-7:
            kept.append((x, y))
    if closed and len(kept) > 1 and math.dist(kept[0], kept[-1]) <= 1e-7:
        kept.pop()
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(kept, kept[1:] + kept[:1], strict=True))
    return kept if area >= 0.0 else kept[::-1]


def contour(points: Sequence[Point], bevel: float, closed: bool, smooth: bool = True) -> Contour:
    """The solid is on the left of `points`. A closed contour repeats its first vertex."""
    sides = []
    for start, end in zip(points, [*points[1:], *points[: int(closed)]], strict=False):
        size = math.dist(start, end)
        sides.append(((end[0] - start[0]) / size, (end[1] - start[1]) / size, size))
    rows = []
    for index, (x, y) in enumerate(points):
        ax, ay, before = sides[index - 1 if closed or index else 0]
        bx, by, after = sides[min(index, len(sides) - 1)]
        if ax * bx + ay * by > (_SMOOTH if smooth else 1.0 - 1e-9):
            # The longer side rules, so that a flat stays flat up to the curve that it meets.
            nx, ny = ay * before + by * after, -ax * before - bx * after
            size = math.hypot(nx, ny)
            rows.append((x, y, nx / size, ny / size))
        else:
            cut = min(bevel, 0.3 * before, 0.3 * after)
            rows.append((x - ax * cut, y - ay * cut, ay, -ax))
            rows.append((x + bx * cut, y + by * cut, by, -bx))
    return np.array(rows + rows[: int(closed)])


def arc(radius: float, start: float, end: float, steps: int, centre: Point = (0.0, 0.0)) -> Contour:
    angles = np.linspace(start, end, steps + 1)
    normals = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return np.hstack([normals * radius + centre, normals])


@cache
def circle(steps: int) -> Contour:
    return arc(1.0, 0.0, math.tau, steps)


@cache
def polygon(sides: int) -> Contour:
    """A regular polygon whose corners are on the unit circle."""
    corners = [(x, y) for x, y, _, _ in circle(sides)[:-1].tolist()]
    return contour(corners, 0.3 / sides, closed=True, smooth=False)
