"""Plans for a tray of liquid: by its rim, level, and round the furniture."""

from collections.abc import Iterator
from itertools import pairwise, product

from drillbay.autopilot.figure import Figure, Moves
from drillbay.components.fluid import Tray
from drillbay.kernels.rotation import Frame, Quat, multiply, rotate, swing, to_world
from drillbay.kernels.vector import Vec, Y, add, along, distance, length

_RIM_GRIP = 0.8  # of the way up a wall
_ARMS_LENGTH = 1.0  # m, beyond which a carry is a walk
_LIFT = 0.15  # m


def is_tray(figure: Figure, row: int) -> bool:
    return bool(figure.survey.world.view(row, Tray).present)


def rim_points(figure: Figure, row: int) -> list[Vec]:
    """The middle of each wall, the nearest to the tray's balance first."""
    tray, frame = figure.survey.world.view(row, Tray), figure.survey.frame(row)
    (width, depth, span), (x, y, z) = tray.size.tolist(), tray.floor.tolist()
    sides = [(way * width / 2, 0.0) for way in (1, -1)] + [(0.0, way * span / 2) for way in (1, -1)]
    offsets = sorted(((a, _RIM_GRIP * depth, b) for a, b in sides), key=length)
    return [to_world(frame, add((x, y, z), offset)) for offset in offsets]


def levelled(orientation: Quat) -> Quat:
    return multiply(swing(rotate(orientation, Y), Y), orientation)


def walk_with(figure: Figure, side: int, end: Frame, zone_row: int) -> Moves:
    """Takes a tray most of a long way, by the open floor. The shortest may be under the bench."""
    survey, start = figure.survey, figure.hands[side]
    if distance(start[0], end[0]) < _ARMS_LENGTH:
        return
    row, probe = survey.grip(side).held, survey.careful(side, zone_row)
    for route in _walks(start, end, survey.cast.scene.spawn[2]):
        if all(probe.clear(a, b) for a, b in pairwise(route)):
            for waypoint in route[1:]:
                yield from figure.glide(side, waypoint, lambda: survey.grip(side).held != row)
            return


def _walks(start: Frame, end: Frame, aisle: float) -> Iterator[list[Frame]]:
    """Up, out to where the trainee starts, along, and in to just above the end."""
    first, last = along(start[0], Y, _LIFT), along(end[0], Y, _LIFT)
    for back, low in product((0.0, 0.2, 0.5), (False, True)):
        height = (min if low else max)(first[1], last[1])
        out, across = ((x, height, aisle + back) for x, _, _ in (first, last))
        yield [start, (first, start[1]), (out, start[1]), (across, end[1]), (last, end[1])]
