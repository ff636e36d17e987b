"""The floor that each thing takes from a walking trainee."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from drillbay.formats.bounds import object_box
from drillbay.formats.floorplan import Area, Spot
from drillbay.formats.scene import ObjectSpec, Shape
from drillbay.kernels.rotation import UPRIGHT, Quat, inverse, multiply, normalised, rotate

_STEP, _HEADROOM = 0.3, 1.8  # m: a trainee steps over the one, and passes under the other
_WASTE = 0.2  # m^2 of free floor that one rectangle may take in, to save another
_MOST_RECTANGLES, _MOST_SLICES, _SLICE = 32, 24, 0.2  # of one thing, of one rectangle, and m


def obstacles_of(things: Iterable[ObjectSpec]) -> Iterator[Area]:
    known: dict[tuple[int, float, Quat], tuple[tuple[Shape, ...], list[Area]]] = {}
    for thing in things:
        (x, y, z), turn = thing.position, thing.orientation
        yaw = normalised((0.0, turn[1], 0.0, turn[3])) if abs(turn[1]) > 1e-9 else UPRIGHT
        a, b, c, d = (round(each, 6) for each in multiply(inverse(yaw), turn))
        # Things of one type share their shapes, and hashing those would take longer than this.
        key = id(thing.shapes), y, (a, b, c, d)
        if key not in known:
            known[key] = thing.shapes, _footprint(thing.shapes, y, key[2])
        for area in known[key][1]:
            yield from (each.moved(x, z) for each in _turned(area, yaw))


def _footprint(shapes: tuple[Shape, ...], y: float, tilt: Quat) -> list[Area]:
    areas = []
    for shape in (each for each in shapes if each.solid):
        low, high = object_box(ObjectSpec("", (shape,), position=(0.0, y, 0.0), orientation=tilt))
        if high[1] > _STEP and low[1] < _HEADROOM:
            areas.append(Area(low[::2], high[::2]))
    kept: list[Area] = []
    for area in sorted(areas, key=lambda each: -each.square_metres):
        wastes = [_waste(area, other) for other in kept]
        if wastes and (min(wastes) <= _WASTE or len(kept) == _MOST_RECTANGLES):
            at = wastes.index(min(wastes))
            kept[at] = kept[at].joined(area)
        else:
            kept.append(area)
    return kept


def _waste(one: Area, other: Area) -> float:
    """Any gap that a body fits through is worth keeping."""
    if not one.grown(0.5).meets(other):
        return _WASTE + one.joined(other).square_metres
    return one.joined(other).square_metres - one.square_metres - other.square_metres


def _turned(area: Area, yaw: Quat) -> Iterator[Area]:
    """Askew, it becomes a stair of rectangles."""
    (x0, z0), (x1, z1) = area
    ring = [rotate(yaw, (x, 0.0, z))[::2] for x, z in ((x0, z0), (x1, z0), (x1, z1), (x0, z1))]
    xs, zs = zip(*ring, strict=True)
    whole = Area((min(xs), min(zs)), (max(xs), max(zs)))
    if whole.square_metres - area.square_metres <= 0.5 * _WASTE:
        yield whole
        return
    axis = int(whole.size[1] > whole.size[0])
    ring = [corner[::-1] for corner in ring] if axis else ring
    count = min(_MOST_SLICES, int(whole.size[axis] / _SLICE) + 1)
    cuts = (whole.low[axis] + whole.size[axis] * number / count for number in range(count + 1))
    for start, end in pairwise(cuts):
        reached = list(_within(ring, start, end))
        low, high = (start, min(reached)), (end, max(reached))
        yield Area(low[::-1], high[::-1]) if axis else Area(low, high)


def _within(ring: list[Spot], start: float, end: float) -> Iterator[float]:
    """The second coordinate of each corner, once it is cut to this range of the first."""
    for (u0, v0), (u1, v1) in pairwise((*ring, ring[0])):
        if start <= u0 <= end:
            yield v0
        for cut in (start, end):
            if min(u0, u1) < cut < max(u0, u1):
                yield v0 + (v1 - v0) * (cut - u0) / (u1 - u0)
