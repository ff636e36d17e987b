"""Finds clear floor for a trainee to start on, who then faces -Z."""

from collections.abc import Iterator, Sequence
from itertools import product

from drillbay.formats.facility.layout import Space
from drillbay.formats.facility.structure.area_tree import AreaTree
from drillbay.formats.facility.structure.doorways import extent
from drillbay.formats.facility.structure.faces import evenly
from drillbay.formats.floorplan import Area, Floorplan, Spot
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import Vec, distance

_ROOMY, _TIGHT = 0.45, 0.21  # m of clear floor all round
_VIEW = 2.5  # m ahead that are worth a walk of twice what they gain
_STEP, _STEPS, _MOST_ACROSS = 0.2, 20, 60  # m, and how many each way, and across a whole space


def clear_start(plan: Floorplan, spaces: Sequence[Space], wanted: Vec, exact: bool) -> Vec:
    """`wanted`, or near it in the same space. An `exact` one moves only to get out of a thing."""
    spot = wanted[::2]
    space = min(spaces, key=lambda each: (each.area.margin_to(spot), each.rank))
    if not exact:  # It is the middle of its space, which a smaller one may cover.
        space = next((each for each in spaces if each.area.middle == spot), space)
    inner = [each.area for each in spaces if each.rank < space.rank]
    inner = [area for area in inner if area.meets(space.area.grown(-_TIGHT))]
    near = (*plan.walls, *plan.obstacles, *inner)
    solid = AreaTree(area for area in near if area.meets(space.area.grown(_ROOMY)))
    if exact and space.holds(spot) and not solid.near(spot, _TIGHT):
        return spot[0], 0.0, spot[1]
    spot = _nearest(space.area, spot)
    places = sorted((_apart(spot, each), each) for each in _places(space.area, spot))
    for margin in (_ROOMY, _TIGHT):
        best, least = None, float("inf")
        for away, place in places:
            if away >= least:
                break
            if space.holds(place, -margin) and not solid.near(place, margin):
                cost = away + (0.0 if exact else 2.0 * (_VIEW - _view(solid, place)))
                if cost < least:
                    best, least = place, cost
        if best:
            return best[0], 0.0, best[1]
    return spot[0], 0.0, spot[1]


def _nearest(area: Area, spot: Spot) -> Spot:
    return clamp(spot[0], *extent(area, 0)), clamp(spot[1], *extent(area, 1))


def _apart(one: Spot, other: Spot) -> float:
    return distance((one[0], 0.0, one[1]), (other[0], 0.0, other[1]))


def _places(area: Area, spot: Spot) -> Iterator[Spot]:
    steps = [_STEP * number for number in range(-_STEPS, _STEPS + 1)]
    yield from ((spot[0] + x, spot[1] + z) for x, z in product(steps, steps))
    xs, zs = (evenly(*extent(area, axis), _STEP, _MOST_ACROSS) for axis in (0, 1))
    yield from product(xs, zs)


def _view(solid: AreaTree, place: Spot) -> float:
    x, z = place
    ahead = solid.meeting(Area((x - _TIGHT, z - _VIEW), (x + _TIGHT, z)))
    return min((z - solid.areas[number].high[1] for number in ahead), default=_VIEW)
