"""Where people went, seen from above. It is laid out in a box `WIDTH` wide, with +Z downward."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from typing import NamedTuple

from drillbay.formats.bounds import object_box
from drillbay.formats.floorplan import Area, Spot
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Text
from drillbay.records.quantities import amount
from drillbay.records.report.axes import round_step
from drillbay.records.report.story import Story
from drillbay.records.report.traces import Footstep
from drillbay.ui.figures import exact, figure

WIDTH = 1000.0
_TALLEST = 620.0
_JUMP = 0.4  # m between two readings, which nobody walks
_STRIDE = 0.05  # m under which a head only sways
_ANKLE, _HEAD, _DETAIL = 0.1, 1.9, 0.08  # m
_LANDSCAPE = 30.0  # m across, whose box would cover the map
_PIN = 30.0
_MOST_THINGS = 3000


class Block(NamedTuple):
    kind: str
    """`floor`, `zone`, `wall`, `thing`, or `work` for a thing that a step is about."""
    x: float
    y: float
    width: float
    height: float
    label: Text = Text()


class Route(NamedTuple):
    seat: int
    walked: str
    jumped: str
    """With `walked`, an SVG path."""
    start: Spot
    end: Spot
    length: Text


@dataclass(frozen=True)
class FloorMap:
    height: float
    blocks: list[Block]
    routes: list[Route]
    pins: list[tuple[Spot, int, bool]]
    """Where the one who made a mistake stood, its number, and whether more were made there."""
    ruler: tuple[float, Text]


def floor_map_of(story: Story, walks: Sequence[Sequence[Footstep]]) -> FloorMap | None:
    """None if no head was ever tracked."""
    if not any(walks):
        return None
    plan = story.pack.scene.floorplan
    areas = list(_areas(story))
    xs, zs = zip(*(step.spot for walk in walks for step in walk), strict=True)
    framed = (area for kind, area, _ in areas if kind == ("floor" if plan else "work"))
    whole = reduce(Area.joined, framed, Area((min(xs), min(zs)), (max(xs), max(zs))))
    whole = whole.grown(max(0.04 * max(whole.size), 0.5))
    scale = min(WIDTH / whole.size[0], (_TALLEST if plan else 0.6 * _TALLEST) / whole.size[1])
    left, top = whole.middle[0] - 0.5 * WIDTH / scale, whole.low[1]
    seen = Area((left, top), (left + WIDTH / scale, whole.high[1]))

    def place(spot: Spot) -> Spot:
        return round((spot[0] - left) * scale, 1), round((spot[1] - top) * scale, 1)

    def block(kind: str, area: Area, label: Text) -> Block:
        width, height = (round(side * scale, 1) for side in area.size)
        return Block(kind, *place(area.low), width, height, label)

    blocks = [block(*each) for each in areas if each[1].meets(seen)]
    routes = [_route(seat, walk, place) for seat, walk in enumerate(walks) if walk]
    pins: list[tuple[Spot, int, bool]] = []
    for number, mistake in enumerate(story.mistakes, 1):
        if walk := walks[(mistake.player or 0) if story.entry.team else 0]:
            at = min(bisect_left(walk, mistake.event.t, key=lambda step: step.t), len(walk) - 1)
            spot = place(walk[at].spot)
            near = next((n for n, pin in enumerate(pins) if math.dist(pin[0], spot) < _PIN), None)
            if near is None:
                pins.append((spot, number, False))
            else:
                pins[near] = *pins[near][:2], True
    ruler = round_step(0.08 * WIDTH / scale)
    height = round(whole.size[1] * scale, 1)
    return FloorMap(height, blocks, routes, pins, (ruler * scale, amount(exact(ruler), "m")))


def _route(seat: int, walk: Sequence[Footstep], place: Callable[[Spot], Spot]) -> Route:
    paths: dict[bool, list[str]] = {False: [], True: []}
    last, was_jump, metres = walk[0].spot, None, 0.0
    for _, spot in walk:
        if (gap := math.dist(last, spot)) >= _STRIDE:
            if (jump := gap > _JUMP) != was_jump:
                paths[jump].append("M{},{}".format(*place(last)))
            paths[jump].append("L{},{}".format(*place(spot)))
            last, was_jump, metres = spot, jump, metres + gap
    ends, length = (place(walk[0].spot), place(walk[-1].spot)), amount(figure(metres, 1), "m")
    return Route(seat, "".join(paths[False]), "".join(paths[True]), *ends, length)


def _areas(story: Story) -> Iterator[tuple[str, Area, Text]]:
    """From the floor upward."""
    scene, room = story.pack.scene, story.names.room
    if not (plan := scene.floorplan):
        yield from _things(story.pack)
        return
    for space in sorted(plan.spaces, key=lambda each: -each.area.square_metres):
        yield "floor", space.area, room(space.id)
    yield from (("floor", area, Text()) for area in plan.doorways)
    yield from (("zone", zone.area, Text()) for zone in plan.zones)
    yield from (("thing", area, Text()) for area in plan.obstacles[:_MOST_THINGS])
    yield from (("wall", area, Text()) for area in plan.walls)


def _things(pack: Pack) -> Iterator[tuple[str, Area, Text]]:
    """Each shape where it was authored, if it stands between the ankles and the head."""
    floor, found = pack.scene.spawn[1], []
    goals = (goal for step in pack.steps for goal in step.goals)
    worked = {id for goal in goals for id in (goal.target, goal.tool, goal.lid)}
    if robot := pack.sequence:
        worked |= {*robot.arm, robot.vessel}
    pieces = ((spec, shape) for spec in pack.scene.objects for shape in spec.shapes)
    for spec, shape in islice(pieces, _MOST_THINGS):
        low, high = object_box(replace(spec, shapes=(shape,), regolith=None))
        area = Area((low[0], low[2]), (high[0], high[2]))
        standing = high[1] > floor + _ANKLE and low[1] < floor + _HEAD
        # The box round a bent pipe is mostly air.
        solid = shape.kind != "tube" and _DETAIL < max(area.size) < _LANDSCAPE
        if spec.id in worked or (standing and solid):
            found.append((spec.id in worked, high[1], area))
    yield from (("work" if work else "thing", area, Text()) for work, _, area in sorted(found))
