"""The desktop trainee's head: where it stands, what it sees, and the ray under the cursor."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from drillbay.components.input import Input
from drillbay.devices.locomotion import heading
from drillbay.formats.scene import Scene
from drillbay.kernels.rotation import Frame, Quat, about, multiply, rotate, swing, to_local
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import FORWARD, Vec, X, Y, add, along, unit
from drillbay.render.view import Eye
from drillbay.sim.footing import Footing

START_PITCH = math.radians(-20.0)
FACILITY_PITCH = math.radians(-8.0)
"""Its work stands further off, and higher, than a bench's."""
VERTICAL_FOV = math.radians(70.0)
_NARROWEST = 4.0 / 3.0
"""A narrower window keeps this one's horizontal view, and sees more above and below."""
_STEEPEST = math.radians(85.0)
_WALL_GAP = 0.3  # m
_OUTSIDE, _LOWEST_EYE = 10.0, 0.1  # m beyond the walls, and over the floor, for one who flies
_STEP_BACK, _STEPS_BACK = 0.05, 14  # m, and the most
_STEPS_BACK_IN_A_HALL = 24
"""Any further, and small parts would be too few pixels to click."""
_YAWS = tuple(math.radians(degrees) for degrees in (0, 45, -45, 90, -90, 135, -135, 180))
_STEPS_BACK_OUTDOORS = 40
"""Work on the ground lies far below a view that has the horizon in it."""
_OUTLOOK, _LEAST_OUTLOOK = 30.0, 2.0  # m that are looked along, and that make a view
_STROLL, _HURRY = 1.4, 2.8  # times the pace at a bench
_CLEAR_SHARE = 0.75
"""Of the view, about its centre. The list of controls lies along the bottom edge."""

Cursor = tuple[float, float]
"""From (0, 0) at the window's top left corner to (1, 1) at its bottom right."""


class Ray(NamedTuple):
    origin: Vec
    direction: Vec

    def at(self, distance: float) -> Vec:
        return along(self.origin, self.direction, distance)


class Camera:
    def __init__(self, scene: Scene, aspect: float, work: Sequence[Vec] = ()) -> None:
        self.scene, self._work = scene, work
        self._footing = scene.floorplan and Footing(scene.floorplan)
        self.position: Vec = scene.eyes
        self.aspect = aspect
        """The window's width over its height."""
        self.recentre()

    def recentre(self) -> None:
        """Stands over the spawn, or as little behind it as brings the work into view.

        A window shows far less than a headset: from the spawn, not even the front of the bench.
        """
        self._steered = False
        if self._footing:
            self._enter(self._footing)
            return
        on_the_floor = self.scene.room[0][1] == 0.0
        most = _STEPS_BACK_IN_A_HALL if on_the_floor else _STEPS_BACK
        ahead = self._stand_back(0.0, _STEPS_BACK_OUTDOORS if self.scene.clearing else most)
        if on_the_floor and 2 * ahead < len(self._work):
            # Most of the work is beside or behind the spawn.
            self._stand_back(max(_YAWS, key=lambda yaw: self._stand_back(yaw, most)), most)

    def change_scene(self, scene: Scene, work: Sequence[Vec]) -> None:
        """The head keeps its place and its gaze, over the new scene's floor."""
        self.scene, self._work = scene, work
        self._footing = scene.floorplan and Footing(scene.floorplan)
        x, z = self.position[::2]
        if self._footing:
            x, z = self._footing.nearest_clear((x, z)) or scene.eyes[::2]
        self.position = x, scene.eyes[1], z

    def follow(self, actor: Input) -> None:
        """Goes from room to room with one who is watched, until the user looks or walks away."""
        if self._footing and not self._steered:
            self.ride(actor)

    def ride(self, actor: Input) -> None:
        """Takes the place of that head, and keeps the horizon level."""
        if actor.head_valid:
            self.position, turn = actor.head.frame
            rise = clamp(rotate(turn, FORWARD)[1], -1.0, 1.0)
            self._face(heading(turn), clamp(math.asin(rise), -_STEEPEST, _STEEPEST))

    def pace(self, hurried: bool) -> float:
        """Times the speed of walking at a bench."""
        return (_HURRY if hurried else _STROLL) if self._footing else 1.0

    @property
    def frame(self) -> Frame:
        return self.position, self.orientation

    @property
    def spread(self) -> tuple[float, float]:
        """The tangents of half the horizontal and half the vertical field of view."""
        up = math.tan(0.5 * VERTICAL_FOV) * max(1.0, _NARROWEST / self.aspect)
        return up * self.aspect, up

    @property
    def eye(self) -> Eye:
        side, up = map(math.atan, self.spread)
        return Eye(self.position, self.orientation, (-side, side, up, -up))

    def look(self, right: float, down: float) -> None:
        """Turns the head as far as a cursor that moved by these shares of the window."""
        self._steered = True
        side, up = self.spread
        pitch = clamp(self.pitch - 2.0 * up * down, -_STEEPEST, _STEEPEST)
        self._face(self.yaw - 2.0 * side * right, pitch)

    def walk(self, right: float, ahead: float) -> None:
        """Moves by these metres on the level, and stays clear of the walls."""
        step = rotate(about(Y, self.yaw), (right, 0.0, -ahead))
        x, y, z = self.position
        if self._footing:
            x, z = self._footing.slide((x, z), (x + step[0], z + step[2]))
            self.position, self._steered = (x, self.scene.eyes[1], z), True
            return
        low, high = self.scene.walkable
        self.position = (
            clamp(x + step[0], min(x, low[0] + _WALL_GAP), max(x, high[0] - _WALL_GAP)),
            y,
            clamp(z + step[2], min(z, low[2] + _WALL_GAP), max(z, high[2] - _WALL_GAP)),
        )

    def fly(self, step: Vec) -> None:
        """Moves by this much of the world, through anything, but never far out of the scene."""
        low, high = self.scene.walkable
        x, y, z = add(self.position, step)
        self.position = (
            clamp(x, low[0] - _OUTSIDE, high[0] + _OUTSIDE),
            clamp(y, self.scene.spawn[1] + _LOWEST_EYE, high[1] + _OUTSIDE),
            clamp(z, low[2] - _OUTSIDE, high[2] + _OUTSIDE),
        )

    def ray(self, cursor: Cursor) -> Ray:
        return Ray(self.position, rotate(self.orientation, self._toward(cursor)))

    def aim(self, cursor: Cursor) -> Quat:
        """An orientation whose -Z is the cursor's ray."""
        return multiply(self.orientation, swing(FORWARD, self._toward(cursor)))

    def _enter(self, footing: Footing) -> None:
        """Faces ahead, as a headset does, unless that shows a wall, or little of the work."""
        x, y, z = self.scene.eyes
        x, z = spot = footing.nearest_clear((x, z)) or (x, z)
        self.position = x, y, z
        spaces = self.scene.floorplan.spaces if self.scene.floorplan else ()
        rooms = [space.area for space in spaces if space.area.holds(spot)]
        work = [point for point in self._work if any(room.holds(point[::2]) for room in rooms)]

        def view(yaw: float) -> tuple[int, float]:
            self._face(yaw, FACILITY_PITCH)
            far = along(self.position, rotate(about(Y, yaw), FORWARD), _OUTLOOK)
            outlook = _OUTLOOK * min(footing.share_to_wall(spot, far[::2]), 1.0)
            return self._count_in_view(work), outlook

        best = max(_YAWS, key=view)
        most, (seen, outlook) = view(best)[0], view(0.0)
        ahead = 2 * seen >= most if most else outlook > _LEAST_OUTLOOK
        self._face(0.0 if ahead else best, FACILITY_PITCH)

    def _stand_back(self, yaw: float, most_steps: int) -> int:
        """Returns how many points of the work it then sees."""
        self._face(yaw, START_PITCH)
        self.position = self.scene.eyes
        places = []
        for _ in range(most_steps + 1):
            places.append((self._count_in_view(self._work), self.position))
            self.walk(0.0, -_STEP_BACK)
        count, self.position = max(places, key=lambda place: place[0])
        return count

    def _count_in_view(self, work: Sequence[Vec]) -> int:
        side, up = (_CLEAR_SHARE * spread for spread in self.spread)
        seen = (to_local(self.frame, point) for point in work)
        return sum(abs(x) < -z * side and abs(y) < -z * up for x, y, z in seen)

    def _toward(self, cursor: Cursor) -> Vec:
        side, up = self.spread
        return unit(((2.0 * cursor[0] - 1.0) * side, (1.0 - 2.0 * cursor[1]) * up, -1.0))

    def _face(self, yaw: float, pitch: float) -> None:
        self.yaw, self.pitch = yaw, pitch
        self.orientation = multiply(about(Y, yaw), about(X, pitch))
