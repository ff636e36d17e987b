"""A mission's demonstrations, and the arc that guides a part to its seat."""

import math

import numpy as np

from drillbay.components.collider import Collider
from drillbay.components.errand import Ghost, Route
from drillbay.components.pose import Pose
from drillbay.ecs.component import Storage
from drillbay.kernels.hand import FINGERTIP, JOINTS
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Quat, about, multiply
from drillbay.kernels.route import aim, arc_point
from drillbay.kernels.vector import Vec, X, Y, Z, add, along, cross, mix, sub, unit, vec
from drillbay.render import glove
from drillbay.render.binding import bound
from drillbay.render.kernels.guidance import (
    EYE,
    FETCHING,
    FINGER,
    GUIDING,
    ITEM,
    LIFT,
    MOST_MARKS,
    MOST_OF_GHOST,
    NO_ARC,
    SHOW,
    demonstrate,
)
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.placement import Placement
from drillbay.render.view import View
from drillbay.scenario.mission.lesson import Lesson, Tutor
from drillbay.scenario.mission.routes import plan_route
from drillbay.scenario.stage import Stage
from drillbay.sim.simulation import Simulation

_SLOWER = 2.2
"""How many times as long a ghost takes as a double-tap."""
_MOST_STROKES = 3
_LIFTED, _STANDOFF, _EYE_APART, _CLEARANCE = 0.14, 0.1, 0.13, 0.04  # m
_HEADROOM = (0.02, 0.25)  # m: the least and the most
_QUICKEST, _MOST_OVERSHOOT = 0.2, 0.08  # s, m
_PALM_DOWN = 0.5  # rad


class Guidance:
    def __init__(
        self,
        sim: Simulation,
        placement: Placement,
        objects: Objects,
        overlay: Overlay,
        library: MeshLibrary,
    ) -> None:
        """Make another when the world's version changes."""
        self._sim, self._overlay, self._stage = sim, overlay, Stage(sim.world, sim.cast)
        self._tutor = Tutor(self._stage)
        self._lesson: Lesson | None = None
        shows, routes = np.zeros(1, SHOW), Route.blank.copy()
        shows["riders"] = sim.world.rows(Ghost)
        self._show, self._route, self._row = shows[0], Route(Storage(routes), 0), 0
        meshes = overlay.rod, library.mesh(glove.PALM), library.mesh(glove.CUFF)
        own = np.array([mesh.number for mesh in meshes], np.int64), np.zeros((JOINTS, 3))
        drawn = placement.places, objects.slots, overlay.shapes
        self._demonstrate = bound(demonstrate, shows, routes, *drawn, *own)
        self._draw((0.0, 0.0, 0.0), 0.0, False, NO_ARC)  # which compiles it before play begins

    def add(self, view: View, viewer: Vec) -> None:
        progress = self._sim.mission
        if progress is None or (lesson := self._tutor.lesson(progress)) is None:
            return
        if lesson is not self._lesson:
            self._lesson, self._row = lesson, self._sim.cast.rows[lesson.item]
            self._plan(lesson, viewer)
        now = self._sim.time
        plays, arc = self._tutor.plays(lesson, now), NO_ARC
        if plays and lesson.slot and lesson.task.goal.kind != "grab":
            arc = FETCHING
        elif lesson.actor == "item" and lesson.task.goal.kind == "place" and progress.rules.hints:
            arc = NO_ARC if self._tutor.flies else GUIDING
        if plays or arc != NO_ARC:
            self._draw(viewer, max(now - lesson.since, 0.0), plays, arc)

    def _draw(self, viewer: Vec, time: float, plays: bool, arc: int) -> None:
        overlay = self._overlay
        marks = overlay.marks.sink(MOST_MARKS), overlay.foremost.sink(MOST_MARKS)
        self._demonstrate(viewer, time, plays, arc, overlay.ghosts.sink(MOST_OF_GHOST), *marks)

    def _plan(self, lesson: Lesson, viewer: Vec) -> None:
        stage, show, route, goal = self._stage, self._show, self._route, lesson.task.goal
        carries = lesson.actor == "item"
        work = goal.zone if carries and goal.kind == "place" else goal.target
        show["item"], show["work"] = self._row if carries else NONE, stage.cast.rows[work]
        show["planned"] = show["point"] = stage.view(work, Pose).position
        show["slot"] = lesson.slot.position if lesson.slot else show["planned"]
        centre, half = self._box(lesson.item)
        show["headroom"] = _headroom(half, sub(viewer, vec(show["planned"])))
        back = unit(sub(viewer, centre))
        right = unit(cross(Y, back))
        # A right hand comes in from the side, where it hides nothing.
        side = unit(along(along(back, right, 0.7), Y, -0.15))
        if carries and goal.kind != "grab":
            show["actor"] = ITEM
            plan_route(stage, lesson.task, route)
            route.strokes = min(route.strokes, _MOST_STROKES)
            route.stroke_seconds *= _SLOWER
            if route.strokes:
                middle, reach = self._box(work)
                over = min(middle[1] + reach[1] - route.position[1], _HEADROOM[1])
                show["headroom"] = max(show["headroom"], over + _CLEARANCE)
        elif carries:
            show["actor"], show["hand"] = LIFT, _pointing(side)
            show["headroom"] += _CLEARANCE
            place, turn = stage.view(lesson.item, Pose).frame
            aim(route.record, (place, turn), (along(place, unit(add(back, Y)), _LIFTED), turn))
            route.seconds *= 2.0
        elif lesson.actor == "finger":
            show["actor"], show["point"] = FINGER, (point := _surface(centre, half, back))
            grip, turn = along(point, side, FINGERTIP), _pointing(side)
            aim(route.record, (along(grip, side, _STANDOFF), turn), (grip, turn))
            route.seconds *= 2.0
        else:
            show["actor"], show["point"] = EYE, (point := _surface(centre, half, back))
            eye = along(point, unit(add(add(back, right), Y)), _EYE_APART), UPRIGHT
            aim(route.record, eye, eye)
            route.seconds, show["headroom"] = goal.seconds / _SLOWER, 1.5 * _HEADROOM[0]
        route.seconds = _SLOWER * max(route.seconds, _QUICKEST)
        start, end = vec(route.start_position), vec(route.position)
        top = max(arc_point(start, end, share)[1] for share in (0.7, 0.8, 0.9, 1.0))
        show["overshoot"] = min(top - end[1], _MOST_OVERSHOOT) if carries else 0.0

    def _box(self, name: str) -> tuple[Vec, Vec]:
        """The middle and the half sides of the box round a thing."""
        collider = self._stage.view(name, Collider)
        if not collider.count:
            return self._stage.view(name, Pose).frame[0], (0.0, 0.0, 0.0)
        low, high = vec(collider.low), vec(collider.high)
        return mix(low, high, 0.5), sub(high, mix(low, high, 0.5))


def _headroom(half: Vec, back: Vec) -> float:
    """From a box's middle up to where it no longer shows, for a viewer at `back` from it."""
    x, y, z = back
    depth = (half[0] * abs(x) + half[2] * abs(z)) * max(y, 0.0) / max(x * x + z * z, 1e-6)
    return min(half[1] + depth + _HEADROOM[0], _HEADROOM[1])


def _surface(centre: Vec, half: Vec, way: Vec) -> Vec:
    """Where a line from the middle of a box leaves it."""
    reach = min(side / max(abs(part), 1e-9) for side, part in zip(half, way, strict=True))
    return along(centre, way, reach)


def _pointing(back: Vec) -> Quat:
    """Of a right hand that points against the unit vector `back`."""
    yaw, pitch = math.atan2(back[0], back[2]), -math.asin(max(-1.0, min(back[1], 1.0)))
    return multiply(multiply(about(Y, yaw), about(X, pitch)), about(Z, _PALM_DOWN))
