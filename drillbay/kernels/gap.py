"""The gap between two whole colliders."""

from drillbay.kernels.bounds import shape_bounds, within
from drillbay.kernels.gjk import separation
from drillbay.kernels.jit import NONE, Floats, Record, Table, helper
from drillbay.kernels.mesh import next_piece, piece, seen_from
from drillbay.kernels.rotation import Frame
from drillbay.kernels.shapes import MESH, Convex, placed


@helper
def gap_between(
    a: Record, at_a: Frame, b: Record, at_b: Frame, shapes: Table, simplex: Floats, limit: float
) -> float:
    """Between their solid shapes, negative where they overlap, and `limit` at most."""
    least = limit
    for i in range(a.first, a.first + a.count):
        own = placed(shapes, i, at_a)
        for j in range(b.first, b.first + b.count):
            if shapes[i].solid and shapes[j].solid:
                least = shape_gap(own, placed(shapes, j, at_b), least, simplex)
    return least


@helper
def shape_gap(a: Convex, b: Convex, limit: float, simplex: Floats) -> float:
    """The same for two shapes, of which one may be a mesh."""
    if a[0] == MESH:
        a, b = b, a
    if not within(shape_bounds(a), shape_bounds(b), max(limit, 0.0)):
        return limit
    near = seen_from(b, a)
    index = next_piece(b, NONE, near, max(limit, 0.0))
    while index != NONE:
        limit = min(limit, separation(a, piece(b, index), max(limit, 0.0), simplex)[0])
        index = next_piece(b, index, near, max(limit, 0.0))
    return limit
