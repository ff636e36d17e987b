"""Triangles for each kind of shape, in the shape's own frame.

They are made with numpy alone: importing trimesh takes longer than meshing a whole plant room.
"""

import itertools
import math
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

import mapbox_earcut
import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Outline, Shape, ShapeKind
from drillbay.kernels import vector
from drillbay.kernels.rotation import angle_between, rotate, swing
from drillbay.kernels.vector import Vec
from drillbay.render.creases import CREASE, shaded
from drillbay.render.outline import (
    Contour,
    arc,
    bevel_for,
    circle,
    contour,
    distinct,
    polygon,
    segments,
)

_QUARTER = 0.5 * math.pi


class Solid(NamedTuple):
    """Shapes of equal form share one, so its arrays must not be changed."""

    positions: NDArray[np.float64]
    normals: NDArray[np.float64]
    triangles: NDArray[np.int64]
    """Counter-clockwise from outside."""


class _Form(NamedTuple):
    size: tuple[float, ...]
    points: Outline
    holes: tuple[Outline, ...]
    sides: int
    triangles: tuple[tuple[int, int, int], ...]


_NOTHING = Solid(np.zeros((0, 3)), np.zeros((0, 3)), np.zeros((0, 3), np.int64))


def solid(shape: Shape) -> Solid:
    form = _Form(shape.size, shape.points, shape.holes, shape.sides, shape.triangles)
    return _solid(shape.kind, form)


@lru_cache(maxsize=2048)
def _solid(kind: ShapeKind, form: _Form) -> Solid:
    return _MAKERS[kind](form)


def _join(parts: list[Solid]) -> Solid:
    starts = itertools.accumulate((len(part.positions) for part in parts), initial=0)
    return Solid(
        np.concatenate([part.positions for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([p.triangles + start for p, start in zip(parts, starts, strict=False)]),
    )


@lru_cache(maxsize=256)
def grid_triangles(rows: int, columns: int) -> NDArray[np.int64]:
    """Joins a grid of vertices whose columns run to the right and whose rows run up."""
    corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return np.reshape(corners + np.array([0, 1, columns + 1, 0, columns + 1, columns]), (-1, 3))


def _sheet(positions: NDArray[np.float64], normals: NDArray[np.float64]) -> Solid:
    """A grid of vertices. Seen from outside, columns run to the right and rows run up."""
    triangles = grid_triangles(*positions.shape[:2])
    return Solid(positions.reshape(-1, 3), normals.reshape(-1, 3), triangles)


def _revolve(profile: Contour, section: Contour) -> Solid:
    """Turns (radius, y) about Y."""
    grid = np.empty((2, len(profile), len(section), 3))
    for layer, column in zip(grid, (0, 2), strict=True):
        layer[..., 0] = profile[:, column, None] * section[:, column]
        layer[..., 1] = profile[:, column + 1, None]
        layer[..., 2] = profile[:, column, None] * -section[:, column + 1]
    positions, normals, triangles = _sheet(*grid)
    # Next to the axis, one triangle of each pair has no area.
    wide = np.stack([profile[:-1, 0], profile[1:, 0]], axis=1) > 1e-12
    kept = np.repeat(wide, len(section) - 1, axis=0).ravel()
    return Solid(positions, normals, triangles[kept])


@cache
def _box_pattern() -> Solid:
    """Each corner's signs once for each of its three faces, which give the normals."""
    signs = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
    corners = np.repeat(signs, 3, axis=0)
    normals = corners * np.tile(np.eye(3), (8, 1))
    points = corners + 0.5 * normals
    triangles = []
    # A chamfered cube has one facet towards each of its 26 neighbours.
    for towards in itertools.product((-1.0, 0.0, 1.0), repeat=3):
        if any(towards):
            heights = points @ towards
            facet = np.flatnonzero(heights == heights.max())
            right = vector.perpendicular(vector.unit(vector.vec(np.array(towards))))
            up = np.cross(towards, right)
            ring = facet[np.argsort(np.arctan2(points[facet] @ up, points[facet] @ right))]
            triangles += [(ring[0], a, b) for a, b in itertools.pairwise(ring[1:])]
    return Solid(corners, normals, np.array(triangles))


def _box(form: _Form) -> Solid:
    corners, normals, triangles = _box_pattern()
    bevel = bevel_for(min(form.size))
    inner = 0.5 * np.array(form.size) - bevel
    return Solid(corners * inner + normals * bevel, normals, triangles)


def _sphere(form: _Form) -> Solid:
    steps = segments(form.size[0])
    return _revolve(arc(form.size[0], -_QUARTER, _QUARTER, steps // 2), circle(steps))


def _capsule(form: _Form) -> Solid:
    radius, half = form.size[0], 0.5 * form.size[1]
    steps = segments(radius)
    bottom = arc(radius, -_QUARTER, 0.0, steps // 4, (0.0, -half))
    top = arc(radius, 0.0, _QUARTER, steps // 4, (0.0, half))
    return _revolve(np.vstack([bottom, top]), circle(steps))


def _torus(form: _Form) -> Solid:
    radius, tube = form.size
    profile = arc(tube, 0.0, math.tau, segments(tube), (radius, 0.0))
    positions, normals, triangles = _revolve(profile, circle(segments(2.0 * (radius + tube))))
    stand_up = np.array([[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]])
    return Solid(positions @ stand_up, normals @ stand_up, triangles)


def _cylinder(form: _Form) -> Solid:
    radius, half = form.size[0], 0.5 * form.size[1]
    return _lathe(form._replace(points=((radius, -half), (radius, half))))


def _lathe(form: _Form) -> Solid:
    """A profile that ends where it starts is a ring. Any other is closed at the axis."""
    given = form.points
    ring = len(given) > 3 and given[0] == given[-1] and given[0][0] > 0.0
    points = distinct(given if ring else ((0.0, given[0][1]), *given, (0.0, given[-1][1])), ring)
    if len(points) < 3:
        return _NOTHING
    radii, heights = zip(*points, strict=True)
    bevel = bevel_for(min(2.0 * max(radii), max(heights) - min(heights)))
    section = polygon(form.sides) if form.sides >= 3 else circle(segments(max(radii)))
    return _revolve(contour(points, bevel, ring), section)


def _prism(form: _Form) -> Solid:
    outer = distinct(form.points, closed=True)
    if len(outer) < 3:
        return _NOTHING
    holes = (distinct(hole, closed=True)[::-1] for hole in form.holes)
    loops = [outer, *(hole for hole in holes if len(hole) >= 3)]
    half = 0.5 * form.size[0]
    # The faces are inset by the bevel, which must stay well under the width of any web.
    bevel = 0.6 * bevel_for(min(form.size[0], *np.ptp(outer, axis=0), 0.03))
    parts, rims = [], []
    for loop in loops:
        wall = contour(loop, 2.5 * bevel, closed=True)
        rim = wall[:, :2] - bevel * wall[:, 2:]
        positions, normals = np.zeros((2, 4, len(wall), 3))
        positions[..., :2] = rim, wall[:, :2], wall[:, :2], rim
        positions[..., 2] = [[-half], [bevel - half], [half - bevel], [half]]
        normals[1:3, :, :2] = wall[:, 2:]
        normals[0, :, 2], normals[3, :, 2] = -1.0, 1.0
        parts.append(_sheet(positions, normals))
        rims.append(rim[:-1])
    face = np.concatenate(rims)
    ends = np.cumsum([len(rim) for rim in rims]).astype(np.uint32)
    triangles = mapbox_earcut.triangulate_float64(face, ends).astype(np.int64).reshape(-1, 3)
    for sign in (1, -1):
        positions = np.column_stack([face, np.full(len(face), sign * half)])
        normals = np.tile((0.0, 0.0, float(sign)), (len(face), 1))
        parts.append(Solid(positions, normals, triangles[:, ::sign]))
    return _join(parts)


def _stations(path: list[Vec], bend: float, steps: int) -> list[tuple[Vec, Vec]]:
    """Places and headings along a path whose corners are rounded to the radius `bend`."""
    legs = [vector.sub(end, start) for start, end in itertools.pairwise(path)]
    stations = [(path[0], vector.unit(legs[0]))]
    for index, (before, after) in enumerate(itertools.pairwise(legs), start=1):
        inward, outward = vector.unit(before), vector.unit(after)
        turn = min(angle_between(inward, outward), 3.1)
        if turn < 1e-4:
            continue
        # A leg between two corners gives half of its length to each.
        room = min(
            vector.length(before) * (1.0 if index == 1 else 0.5),
            vector.length(after) * (1.0 if index == len(legs) - 1 else 0.5),
        )
        radius = min(bend, room / math.tan(0.5 * turn))
        start = vector.along(path[index], inward, -radius * math.tan(0.5 * turn))
        aside = vector.across(outward, inward)
        aside = vector.unit(aside) if vector.length(aside) > 1e-9 else vector.perpendicular(inward)
        count = math.ceil(steps * turn / math.tau)
        for step in range(count + 1):
            sine, cosine = math.sin(turn * step / count), math.cos(turn * step / count)
            place = vector.along(start, inward, radius * sine)
            heading = vector.along(vector.scale(inward, cosine), aside, sine)
            stations.append((vector.along(place, aside, radius * (1.0 - cosine)), heading))
    return [*stations, (path[-1], vector.unit(legs[-1]))]


def _tube(form: _Form) -> Solid:
    radius = form.size[0]
    bend = max(form.size[-1], radius)
    path = [(x, y, z) for (x, y, z), _ in itertools.groupby(form.points)]
    if len(path) < 2:
        return _NOTHING
    stations = _stations(path, bend, max(20, segments(bend + radius)))
    heading = stations[0][1]
    side = vector.perpendicular(heading)
    frames = []
    for place, onward in stations:
        side, heading = rotate(swing(heading, onward), side), onward
        frames.append((place, heading, side, vector.cross(heading, side)))
    # Each ring: its radius, its shift along the heading, and its normal in the same two terms.
    bevel = bevel_for(2.0 * radius)
    cap = np.array([(0, 0, 0, -1), (radius - bevel, 0, 0, -1), (radius, bevel, 1, 0)])
    body = np.tile((radius, 0.0, 1.0, 0.0), (len(frames) - 2, 1))
    rings = np.vstack([cap, body, cap[::-1] * (1, -1, 1, -1)])[:, :, None, None]
    placed = np.array(frames[:1] * 2 + frames + frames[-1:] * 2)
    around = circle(segments(radius))[:, :2] @ placed[:, 2:]
    places, headings = placed[:, :1], placed[:, 1:2]
    return _sheet(
        places + around * rings[:, 0] + headings * rings[:, 1],
        around * rings[:, 2] + headings * rings[:, 3],
    )


def _faceted(crease: float, form: _Form) -> Solid:
    if not form.triangles:
        return _NOTHING
    return Solid(*shaded(np.array(form.points, np.float64), np.array(form.triangles), crease))


_MAKERS: dict[ShapeKind, Callable[[_Form], Solid]] = {
    "box": _box,
    "sphere": _sphere,
    "cylinder": _cylinder,
    "capsule": _capsule,
    "torus": _torus,
    "lathe": _lathe,
    "prism": _prism,
    "tube": _tube,
    "hull": partial(_faceted, 0.0),
    "mesh": partial(_faceted, CREASE),
}
