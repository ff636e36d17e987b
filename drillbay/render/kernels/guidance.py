"""A demonstration's ghost, and the dotted arcs that show where a part is to go."""

import math

import numpy as np

from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.jit import NONE, Floats, Rows, Table, helper, kernel
from drillbay.kernels.rotation import Frame, frame_of, quat, to_world
from drillbay.kernels.route import arc_point, duration, eased, frame_at, put_start
from drillbay.kernels.scalar import lerp
from drillbay.kernels.vector import (
    FORWARD,
    ZERO,
    Vec,
    Y,
    add,
    along,
    cross,
    distance,
    mix,
    put,
    scale,
    sub,
    unit,
    vec,
)
from drillbay.render.kernels.glove import PIECES, dress
from drillbay.render.kernels.instance import COUNT, ONES, TINT, Sink, append_placed, put_row
from drillbay.render.kernels.marks import add_cone, add_line, add_ring
from drillbay.render.kernels.palette import ATTENTION, GOOD, NEUTRAL, linear
from drillbay.render.kernels.postures import PINCH, fingertip, pinch_point, put_posture

ITEM, LIFT, FINGER, EYE = range(4)
"""What the ghost is. `LIFT` is a part with a hand on it."""
NO_ARC, FETCHING, GUIDING = range(3)
SHOW = np.dtype(
    [
        ("actor", "<i8"),
        ("item", "<i8"),  # row of the part or the tool, or -1
        ("work", "<i8"),  # row of what the route ends at
        ("planned", "<f8", 3),  # m, world: where that was when the route was planned
        ("point", "<f8", 3),  # m, world: where an arc ends
        ("slot", "<f8", 3),  # m, world: where a fetch arc starts
        ("hand", "<f8", 4),  # quaternion, world, of a hand that lifts
        ("headroom", "<f8"),  # m from the ghost up to its name
        ("overshoot", "<f8"),  # m by which that name rises past its last place, near the end
        ("riders", "<i8", 2),  # the rows of `Ghost`
    ],
    align=True,
)
_MOST_DOTS, _LID_STEPS = 40, 8
MOST_OF_GHOST = PIECES + 1
MOST_MARKS = 2 * _MOST_DOTS + 4 * _LID_STEPS + 8

_FADE, _REST = 0.2, 0.8  # s: at each end of a loop, and at the end of the route
_OPACITY, _THROUGH = 0.85, 0.14  # of a ghost, and of what shows through a solid
_FAINTEST = 0.4  # of that, as it starts again
_DOT_GAP, _DOT_RADIUS, _DOT_RATE = 0.035, 0.0042, 2.5  # m, m, and gaps a second
_CLOSE = 0.25  # m from its seat at which a part's arc turns green
_YELLOW = linear((1.0, 0.84, 0.2))
_GLOVE = mix(ATTENTION, NEUTRAL, 0.7)  # paler than the highlight of the button that it presses
_EYE_WIDTH, _EYE_HEIGHT = 0.042, 0.022  # m, from its middle
_FINGER = sub(scale(FORWARD, FINGERTIP), fingertip(1))
_PINCH = scale(pinch_point(1), -1.0)


@kernel
def demonstrate(
    shows: Table,
    routes: Table,
    places: Table,
    slots: Table,
    shapes: Rows,
    glove: Rows,
    joints: Floats,
    viewer: Vec,
    time: float,
    plays: bool,
    arc: int,
    ghosts: Sink,
    marks: Sink,
    foremost: Sink,
) -> None:
    """`time` runs from the demonstration's start. `joints` is scratch."""
    show, route = shows[0], routes[0]
    shift = sub(vec(places[show.work].position), vec(show.planned))
    point = add(vec(show.point), shift)
    if arc == FETCHING:
        _dots(marks, shapes, vec(show.slot), point, time, _YELLOW)
    elif arc == GUIDING:
        part = vec(places[show.item].position)
        close = distance(part, point) < _CLOSE
        _dots(marks, shapes, part, point, time, GOOD if close else ATTENTION)
    if not plays:
        return

    if show.item != NONE:
        start = frame_of(places[show.item])
        put_start(route, (sub(start[0], shift), start[1]))
    period = duration(route) + _REST + 2.0 * _FADE
    looped = time % period
    clear = lerp(_FAINTEST, 1.0, eased(min(looped, period - looped) / _FADE))
    elapsed = shown = max(looped - _FADE, 0.0)
    if show.actor == FINGER:  # It draws back, and need not fade.
        clear, shown = 1.0, min(elapsed, route.seconds * (period - looped) / (_FADE + 0.5 * _REST))
    place, turn = frame_at(route, shown)
    frame, end = (add(place, shift), turn), add(vec(route.position), shift)
    # The name stands still through a tool's strokes, so that it can be read.
    named = frame[0] if elapsed < route.seconds and show.item != NONE else end
    if show.item != NONE and slots[show.item].mesh != NONE:
        mesh = int(slots[show.item].mesh)
        append_placed(ghosts, mesh, frame, ONES, ATTENTION, _OPACITY * clear)
        append_placed(foremost, mesh, frame, ONES, ATTENTION, _THROUGH * clear)
    if show.actor == LIFT:
        _hand(ghosts, glove, joints, (frame[0], quat(show.hand)), _PINCH, PINCH, clear)
    elif show.actor == FINGER:
        _hand(ghosts, glove, joints, frame, _FINGER, (0.0, 1.0, 1.0), clear)
        _ripple(foremost, shapes, point, viewer, (elapsed - route.seconds) / _REST)
        named = end = point
    elif show.actor == EYE:
        _eye(foremost, shapes, end, point, viewer, min(elapsed / route.seconds, 1.0))
    put(places[show.riders[0]].position, along(named, Y, show.headroom))
    put(places[show.riders[1]].position, along(end, Y, show.headroom + show.overshoot))


@helper
def _dots(sink: Sink, shapes: Rows, start: Vec, end: Vec, time: float, color: Vec) -> None:
    """They march toward `end`. Each has a dark rim, by which it reads against any background."""
    count = min(max(int(distance(start, end) / _DOT_GAP), 3), _MOST_DOTS)
    for index in range(count):
        share = (index + time * _DOT_RATE % 1.0) / count
        at, clear = arc_point(start, end, share), min(count * min(share, 1.0 - share), 1.0)
        add_line(sink, shapes, at, at, 1.35 * _DOT_RADIUS, ZERO, 0.45 * clear)
        add_line(sink, shapes, at, at, _DOT_RADIUS, color, clear)


@helper
def _hand(
    sink: Sink, glove: Rows, joints: Floats, grip: Frame, shift: Vec, curls: Vec, clear: float
) -> None:
    put_posture(joints, 1, curls, (to_world(grip, shift), grip[1]))
    dress(sink, glove, joints, 1)
    for at in range(sink[1][COUNT] - PIECES, sink[1][COUNT]):
        put_row(sink[0], at, TINT, _GLOVE, _OPACITY * clear)


@helper
def _ripple(sink: Sink, shapes: Rows, point: Vec, viewer: Vec, share: float) -> None:
    if 0.0 < share < 1.0:
        place = point, unit(sub(viewer, point))
        add_ring(sink, shapes, place, 0.008 + 0.03 * share, 0.0015, NEUTRAL, 1.0 - share)


@helper
def _eye(sink: Sink, shapes: Rows, centre: Vec, point: Vec, viewer: Vec, share: float) -> None:
    """It faces the viewer, looks at `point`, and turns green as a real look would."""
    back, color = unit(sub(viewer, centre)), mix(ATTENTION, GOOD, share)
    right = unit(cross(Y, back))
    up, gaze = cross(back, right), unit(sub(point, centre))
    reach = mix(centre, point, eased(3.0 * share))
    if share > 0.0:
        add_cone(sink, shapes, centre, reach, 0.16 * distance(centre, reach), color, 0.22)
    for dark in (True, False):
        for step in range(2 * _LID_STEPS):
            ends = _lid(centre, right, up, step), _lid(centre, right, up, step + 1)
            radius, paint = (0.0036, ZERO) if dark else (0.0022, color)
            add_line(sink, shapes, ends[0], ends[1], radius, paint, 0.6 if dark else 1.0)
    iris = along(centre, gaze, 0.006)
    add_line(sink, shapes, iris, iris, 0.0155, ZERO, 0.6)
    add_line(sink, shapes, iris, iris, 0.014, color, 1.0)
    add_line(sink, shapes, iris, iris, 0.0065, ZERO, 1.0)


@helper
def _lid(centre: Vec, right: Vec, up: Vec, step: int) -> Vec:
    """Round two parabolas that meet at the eye's corners."""
    x = math.cos(math.pi * step / _LID_STEPS)
    y = (1.0 - x * x) * (1.0 if step <= _LID_STEPS else -1.0)
    return along(along(centre, right, _EYE_WIDTH * x), up, _EYE_HEIGHT * y)
