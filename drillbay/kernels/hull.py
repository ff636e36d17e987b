"""A convex hull's core, in its own frame, from its parts.

The parts are its corners, its faces, its facets, and then their outlines as corners again. A facet
is exactly flat. A face also takes in the corners that are almost in its plane, and is what the hull
rests on. Each has its normal in `core`, its height in `skin`, and its outline in `first` and
`count`.
"""

import math

from drillbay.kernels.jit import Floats, Record, Table, helper
from drillbay.kernels.rotation import Frame, rotate, to_world
from drillbay.kernels.triangle import segment_share
from drillbay.kernels.vector import Vec, Y, along, cross, dot, mix, put, sub, vec

CORNER, FACE, FACET = -1, -2, -3
"""Kinds of record."""


@helper
def hull_support(parts: Table, direction: Vec) -> Vec:
    chosen, best = 0, -math.inf
    for index in range(len(parts)):
        if parts[index]["kind"] != CORNER:
            break
        reach = dot(vec(parts[index]["position"]), direction)
        if reach > best:
            chosen, best = index, reach
    return vec(parts[chosen]["position"])


@helper
def hull_nearest(parts: Table, point: Vec) -> tuple[Vec, float, Vec]:
    """Its nearest point. Where that is `point` itself, also its depth and the shortest way out."""
    inner, best, depth, normal = point, math.inf, math.inf, Y
    for index in range(_outlines_start(parts)):
        facet = parts[index]
        if facet["kind"] != FACET:
            continue
        height = dot(point, vec(facet["core"])) - facet["skin"]
        if -height < depth:
            depth, normal = -height, vec(facet["core"])
        if height > 1e-12 and height * height < best:
            near, square = _on_facet(parts, facet, point, height)
            if square < best:
                inner, best = near, square
    return inner, depth, normal


@helper
def _on_facet(parts: Table, facet: Record, point: Vec, height: float) -> tuple[Vec, float]:
    """Its nearest point, and the squared distance."""
    normal, first, count = vec(facet["core"]), facet["first"], facet["count"]
    near, best = along(point, normal, -height), math.inf
    for corner in range(count):
        start = vec(parts[first + corner]["position"])
        end = vec(parts[first + (corner + 1) % count]["position"])
        if count < 3 or dot(cross(sub(end, start), sub(point, start)), normal) < 0.0:
            share, square = segment_share(sub(start, point), sub(end, point))
            if square < best:
                near, best = mix(start, end, share), square
    return near, height * height if best == math.inf else best


@helper
def hull_face(parts: Table, frame: Frame, direction: Vec, points: Floats) -> tuple[int, Vec]:
    """As `shapes.face`. An outline with more corners than fit is thinned evenly."""
    chosen, best = 0, -math.inf
    for index in range(len(parts)):
        if parts[index]["kind"] == FACET:
            break
        if parts[index]["kind"] == FACE and dot(vec(parts[index]["core"]), direction) > best:
            chosen, best = index, dot(vec(parts[index]["core"]), direction)
    first, corners = parts[chosen]["first"], parts[chosen]["count"]
    count = min(corners, len(points))
    for slot in range(count):
        put(points[slot], to_world(frame, vec(parts[first + slot * corners // count]["position"])))
    return count, rotate(frame[1], vec(parts[chosen]["core"]))


@helper
def _outlines_start(parts: Table) -> int:
    index = 0
    while parts[index]["kind"] == CORNER:
        index += 1
    return int(parts[index]["first"])
