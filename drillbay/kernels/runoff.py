"""The ways by which liquid runs over a solid, to the place from which it falls."""

from drillbay.kernels.bounds import shape_bounds
from drillbay.kernels.collider import gap_to
from drillbay.kernels.jit import Record, Table, helper
from drillbay.kernels.mesh import mesh_cast, mesh_nearest
from drillbay.kernels.rotation import Frame
from drillbay.kernels.shapes import MESH, MISS, Convex, cast, nearest
from drillbay.kernels.vector import Vec, X, Z, across, along, length, scale, unit

_CLEAR, _STEP = 0.002, 0.004  # m off the surface, and in each step along it
_LEVEL = 0.01  # the slope under which a surface has no downhill
_MOST_STEPS, _UNDER_STEPS = 1000, 80


@helper
def ray_into(solid: Convex, origin: Vec, way: Vec, reach: float) -> float:
    if solid[0] == MESH:
        return mesh_cast(solid, origin, way, 0.0, reach)
    return cast(solid, origin, way, 0.0, reach)


@helper
def brink_of(solid: Convex, struck: Vec, down: Vec) -> Vec:
    """Downhill from `struck` until the shape is no longer beneath, or over a level top's nearest
    edge. It is never lower than that edge, so what falls from it meets whatever stands below."""
    gap, normal = mesh_nearest(solid, struck) if solid[0] == MESH else nearest(solid, struck)
    place, way = along(struck, normal, _CLEAR - gap), across(normal, down)
    if length(way) < _LEVEL:
        low, high = shape_bounds(solid)
        least = MISS
        for axis, toward in ((0, X), (2, Z)):
            for room, sign in ((struck[axis] - low[axis], -1.0), (high[axis] - struck[axis], 1.0)):
                if room < least:
                    least, way = room, scale(toward, sign)
    way = unit(way)
    for _ in range(_MOST_STEPS):
        fall = ray_into(solid, place, down, 100.0)
        if fall == MISS:
            break
        place = along(along(place, down, max(fall - _CLEAR, 0.0)), way, _STEP)
    return place


@helper
def underside_of(collider: Record, frame: Frame, shapes: Table, outlet: Vec, down: Vec) -> Vec:
    """Where a trickle from the outlet ends, as it keeps to the surface and goes down."""
    place = outlet
    for _ in range(_UNDER_STEPS if collider.count else 0):
        place = along(place, down, _STEP)
        gap, normal = gap_to(collider, frame, shapes, place)
        place = along(place, normal, -gap)
    return place
