"""The hands' rays, and the teleport arc."""

from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import rotate
from drillbay.kernels.vector import FORWARD, Y, along, dot, sub, vec
from drillbay.render.kernels.instance import Sink
from drillbay.render.kernels.marks import add_line, add_ring
from drillbay.render.kernels.palette import ATTENTION, NEUTRAL, WRONG, pulse
from drillbay.render.kernels.placement import given_frame

MOST_OF_RAYS = 4
IN_SCENE = -1.0
"""In place of the length of a ray that is on no card."""
_GAP = 0.06
"""Metres past the grip at which a ray starts to show, which clears the finger."""
_STUB = 0.16
"""Metres of ray that show while it is on nothing that answers."""


@helper
def _ray(sink: Sink, shapes: Rows, hand: Record, reach: float, lands: bool, answers: bool) -> None:
    usable, (origin, aim) = given_frame(hand.aim_position, hand.aim_orientation)
    if not usable:
        return
    direction = rotate(aim, FORWARD)
    # A real controller's aim starts well ahead of its grip.
    gap = _GAP + min(dot(sub(vec(hand.position), origin), direction), 0.0)
    shown = reach if answers else min(reach if lands else 1.0, gap + _STUB)
    if shown > gap:
        start, end = along(origin, direction, gap), along(origin, direction, shown)
        radius, color, opacity = (0.0011, ATTENTION, 0.7) if answers else (0.0007, NEUTRAL, 0.2)
        add_line(sink, shapes, start, end, radius, color, opacity)
    if lands:
        spot = along(origin, direction, reach)
        size = (0.002 + 0.003 * reach) * (1.0 if answers else 0.6)
        add_line(sink, shapes, spot, spot, size, NEUTRAL, 1.0 if answers else 0.45)


@helper
def _arc(sink: Sink, shapes: Rows, points: Floats, allowed: bool, time: float) -> None:
    color = ATTENTION if allowed else WRONG
    for index in range(1, len(points)):
        add_line(sink, shapes, vec(points[index - 1]), vec(points[index]), 0.004, color, 1.0)
    landing = along(vec(points[-1]), Y, 0.01), Y
    radius, tube = (0.28, 0.012) if allowed else (0.08, 0.008)
    add_ring(sink, shapes, landing, radius, tube, color, 0.95)
    if allowed:
        add_ring(sink, shapes, landing, 0.17 + 0.04 * pulse(time), 0.005, color, 0.5)


@kernel
def point(
    hand_rows: Rows,
    grips: Table,
    pointers: Table,
    buttons: Table,
    dwells: Table,
    shapes: Rows,
    given: Table,
    shown: tuple[bool, bool],
    lengths: tuple[float, float],
    arc: Floats,
    allowed: bool,
    time: float,
    sink: Sink,
) -> None:
    """An arc of two points or more takes the place of the rays."""
    if len(arc) > 1:
        _arc(sink, shapes, arc, allowed, time)
        return
    for side in range(2):
        grip, pointer = grips[hand_rows[side]], pointers[hand_rows[side]]
        reach, target = lengths[side], pointer.target
        lands = answers = reach != IN_SCENE
        if not (shown[side] and given[side].valid) or (grip.held != NONE and not lands):
            continue
        if not lands:
            reach, lands = pointer.distance, target != NONE
            answers = lands and (
                buttons[target].present != 0 or dwells[target].needed > 0.0 or target == grip.hover
            )
        _ray(sink, shapes, given[side], reach, lands, answers)
