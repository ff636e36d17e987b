"""Finds a view that shows the things of a mistake, from as near the trainee's side as it can."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from drillbay.components.collider import Collider
from drillbay.components.hazard import Hazard
from drillbay.components.pose import Pose
from drillbay.formats.bounds import Box, own_box, union
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Frame, about, multiply, rotate, to_local, to_world
from drillbay.kernels.vector import FORWARD, ZERO, Vec, X, Y, along, distance, mix, sub, unit, vec
from drillbay.render.view import Eye
from drillbay.sim.sightlines import Sightlines
from drillbay.sim.simulation import Simulation

HALF_HEIGHT = math.radians(22.0)
_LEAST_SHOWN = 0.2  # m above and below the middle, so that a button has its surroundings
_ROOM = 1.2  # times the things' own size
_SMALLEST = 0.02  # m
_TOGETHER = 1.6  # m within which a second thing shares the picture
_TURNS = (20, -20, 0, 45, -45, 80, -80, 120, -120, 180)  # degrees from the trainee's side
_STEEPEST = math.radians(40.0)


class Subject(NamedTuple):
    id: str
    centre: Vec
    radius: float
    corners: tuple[Vec, ...] = ()
    """Of the box round it. A zone is a ball, and has none."""


def subjects_of(sim: Simulation, ids: Sequence[str]) -> list[Subject]:
    """The first of the things that is in the scene, and those of the others that are near it."""
    found = (_subject(sim, id) for id in ids if id in sim.cast.rows)
    # What is stowed in an inventory waits under the floor.
    shown = [each for each in found if each.centre[1] > sim.pack.scene.room[0][1] - 1.0]
    return [each for each in shown if distance(each.centre, shown[0].centre) <= _TOGETHER]


def _subject(sim: Simulation, id: str) -> Subject:
    scene, row = sim.pack.scene, sim.cast.rows[id]
    frame = sim.world.view(row, Pose).frame
    if spec := next((each for each in scene.objects if each.id == id and each.shapes), None):
        return _boxed(id, own_box(spec), frame)
    for button in (each for panel in scene.panels for each in panel.buttons if each.id == id):
        x, y = (0.5 * side for side in button.size)
        return _boxed(id, ((-x, -y, 0.0), (x, y, 0.0)), frame)
    if (collider := sim.world.view(row, Collider)).present:
        return _boxed(id, (vec(collider.low), vec(collider.high)), (ZERO, UPRIGHT))
    radius = next((zone.radius for zone in scene.zones if zone.id == id), 0.0)
    if (hazard := sim.world.view(row, Hazard)).present:  # A spray's changes with the pressure.
        radius = hazard.radius
    return Subject(id, frame[0], max(radius, _SMALLEST))


def _boxed(id: str, box: Box, frame: Frame) -> Subject:
    corners = tuple(to_world(frame, (x, y, z)) for x, y, z in product(*zip(*box, strict=True)))
    return Subject(id, to_world(frame, mix(*box, 0.5)), 0.5 * distance(*box), corners)


def eye_on(sim: Simulation, subjects: Sequence[Subject], head: Vec, aspect: float) -> Eye:
    """Of the views that hide the fewest of them, the one nearest to the trainee's own."""
    middle = mix(*union((each.centre, each.centre) for each in subjects), 0.5)
    reach = max(distance(each.centre, middle) + each.radius for each in subjects)
    sightlines = Sightlines(sim.world)

    def fault(eye: Eye) -> float:
        hidden = [_is_hidden(sim, sightlines, eye.position, each) for each in subjects]
        walled = not _is_inside(sim, eye.position)
        return 4 * walled + hidden[0] + sum(hidden) / len(hidden)

    return min(_views(middle, max(_ROOM * reach, _LEAST_SHOWN), head, aspect), key=fault)


def aimed(middle: Frame, shown: float, aspect: float, up: float = HALF_HEIGHT) -> Eye:
    """It looks along -Z of `middle`, where it sees `shown` metres above and below."""
    side = math.atan(aspect * math.tan(up))
    position = along(middle[0], rotate(middle[1], FORWARD), -shown / math.tan(up))
    return Eye(position, middle[1], (-side, side, up, -up))


def _views(middle: Vec, shown: float, head: Vec, aspect: float) -> Iterator[Eye]:
    """From a little to one side first, since a hand hides what it works on from the head."""
    x, y, z = sub(head, middle)
    pitch = min(max(math.atan2(y, math.hypot(x, z)), 0.1), _STEEPEST)
    for wider, down in ((1.0, pitch), (1.0, 0.1), (1.7, pitch), (1.0, 1.1)):
        for turn in _TURNS:
            facing = multiply(about(Y, math.atan2(x, z) + math.radians(turn)), about(X, -down))
            yield aimed((middle, facing), shown, aspect, wider * HALF_HEIGHT)


def _is_inside(sim: Simulation, point: Vec) -> bool:
    scene = sim.pack.scene
    if scene.floorplan and scene.floorplan.zone_at((point[0], point[2])) is None:
        return False
    return all(low < at < high for at, low, high in zip(point, *scene.room, strict=True))


def _is_hidden(sim: Simulation, sightlines: Sightlines, eye: Vec, subject: Subject) -> bool:
    row = sim.cast.rows[subject.id]
    if sim.world.view(row, Collider).present:
        return sightlines.sight_blocker(eye, subject.centre, row) >= 0
    near_side = along(subject.centre, unit(sub(eye, subject.centre)), subject.radius)
    return sightlines.way_blocker(eye, near_side) != NONE


def outline(subject: Subject, eye: Eye) -> Iterable[Vec]:
    """Points whose picture has the subject's inside their bounds."""
    sides = (rotate(eye.orientation, axis) for axis in (X, Y))
    return subject.corners or [
        along(subject.centre, side, way * subject.radius) for side in sides for way in (-1, 1)
    ]


def in_picture(
    points: Iterable[Vec], eye: Eye, size: tuple[int, int]
) -> tuple[float, float, float, float]:
    """Their left, top, right and bottom, in pixels from its top left corner."""
    seen = [to_local((eye.position, eye.orientation), point) for point in points]
    scale = 0.5 * size[1] / math.tan(eye.fov[2])
    xs = [0.5 * size[0] + scale * x / max(-z, _SMALLEST) for x, _, z in seen]
    ys = [0.5 * size[1] - scale * y / max(-z, _SMALLEST) for _, y, z in seen]
    return min(xs), min(ys), max(xs), max(ys)
