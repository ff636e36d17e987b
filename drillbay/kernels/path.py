"""A path as knots at an even rate: traced for a tool, and followed by an arm's motors."""

import numpy as np

from drillbay.kernels.jit import Floats, Rows, Table, helper, kernel
from drillbay.kernels.rotation import frame_of, put_frame, quat, slerp
from drillbay.kernels.vector import along, sub, vec

KNOT_RATE = 240
"""Knots a second. A finer tick reads between them, so every tick rate follows the same path."""

KNOT = np.dtype([("position", "<f8", 3), ("orientation", "<f8", 4)], align=True)
STOP = np.dtype(
    [
        ("knot", "<i8"),
        ("position", "<f8", 3),
        ("orientation", "<f8", 4),
        ("velocity", "<f8", 3),
    ],
    align=True,
)
"""A pose that the tool passes at a given knot, with no acceleration."""


@kernel
def trace(stops: Table, knots: Table) -> None:
    """Joins the stops by quintics, so that the acceleration never steps."""
    put_frame(knots[0], frame_of(stops[0]))
    for index in range(1, len(stops)):
        start, end = stops[index - 1], stops[index]
        span = end.knot - start.knot
        seconds, chord = span / KNOT_RATE, sub(vec(end.position), vec(start.position))
        for step in range(1, span + 1):
            s = step / span
            cube = s * s * s
            share = cube * (10.0 - 15.0 * s + 6.0 * s * s)
            leaving = seconds * (s - cube * (6.0 - 8.0 * s + 3.0 * s * s))
            arriving = seconds * cube * (-4.0 + 7.0 * s - 3.0 * s * s)
            position = along(along(vec(start.position), chord, share), vec(start.velocity), leaving)
            position = along(position, vec(end.velocity), arriving)
            turn = slerp(quat(start.orientation), quat(end.orientation), share)
            put_frame(knots[start.knot + step], (position, turn))


@kernel
def command_arm(arm: Rows, joints: Table, path: Table, count: Rows, tick: int, dt: float) -> None:
    """Aims each motor along the path, `tick` ticks after its start. It rests on the last knot."""
    if count[0] == 0:
        return
    for k, row in enumerate(arm):
        values = path["value"][: count[0], k]
        target = _between(values, tick * dt * KNOT_RATE)
        joints[row].target = target
        joints[row].feed = (_between(values, (tick + 1) * dt * KNOT_RATE) - target) / dt


@helper
def _between(values: Floats, place: float) -> float:
    """The Catmull-Rom spline through the knots."""
    last = len(values) - 1
    if place >= last:
        return float(values[last])
    low = int(place)
    s = place - low
    a, b, c, d = values[max(low - 1, 0)], values[low], values[low + 1], values[min(low + 2, last)]
    curve = 2.0 * a - 5.0 * b + 4.0 * c - d + s * (3.0 * (b - c) + d - a)
    return float(b + 0.5 * s * (c - a + s * curve))
