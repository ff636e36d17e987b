"""The few shapes that guides are made of. `shapes` holds the numbers of their meshes."""

import math

from drillbay.kernels.jit import Rows, helper
from drillbay.kernels.rotation import swing
from drillbay.kernels.vector import Vec, Y, Z, length, sub, unit
from drillbay.render.kernels.instance import Sink, append_placed, append_rod

RING_RADIUS = 0.2
RING_WEIGHTS = (0.012, 0.025, 0.05, 0.1)
"""Tube over radius, of each ring's mesh."""
_ROD, _CONE, _THINNEST_RING = 0, 1, 2


@helper
def add_line(
    sink: Sink, shapes: Rows, start: Vec, end: Vec, radius: float, color: Vec, opacity: float
) -> None:
    append_rod(sink, shapes[_ROD], (start, end), (radius, radius), color, opacity)


@helper
def add_ring(
    sink: Sink,
    shapes: Rows,
    place: tuple[Vec, Vec],
    radius: float,
    tube: float,
    color: Vec,
    opacity: float,
) -> None:
    """`place` is its centre and its axis. The mesh with the nearest `tube` is taken."""
    weight = 0
    while weight < len(RING_WEIGHTS) - 1 and tube > math.sqrt(2.0) * RING_WEIGHTS[weight] * radius:
        weight += 1
    frame, size = (place[0], swing(Z, place[1])), radius / RING_RADIUS
    append_placed(sink, shapes[_THINNEST_RING + weight], frame, (size, size, size), color, opacity)


@helper
def add_cone(
    sink: Sink, shapes: Rows, apex: Vec, mouth: Vec, radius: float, color: Vec, opacity: float
) -> None:
    axis = sub(mouth, apex)
    frame, size = (apex, swing(Y, unit(axis))), (radius, length(axis), radius)
    append_placed(sink, shapes[_CONE], frame, size, color, opacity)
