"""The gap between two whole colliders."""

from drillbay.kernels.collider import shape_bounds, within
from drillbay.kernels.gjk import separation
from drillbay.kernels.jit import Floats, Record, Table, helper
from drillbay.kernels.rotation import Frame
from drillbay.kernels.shapes import placed


@helper
def gap_between(
    a: Record, at_a: Frame, b: Record, at_b: Frame, shapes: Table, simplex: Floats, limit: float
) -> float:
    """Between their solid shapes, negative where they overlap, and `limit` at most."""
    least = limit
    for i in range(a.first, a.first + a.count):
        own = placed(shapes[i], at_a)
        for j in range(b.first, b.first + b.count):
            if shapes[i].solid and shapes[j].solid:
                other, margin = placed(shapes[j], at_b), max(least, 0.0)
                if within(shape_bounds(own), shape_bounds(other), margin):
                    least = min(least, separation(own, other, margin, simplex)[0])
    return least
