"""The marks of a facility: where to go, what to look for, and what is wrong with a build."""

import math

from drillbay.kernels.jit import NONE, Floats, Rows, Table, helper, kernel
from drillbay.kernels.rotation import frame_of, to_world
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    Y,
    along,
    cross,
    distance,
    dot,
    length,
    scale,
    sub,
    unit,
    vec,
)
from drillbay.render.kernels.instance import Sink
from drillbay.render.kernels.marks import add_cone, add_line, add_ring
from drillbay.render.kernels.palette import ATTENTION, GOOD, WRONG, pulse

_ARC_STEPS = 24
MOST_OF_TARGET, MOST_OF_GOAL, MOST_OF_FAULT, MOST_OF_WAY = 2 * _ARC_STEPS, 4, 4, 6
_PROUD = 0.02  # m above the floor
_NOTICED, _LEAST_RING = 0.06, 0.028
"""Radians. A target whose radius looks smaller than the first gets a ring."""
_OUT_OF_VIEW, _FADE = math.radians(50.0), math.radians(12.0)
_STEEP = 0.7  # the upward part of a gaze that is on the belt, the floor or the ceiling
_ARRIVED = 0.6  # m


@helper
def _arrow(sink: Sink, shapes: Rows, tip: Vec, viewer: Vec, color: Vec, opacity: float) -> None:
    """It points down, and grows with distance so that it can be found."""
    size = min(max(distance(tip, viewer) / 5.0, 1.0), 6.0)
    neck = along(tip, Y, 0.24 * size)
    add_cone(sink, shapes, tip, neck, 0.13 * size, color, opacity)
    add_line(sink, shapes, neck, along(neck, Y, 0.2 * size), 0.045 * size, color, opacity)


@kernel
def mark_faults(faults: Floats, shapes: Rows, viewer: Vec, time: float, foremost: Sink) -> None:
    """A fault is x, the height of its top, z, and its radius."""
    beat = pulse(time)
    for at in range(len(faults)):
        x, top, z, radius = faults[at, 0], faults[at, 1], faults[at, 2], faults[at, 3]
        radius *= 1.0 + 0.12 * (1.0 - beat)
        add_ring(foremost, shapes, ((x, _PROUD, z), Y), radius, 0.03, WRONG, 0.55 + 0.4 * beat)
        _arrow(foremost, shapes, (x, top + 0.22 - 0.12 * beat, z), viewer, WRONG, 0.95)


@kernel
def mark_goal(
    goal: tuple[float, float, float, float],
    is_round: bool,
    shapes: Rows,
    time: float,
    marks: Sink,
) -> None:
    """`goal` is the x and z of its middle, then of its reach from there."""
    x, z, wide, deep = goal
    beat = pulse(time)
    opacity = 0.55 + 0.35 * beat
    if is_round:
        add_ring(marks, shapes, ((x, _PROUD, z), Y), wide, 0.02, ATTENTION, opacity)
        return
    for sign in (-1.0, 1.0):
        corner = x + sign * wide, _PROUD, z + sign * deep
        add_line(
            marks, shapes, corner, (x - sign * wide, _PROUD, corner[2]), 0.02, ATTENTION, opacity
        )
        add_line(
            marks, shapes, corner, (corner[0], _PROUD, z - sign * deep), 0.02, ATTENTION, opacity
        )


@kernel
def mark_way(
    spot: tuple[float, float],
    arrow: bool,
    shapes: Rows,
    viewer: Vec,
    gaze: Vec,
    time: float,
    foremost: Sink,
) -> None:
    """An `arrow` over the place. While that is out of view, a pointer says which way to turn."""
    toward = spot[0] - viewer[0], 0.0, spot[1] - viewer[2]
    if length(toward) < _ARRIVED:
        return
    if arrow:
        tip = spot[0], 1.3 - 0.12 * pulse(time), spot[1]
        _arrow(foremost, shapes, tip, viewer, ATTENTION, 0.7)
    if abs(gaze[1]) > _STEEP:
        return
    right = unit(cross(gaze, Y))
    turn = math.atan2(dot(toward, right), dot(toward, cross(Y, right)))
    opacity = min((abs(turn) - _OUT_OF_VIEW) / _FADE, 0.9)
    if opacity > 0.0:
        side = scale(right, math.copysign(1.0, turn))
        tail = along(along(along(viewer, gaze, 0.8), cross(right, gaze), -0.12), side, 0.08)
        neck = along(tail, side, 0.03)
        add_line(foremost, shapes, tail, neck, 0.006, ATTENTION, opacity)
        add_cone(foremost, shapes, along(neck, side, 0.035), neck, 0.018, ATTENTION, opacity)


@kernel
def mark_targets(
    rows: Rows,
    visuals: Table,
    dwells: Table,
    places: Table,
    slots: Table,
    meshes: Table,
    shapes: Rows,
    viewer: Vec,
    time: float,
    foremost: Sink,
) -> None:
    """An arc that fills over what is being observed, and a ring round a small target."""
    for row in rows:
        if slots[row].mesh == NONE:
            continue
        mesh, dwell = meshes[slots[row].mesh], dwells[row]
        centre, size = to_world(frame_of(places[row]), vec(mesh.centre)), length(vec(mesh.half))
        away, back = distance(centre, viewer), unit(sub(viewer, centre))
        if dwell.needed > 0.0 and dwell.elapsed > 0.0:
            share = min(dwell.elapsed / dwell.needed, 1.0)
            _progress(foremost, shapes, centre, back, 0.045 * away, share)
        elif visuals[row].highlight and size < _NOTICED * away:
            radius = (1.0 + 0.2 * pulse(time)) * max(_LEAST_RING * away, 1.2 * size)
            add_ring(foremost, shapes, (centre, back), radius, 0.1 * radius, ZERO, 0.5)
            add_ring(foremost, shapes, (centre, back), radius, 0.05 * radius, ATTENTION, 1.0)


@helper
def _progress(
    sink: Sink, shapes: Rows, centre: Vec, back: Vec, radius: float, share: float
) -> None:
    right = unit(cross(Y, back))
    up, start = cross(back, right), along(centre, cross(back, right), radius)
    add_ring(sink, shapes, (centre, back), radius, 0.1 * radius, ZERO, 0.6)
    for step in range(1, _ARC_STEPS + 1):
        angle = 2.0 * math.pi * share * step / _ARC_STEPS
        end = along(along(centre, up, radius * math.cos(angle)), right, radius * math.sin(angle))
        add_line(sink, shapes, start, end, 0.07 * radius, GOOD, 1.0)
        start = end
