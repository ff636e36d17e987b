"""Keeps the lenses and cases of readings on the objects that they ride on."""

import numpy as np

from drillbay.kernels.jit import NONE, Table, kernel
from drillbay.kernels.rotation import compose, frame_of, normalised
from drillbay.kernels.vector import scale
from drillbay.render.kernels.instance import ORIGIN, WRITTEN, Sink, axes, put_row

FITTING = np.dtype(
    [
        ("seat", "<i4"),  # the row of what it rides on
        ("mesh", "<i4"),  # its mesh's number
        ("shown", "<i4"),  # its own conditions hold
        ("drawn", "<i4"),  # the mesh that its instance has, or -1 before it is placed
        ("position", "<f8", 3),  # m, in its seat's frame
        ("orientation", "<f8", 4),
        ("size", "<f8", 3),  # m
    ]
)


@kernel
def place_fittings(fittings: Table, places: Table, slots: Table, blank: int, sink: Sink) -> None:
    """Each has the instance of its own number. Only what has changed is written."""
    instances, tally = sink
    for at in range(len(fittings)):
        fitting = fittings[at]
        mesh = fitting.mesh if fitting.shown and slots[fitting.seat].mesh != NONE else blank
        if mesh != fitting.drawn or places[fitting.seat].moved:
            origin, turn = compose(frame_of(places[fitting.seat]), frame_of(fitting))
            sides = axes(normalised(turn))
            for axis in range(3):
                put_row(instances, at, axis, scale(sides[axis], fitting.size[axis]), 0.0)
            put_row(instances, at, ORIGIN, origin, float(mesh))
            fitting.drawn, tally[WRITTEN] = mesh, True
