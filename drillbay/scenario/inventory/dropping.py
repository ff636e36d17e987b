"""Where Y puts a thing down."""

from collections.abc import Iterator
from dataclasses import replace

from drillbay.components.cargo import Cargo
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.formats.bounds import own_box
from drillbay.formats.pack import Goal
from drillbay.kernels.resting import REACH, Site, find_rest
from drillbay.kernels.rotation import Frame, rotate, to_world
from drillbay.kernels.vector import (
    Vec,
    X,
    Y,
    Z,
    across,
    along,
    dot,
    length,
    mix,
    scale,
    sub,
    unit,
    vec,
)
from drillbay.scenario.cast import PlayerRows
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.stage import LIFT, Stage, is_raised

_GAP = 0.05  # m from a target
_BESIDE = (1, -1, 2, -2)  # times its own length from a position that is taken


class Dropping:
    def __init__(
        self, stage: Stage, equipment: LiveEquipment, site: Site, bearer: PlayerRows
    ) -> None:
        self._bearer = bearer
        self._stage, self._equipment, self._site = stage, equipment, site

    def place(self, row: int, goal: Goal | None) -> Frame | None:
        """None if there is no room along the right ray, or else the left or the gaze."""
        stage, id = self._stage, self._stage.name(row)
        sources = [*self._bearer.hands[::-1], self._bearer.head]
        pointers = [stage.world.view(each, Pointer) for each in sources]
        pointer = next((each for each in pointers if each.valid), pointers[0])
        direction = _plain(vec(pointer.direction))
        frame = self.rest(row, _plain(vec(pointer.origin)), direction, direction)
        if not (goal and goal.kind == "move" and goal.target in ("", id) and goal.zone != id):
            return frame
        aimed = self._equipment.owners.get(stage.name(pointer.target))
        near = frame is not None and stage.is_at(goal, frame[0])
        if not (near or (aimed and aimed[0].id == goal.zone) or _points_up_at(pointer, goal)):
            return frame
        if frame and near and goal.zone and frame[0][1] > LIFT:
            return frame
        found = (
            self.rest(row, along(spot, Y, LIFT), scale(Y, -1.0), facing or direction)
            for spot, facing in self._spots(row, goal)
        )
        fits = [each for each in found if each and stage.is_at(goal, each[0])]
        if not goal.zone:
            return min(fits, key=lambda each: _off(each[0], goal), default=frame)
        meant = frame[0] if frame else _plain(vec(pointer.origin))
        return min(fits, key=lambda each: _apart(each[0], meant), default=frame)

    def deliver(self, row: int, goal: Goal) -> Frame | None:
        """As `place`, but only where it meets the goal."""
        frame = self.place(row, goal)
        return frame if frame and self._stage.is_at(goal, frame[0]) else None

    def rest(self, row: int, origin: Vec, direction: Vec, facing: Vec) -> Frame | None:
        world = self._stage.world
        eyes = world.view(self._bearer.head, Pose).frame[0]
        ray = origin, direction
        found, frame = find_rest(world.table(Cargo), row, ray, facing, eyes, self._site)
        return frame if found else None

    def _spots(self, row: int, goal: Goal) -> Iterator[tuple[Vec, Vec | None]]:
        """At a position and round it, or on the floor at each side of a target, facing that."""
        thing = self._stage.world.view(row, Cargo)
        if not goal.zone:
            step = float(max((thing.high - thing.low)[::2])) + _GAP
            places = (along(goal.position, way, n * step) for n in _BESIDE for way in (X, Z))
            yield from ((_plain(place), None) for place in (goal.position, *places))
            return
        frame = self._stage.view(goal.zone, Pose).frame
        spec = self._stage.objects[goal.zone]
        solids = tuple(shape for shape in spec.shapes if shape.solid)
        low, high = own_box(replace(spec, shapes=solids or spec.shapes))
        (x, _, z), half = to_world(frame, mix(low, high, 0.5)), scale(sub(high, low), 0.5)
        wide, _, deep = (0.5 * (thing.high - thing.low)).tolist()
        for own in ((0.0, 0.0, 1.0), (0.0, 0.0, -1.0), (1.0, 0.0, 0.0), (-1.0, 0.0, 0.0)):
            side = unit(across(rotate(frame[1], own), Y))
            # The thing is set down square to the room, so a corner may lead.
            aside, ahead = sorted((abs(side[0]), abs(side[2])))
            off = half[0 if own[0] else 2] + deep * ahead + wide * aside + _GAP
            yield along((x, 0.0, z), side, off), scale(side, -1.0)


def _points_up_at(pointer: Pointer, goal: Goal) -> bool:
    """No ray can end on a shelf that is above it, so one that passes near will do."""
    way, direction = sub(goal.position, vec(pointer.origin)), vec(pointer.direction)
    ahead = way[1] > 0.0 and 0.0 < dot(way, direction) < REACH
    return is_raised(goal) and ahead and length(across(way, direction)) <= goal.radius


def _off(place: Vec, goal: Goal) -> tuple[bool, float]:
    """Least for the position's own level, and then for the nearest."""
    return is_raised(goal) and abs(place[1] - goal.position[1]) > LIFT, _apart(place, goal.position)


def _apart(a: Vec, b: Vec) -> float:
    return length(across(sub(a, b), Y))


def _plain(point: Vec) -> Vec:
    """Any other kind of number would compile the kernel again."""
    return float(point[0]), float(point[1]), float(point[2])
