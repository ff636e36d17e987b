"""The ways by which liquid runs over solids, to the place from which it falls."""

from typing import TypeAlias

from drillbay.kernels.bounds import bounds_of, ray_meets, shape_bounds, within
from drillbay.kernels.collider import gap_to
from drillbay.kernels.jit import Record, Rows, Table, helper
from drillbay.kernels.mesh import mesh_cast, mesh_nearest
from drillbay.kernels.rotation import Frame, frame_of
from drillbay.kernels.shapes import MESH, MISS, Convex, cast, nearest, placed
from drillbay.kernels.vector import Vec, X, Z, across, along, dot, length, scale, unit

Solids: TypeAlias = tuple[Rows, Table, Table, Table]
"""Rows, then the tables of colliders, poses and shapes."""

_CLEAR, _STEP = 0.002, 0.004  # m off the surface, and in each step along it
_LEDGE = 0.01  # m of drop under which two solids count as one surface
_LEVEL = 0.01  # the slope under which a surface has no downhill
_MOST_STEPS, _UNDER_STEPS = 1000, 200


@helper
def ray_into(solid: Convex, origin: Vec, way: Vec, reach: float) -> float:
    if solid[0] == MESH:
        return mesh_cast(solid, origin, way, 0.0, reach)
    return cast(solid, origin, way, 0.0, reach)


@helper
def brink_of(
    solid: Convex, struck: Vec, down: Vec, solids: Solids, floor: float
) -> tuple[bool, Vec]:
    """Downhill from `struck` or, where that is level or barred, toward the nearest open edge.

    Returns whether there is a way off, and its end. That is never lower than the edge, so what
    falls from it meets whatever stands below.
    """
    gap, normal = mesh_nearest(solid, struck) if solid[0] == MESH else nearest(solid, struck)
    start, downhill = along(struck, normal, _CLEAR - gap), across(normal, down)
    low, high = shape_bounds(solid)
    ways = (unit(downhill), scale(X, -1.0), X, scale(Z, -1.0), Z)
    rooms = (
        -1.0 if length(downhill) > _LEVEL else MISS,
        struck[0] - low[0],
        high[0] - struck[0],
        struck[2] - low[2],
        high[2] - struck[2],
    )
    tried = 0
    for _ in range(len(ways)):
        chosen, least = 0, MISS
        for index in range(len(ways)):
            if rooms[index] < least and not tried & (1 << index):
                chosen, least = index, rooms[index]
        if least == MISS:
            break
        tried |= 1 << chosen
        is_open, place = _run(solid, start, ways[chosen], down, solids, floor)
        if is_open:
            return True, place
    return False, start


@helper
def _run(
    solid: Convex, place: Vec, way: Vec, down: Vec, solids: Solids, floor: float
) -> tuple[bool, Vec]:
    for _ in range(_MOST_STEPS):
        fall = _ray(solids, place, down, _LEDGE)
        fall = ray_into(solid, place, down, 100.0) if fall == MISS else fall
        if fall == MISS or place[1] - floor < _LEDGE:
            return True, place
        place = along(place, down, max(fall - _CLEAR, 0.0))
        if _ray(solids, place, way, _STEP) != MISS:
            break
        place = along(place, way, _STEP)
    return False, place


@helper
def _ray(solids: Solids, origin: Vec, way: Vec, reach: float) -> float:
    rows, colliders, poses, shapes = solids
    first = MISS
    for row in rows:
        collider = colliders[row]
        box = bounds_of(collider)
        if within(box, (origin, origin), reach) and ray_meets(box, origin, way, 0.0, reach):
            for index in range(collider.first, collider.first + collider.count):
                if shapes[index].solid:
                    solid = placed(shapes, index, frame_of(poses[row]))
                    first = min(first, ray_into(solid, origin, way, reach))
    return first


@helper
def underside_of(collider: Record, frame: Frame, shapes: Table, outlet: Vec, down: Vec) -> Vec:
    """Where a trickle from the outlet ends, as it keeps to the surface and goes down."""
    low, high = bounds_of(collider)
    # Off a level top it goes across the fitting's narrower side.
    place, aside = outlet, X if high[0] - low[0] < high[2] - low[2] else Z
    for _ in range(_UNDER_STEPS if collider.count else 0):
        gap, normal = gap_to(collider, frame, shapes, place)
        way = down
        if dot(normal, down) < -0.5:
            downhill = across(normal, down)
            way = unit(downhill) if length(downhill) > _LEVEL else aside
        place = along(along(place, normal, -gap), way, _STEP)
    if collider.count:
        gap, normal = gap_to(collider, frame, shapes, place)
        place = along(place, normal, -gap)
    return place
