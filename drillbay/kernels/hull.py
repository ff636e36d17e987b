"""A convex hull's core, in its own frame, from its parts.

The parts are its corners, then its triangles, then the outlines of its flat faces. A triangle's
`first` and `count` give the outline of the face that it lies in. A corner has only a `position`.
"""

import math

from drillbay.kernels.jit import Floats, Table, helper
from drillbay.kernels.rotation import Frame, frame_of, quat, rotate, to_local, to_world
from drillbay.kernels.triangle import on_triangle
from drillbay.kernels.vector import Vec, Z, distance, dot, put, vec

CORNER = -1
"""The kind of a corner's record."""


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
    inner, best, depth, normal = point, math.inf, math.inf, Z
    for index in range(len(parts)):
        if parts[index]["kind"] == CORNER:
            continue
        frame = frame_of(parts[index])
        local = to_local(frame, point)
        if -local[2] < depth:
            depth, normal = -local[2], rotate(frame[1], Z)
        if 1e-12 < local[2] < best:
            near = on_triangle(vec(parts[index]["core"]), local)
            if distance(near, local) < best:
                inner, best = to_world(frame, near), distance(near, local)
    return inner, depth, normal


@helper
def hull_face(parts: Table, frame: Frame, direction: Vec, points: Floats) -> tuple[int, Vec]:
    """As `shapes.face`. An outline with more corners than fit is thinned evenly."""
    chosen, best, out = 0, -math.inf, Z
    for index in range(len(parts)):
        if parts[index]["kind"] != CORNER:
            normal = rotate(quat(parts[index]["orientation"]), Z)
            if dot(normal, direction) > best:
                chosen, best, out = index, dot(normal, direction), normal
    first, corners = parts[chosen]["first"], parts[chosen]["count"]
    count = min(corners, len(points))
    for slot in range(count):
        put(points[slot], to_world(frame, vec(parts[first + slot * corners // count]["position"])))
    return count, rotate(frame[1], out)
