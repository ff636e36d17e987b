"""Rings at snap zones, and the guides that bring a held part into its seat."""

import math

from drillbay.kernels.body import SNAPPED
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import Frame, Quat, frame_of, quat, rotate
from drillbay.kernels.snap import CLOSE, NEAR
from drillbay.kernels.vector import ZERO, Vec, X, Y, along, dot, sub, unit, vec
from drillbay.render.kernels.instance import ONES, Sink, append_placed
from drillbay.render.kernels.marks import add_cone, add_line, add_ring
from drillbay.render.kernels.palette import ALMOST, ATTENTION, GOOD, NEUTRAL, WRONG, pulse

MOST_OF_GUIDES = 2 * (4 + 2 * 7)
"""Instances, for two held parts that each show two axes."""
_AXIS_LENGTH = 0.13
"""Metres. At this length, a tolerance of 0.08 rad is a ring 2 cm across."""
_ALMOST = 3.0
"""Within this many tolerances, the angle guide is amber."""
_INK = 0.55
"""The opacity of the black behind a thin line, by which it reads against any background."""
_EMPTY, _FILLED, _GUIDED = 0, 1, 2


@helper
def _needle(
    sink: Sink, shapes: Rows, held: Frame, seat: Quat, axis: Vec, tolerance: float, error: float
) -> None:
    """Both axes start at the part, so that only their angle sets the needle in the ring."""
    start, required = held[0], rotate(seat, axis)
    mouth = along(start, required, _AXIS_LENGTH * math.cos(tolerance))
    radius = max(_AXIS_LENGTH * math.sin(tolerance), 0.001)
    tip = along(start, rotate(held[1], axis), _AXIS_LENGTH)
    color = GOOD if error <= tolerance else ALMOST if error <= _ALMOST * tolerance else WRONG
    target = GOOD if error <= tolerance else NEUTRAL
    if tolerance < 1.5:
        add_cone(sink, shapes, start, mouth, radius, target, 0.25)
    add_ring(sink, shapes, (mouth, required), radius, 0.0012, target, 1.0)
    add_line(sink, shapes, start, along(start, required, 1.15 * _AXIS_LENGTH), 0.0006, target, 0.9)
    add_line(sink, shapes, start, tip, 0.002, ZERO, _INK)
    add_line(sink, shapes, tip, tip, 0.0042, ZERO, _INK)
    add_line(sink, shapes, start, tip, 0.0012, color, 1.0)
    add_line(sink, shapes, tip, tip, 0.0034, color, 1.0)


@helper
def _guide(
    sink: Sink,
    shapes: Rows,
    part: Record,
    held: Frame,
    zone: Record,
    seat: Frame,
    viewer: Vec,
    beat: float,
) -> None:
    centre, radius = seat[0], max(zone.radius, 0.01)
    color, opacity = (ALMOST, 0.7 + 0.3 * beat) if part.band == NEAR else (ATTENTION, 0.9)
    add_ring(sink, shapes, (centre, unit(sub(viewer, centre))), radius, 0.0012, color, opacity)
    add_line(sink, shapes, centre, centre, 0.0025, color, opacity)
    if part.band == CLOSE:
        add_line(sink, shapes, held[0], centre, 0.0009, color, opacity)
        add_line(sink, shapes, held[0], held[0], 0.0025, NEUTRAL, 0.9)
    if zone.tolerance < math.pi:
        # With no axis named the whole orientation counts, and two axes show all of it.
        axis = vec(zone.axis)
        named = dot(axis, axis) > 0.0
        _needle(sink, shapes, held, seat[1], axis if named else Y, zone.tolerance, part.angle)
        if not named:
            _needle(sink, shapes, held, seat[1], X, zone.tolerance, part.angle)


@kernel
def guide_parts(
    hand_rows: Rows,
    zone_rows: Rows,
    part_rows: Rows,
    grips: Table,
    zones: Table,
    parts: Table,
    bodies: Table,
    visuals: Table,
    places: Table,
    slots: Table,
    unseen: Rows,
    states: Rows,
    shapes: Rows,
    viewer: Vec,
    time: float,
    marks: Sink,
    ghosts: Sink,
    foremost: Sink,
) -> None:
    """`unseen` is set for the zones that a pack hides. `states` is scratch, with a row for each."""
    beat = pulse(time)
    for row in zone_rows:
        states[row] = _EMPTY
    for row in part_rows:
        if parts[row].zone != NONE and bodies[row].mode == SNAPPED:
            states[parts[row].zone] = _FILLED

    for side in range(2):
        row = grips[hand_rows[side]].held
        if row == NONE or (side == 1 and row == grips[hand_rows[0]].held):
            continue
        part = parts[row]
        if part.zone == NONE or part.band not in (NEAR, CLOSE):
            continue
        zone, seat = zones[part.zone], frame_of(places[part.zone])
        if not zone.oriented:
            seat = seat[0], quat(part.upright)
        _guide(foremost, shapes, part, frame_of(places[row]), zone, seat, viewer, beat)
        if part.band == CLOSE and slots[row].seated_mesh != NONE:
            append_placed(ghosts, int(slots[row].seated_mesh), seat, ONES, ATTENTION, 0.6)
        states[part.zone] |= _GUIDED

    for row in zone_rows:
        zone, centre = zones[row], vec(places[row].position)
        # A part is set down in an open zone. One that takes it from the hand may hang in the air.
        is_open = not (zone.hold or unseen[row])
        if not visuals[row].highlight:
            if is_open and zone.enabled and not states[row] & _FILLED:
                radius = zone.radius
                add_ring(marks, shapes, (centre, Y), radius, 0.025 * radius, NEUTRAL, 0.22)
        elif not states[row] & _GUIDED:
            place = centre, Y if is_open else unit(sub(viewer, centre))
            radius = max(zone.radius, 0.02)
            add_ring(marks, shapes, place, radius, 0.0022, ATTENTION, 0.95)
            add_ring(foremost, shapes, place, radius + 0.006 + 0.008 * beat, 0.001, ATTENTION, 0.45)
