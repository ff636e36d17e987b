"""Axis-aligned boxes whose corners are wide numbers, for the sums that every moving thing needs."""

from typing import TypeAlias

from drillbay.kernels.bounds import Bounds
from drillbay.kernels.inline import inlined
from drillbay.kernels.wide import Wide, exceeds, if_less, side_by_side

WideBounds: TypeAlias = tuple[Wide, Wide]
_AXES = 0b111  # The last lane means nothing.


@inlined
def wide_bounds(box: Bounds) -> WideBounds:
    return side_by_side(box[0]), side_by_side(box[1])


@inlined
def union(a: WideBounds, b: WideBounds) -> WideBounds:
    return if_less(a[0], b[0], a[0], b[0]), if_less(b[1], a[1], a[1], b[1])


@inlined
def intersection(a: WideBounds, b: WideBounds) -> WideBounds:
    return if_less(b[0], a[0], a[0], b[0]), if_less(a[1], b[1], a[1], b[1])


@inlined
def padded(box: WideBounds, margin: float) -> WideBounds:
    return box[0] - margin, box[1] + margin


@inlined
def dragged(box: WideBounds, shift: Wide) -> WideBounds:
    """Round all the places that it takes as it moves by `shift`."""
    return union(box, (box[0] + shift, box[1] + shift))


@inlined
def any_greater(a: Wide, b: Wide) -> bool:
    return bool(exceeds(a, b) & _AXES)


@inlined
def apart(a: WideBounds, b: WideBounds) -> bool:
    return any_greater(a[0], b[1]) | any_greater(b[0], a[1])


@inlined
def sticks_out(inner: WideBounds, outer: WideBounds) -> bool:
    return any_greater(outer[0], inner[0]) | any_greater(inner[1], outer[1])
