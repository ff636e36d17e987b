"""Questions about a whole collider, which is a run of shapes."""

from drillbay.kernels.bounds import Bounds, bounds_of, joined, ray_meets, shape_bounds, within
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Record, Table, helper
from drillbay.kernels.mesh import mesh_cast, mesh_nearest
from drillbay.kernels.rotation import UPRIGHT, Frame, compose, frame_of, to_local, unrotate
from drillbay.kernels.shapes import MESH, MISS, cast, nearest, placed
from drillbay.kernels.vector import ZERO, Vec, Y, put, scale, vec

__all__ = ["Bounds", "bounds_of", "cast_at", "fit_bounds", "gap_to", "within"]

_CAST_ERROR = 1e-4  # m, at the very most


@inlined
def fit_bounds(collider: Record, frame: Frame, shapes: Table) -> None:
    bounds = (MISS, MISS, MISS), (-MISS, -MISS, -MISS)
    # One that is out of use has a count of 0, and keeps a place in the tree by its first shape.
    for index in range(collider.first, collider.first + max(collider.count, 1)):
        shape = shapes[index]
        own = frame_of(shape)
        place = frame if own == (ZERO, UPRIGHT) else compose(frame, own)
        convex = shape["kind"], place, vec(shape["core"]), shape["skin"], shapes
        bounds = joined(bounds, shape_bounds(convex))
    put(collider.low, bounds[0])
    put(collider.high, bounds[1])


@helper
def gap_to(collider: Record, frame: Frame, shapes: Table, point: Vec) -> tuple[float, Vec]:
    """The distance from the surface to `point`, negative inside, and the outward normal there.

    A mesh has no inside.
    """
    best = MISS, Y
    for index in range(collider.first, collider.first + collider.count):
        shape = placed(shapes, index, frame)
        found = mesh_nearest(shape, point) if shape[0] == MESH else nearest(shape, point)
        if found[0] < best[0]:
            best = found
    return best


@helper
def cast_at(
    collider: Record, frame: Frame, shapes: Table, ray: tuple[Vec, Vec], radius: float, reach: float
) -> float:
    """How far a sphere travels along a ray (origin, direction) before it touches, or MISS."""
    best = MISS
    if ray_meets(bounds_of(collider), ray[0], ray[1], radius, reach):
        origin, direction = to_local(frame, ray[0]), unrotate(frame[1], ray[1])
        for index in range(collider.first, collider.first + collider.count):
            if not _may_meet_ray(shapes[index], origin, direction, radius, min(best, reach)):
                continue
            shape = placed(shapes, index, frame)
            if shape[0] == MESH:
                best = min(best, mesh_cast(shape, ray[0], ray[1], radius, min(best, reach)))
            else:
                best = min(best, cast(shape, ray[0], ray[1], radius, min(best, reach)))
    return best


@helper
def _may_meet_ray(shape: Record, origin: Vec, direction: Vec, radius: float, reach: float) -> bool:
    """By the box round it, along its own axes. The ray is in its collider's frame."""
    frame = frame_of(shape)
    box = scale(vec(shape["core"]), -1.0), vec(shape["core"])
    margin = radius + shape["skin"] + _CAST_ERROR
    return ray_meets(box, to_local(frame, origin), unrotate(frame[1], direction), margin, reach)
