"""Where a door goes through the wall that two spaces share."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from drillbay.formats.facility.layout import Layout, Space
from drillbay.formats.floorplan import Area, Spot
from drillbay.kernels.scalar import clamp

WALL = 0.1
"""Metres. Each space has walls of this thickness, inside its own corners."""
NEAR = 0.3
"""Metres by which a door or a mounted thing may lie outside its space."""
NARROWEST = 0.5
"""Metres of floor that a trainee needs, in a doorway and beyond it."""
SLACK = 1e-6  # m
DOOR_HEIGHT = 2.05  # m

Range: TypeAlias = tuple[float, float]


def strip(across: int, through: Range, along: Range) -> Area:
    """`across` is the axis that goes through a wall: 0 for x, and 1 for z."""
    xs, zs = (along, through) if across else (through, along)
    return Area((xs[0], zs[0]), (xs[1], zs[1]))


def extent(area: Area, axis: int) -> Range:
    return area.low[axis], area.high[axis]


class Doorway(NamedTuple):
    across: int
    through: Range
    along: Range
    sides: tuple[Space, Space]
    """The one at the low end of `through`, and the one at the high end."""

    @property
    def area(self) -> Area:
        return strip(self.across, self.through, self.along)

    @property
    def width(self) -> float:
        return self.along[1] - self.along[0]

    @property
    def is_bridge(self) -> bool:
        """It crosses a gap between its spaces."""
        return self.sides[1].low[self.across] - self.sides[0].high[self.across] > SLACK

    @property
    def is_gate(self) -> bool:
        return all(side.outdoor for side in self.sides)


def doorway_between(one: Space, other: Space, spot: Spot, width: float) -> Doorway | None:
    """It slides and narrows to fit between corners. None if they share no wall near `spot`."""
    inner, outer = sorted((one, other), key=lambda space: space.rank)
    return min(_fits(inner, outer, spot, width), key=lambda fit: fit[0], default=(0.0, None))[1]


def doorways_of(layout: Layout) -> list[Doorway]:
    """Doors that overlap become one."""
    spaces = {space.id: space for space in layout.spaces}
    found = (
        doorway_between(spaces[door.between[0]], spaces[door.between[1]], door.position, door.width)
        for door in layout.doors
    )
    merged: list[Doorway] = []
    for each in sorted(filter(None, found), key=lambda doorway: doorway[:3]):
        if merged and merged[-1][:2] == each[:2] and each.along[0] <= merged[-1].along[1] + SLACK:
            start, end = merged.pop().along
            each = each._replace(along=(start, max(end, each.along[1])))
        merged.append(each)
    return merged


def _fits(inner: Space, outer: Space, spot: Spot, width: float) -> Iterator[tuple[float, Doorway]]:
    """In each wall of `inner` that has `outer` behind it, with how far off `spot` is."""
    for across, along in ((0, 1), (1, 0)):
        first = max(inner.low[along], outer.low[along]) + WALL
        last = min(inner.high[along], outer.high[along]) - WALL
        aside = max(first - spot[along], spot[along] - last, 0.0)
        if last - first <= SLACK or aside > NEAR + WALL + SLACK:
            continue
        half = 0.5 * min(width, last - first)
        middle = clamp(spot[along], first + half, last - half)
        for way, edge, facing, far in (
            (1.0, inner.high[across], outer.low[across], outer.high[across]),
            (-1.0, inner.low[across], outer.high[across], outer.low[across]),
        ):
            gap, off = way * (facing - edge), abs(spot[across] - edge)
            if way * (far - edge) < WALL + NARROWEST or max(gap, off) > 2.0 * NEAR + SLACK:
                continue
            ends = edge - way * WALL, edge + way * max(gap + WALL, 0.0)
            sides = (inner, outer) if way > 0.0 else (outer, inner)
            through, span = (min(ends), max(ends)), (middle - half, middle + half)
            yield off + aside, Doorway(across, through, span, sides)
