"""Where the window stands: in the room for a headset, and in a corner of a flat screen.

Every frame here is that of the middle of the window's top edge.
"""

import math
from abc import ABC, abstractmethod

from drillbay.app.hud.window.cover import NEEDED, Cover
from drillbay.app.hud.window.look import TALLEST, WIDTH
from drillbay.app.hud.window.toast_place import toast_place
from drillbay.devices.locomotion import heading
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    Quat,
    about,
    multiply,
    rotate,
    to_local,
    to_world,
    unrotate,
)
from drillbay.kernels.vector import FORWARD, ZERO, Vec, X, Y, along, distance, mix, sub

DISTANCE = 0.95
_LAG, _ARRIVED = 0.14, 0.002  # s in which a glide closes 63% of its way; m or rad


class Place(ABC):
    scale: float
    """Metres to one unit of the window's face."""

    def __init__(self, cover: Cover, rtl: bool) -> None:
        self.frame: Frame = ZERO, UPRIGHT
        self.pinned = False
        self.height = TALLEST
        self._cover, self._side = cover, 1.0 if rtl else -1.0
        """The side that it prefers: the left is -1."""
        self._central, self._placed = False, False

    def centre(self) -> None:
        """Unpins it, and puts it straight before the eyes, for when there is no work to avoid."""
        self.pinned, self._central, self._placed = False, True, False

    def unpin(self) -> None:
        self.pinned = False

    @abstractmethod
    def consider(self, head: Frame, attended: bool) -> None:
        """Chooses where to go, a few times a second. It stays while it is `attended` to."""

    @abstractmethod
    def follow(self, head: Frame, seconds: float) -> None:
        """Moves for one frame. No glide is broken off, or a ray could stop it over the work."""

    @abstractmethod
    def hold(self, head: Frame, origin: Vec, direction: Vec, reach: float, at: Vec) -> Frame:
        """The frame that puts its own point `at` on a ray, about `reach` along it."""

    @abstractmethod
    def toasts(self, head: Frame, height: float, fresh: bool) -> Frame:
        """Where toasts of this height are sure to be seen."""

    def _cost(self, eye: Vec, frame: Frame) -> float:
        return self._cover.cost(eye, frame, WIDTH * self.scale, self.height * self.scale)


def _share(seconds: float) -> float:
    return 1.0 - math.exp(-seconds / _LAG)


class ScreenPlace(Place):
    """Unpinned it keeps to a top corner, since a screen shows too little to look round for it."""

    scale = 0.00105
    _EDGE = 0.022  # m, at its distance

    def __init__(self, cover: Cover, rtl: bool) -> None:
        super().__init__(cover, rtl)
        self.spread = (1.12, 0.7)
        """The tangents of half the view's width and height."""
        self._across = self._goal = self._side
        """From -1 in the left corner to 1 in the right."""
        self._considered: Frame | None = None
        self._shown: object = None

    def consider(self, head: Frame, attended: bool) -> None:
        still, self._considered = head == self._considered, head
        if self._central:
            self._goal = 0.0
        elif not self._placed or (still and not attended):
            here = self._goal or self._side
            costs = [self._cost(head[0], self.corner(head, side)) for side in (here, -here)]
            self._goal = -here if costs[1] < costs[0] - NEEDED / 2 else here
        if not self._placed:
            self._across, self._placed = self._goal, True

    def follow(self, head: Frame, seconds: float) -> None:
        if self.pinned:
            self._shown = None
            return
        if not self._placed:
            self.consider(head, attended=False)
        if gap := self._goal - self._across:
            self._across = self._goal - gap * (1 - _share(seconds)) * (abs(gap) > _ARRIVED)
        if (shown := (head, self._across, self.spread)) != self._shown:
            self._shown, self.frame = shown, self.corner(head, self._across)

    def hold(self, head: Frame, origin: Vec, direction: Vec, reach: float, at: Vec) -> Frame:
        x, y, z = unrotate(head[1], direction)
        far = DISTANCE / max(-z, 0.1)
        self._goal = self._across = math.copysign(1.0, x)
        return to_world(head, (x * far - at[0], y * far - at[1], -DISTANCE)), head[1]

    def toasts(self, head: Frame, height: float, fresh: bool) -> Frame:
        """Along the top, and as near to the middle as the window lets them be."""
        beside = self._room() - WIDTH * self.scale - self._EDGE
        across = max(beside, -self._room()) if beside < 0.0 else 0.0
        return to_world(head, (across * self._across, self._top(), -DISTANCE)), head[1]

    def corner(self, head: Frame, across: float | None = None) -> Frame:
        x = self._room() * (self._across if across is None else across)
        return to_world(head, (x, self._top(), -DISTANCE)), head[1]

    def in_view(self, head: Frame) -> bool:
        """Whether its bar is."""
        x, y, z = to_local(head, to_world(self.frame, (0.0, -32 * self.scale, 0.0)))
        inside = abs(x) < -z * self.spread[0] + 0.3 * WIDTH * self.scale
        return inside and abs(y) < -z * self.spread[1] and to_local(self.frame, head[0])[2] > 0.0

    def _room(self) -> float:
        return max(0.0, self.spread[0] * DISTANCE - WIDTH * self.scale / 2 - self._EDGE)

    def _top(self) -> float:
        return self.spread[1] * DISTANCE - self._EDGE


class RoomPlace(Place):
    """Unpinned it stands still until it is out of view or reach, or is over the work."""

    scale = 0.0009
    _TOP = (0.0, 0.25, -DISTANCE)
    """From the eyes that it was placed for."""
    _ASIDE = ((0.8, 22.0), (1.1, 32.0), (2.2, 42.0))
    """The cost of looking so many degrees aside. At the last, part of it is out of view."""
    _LOST, _ENTRY = math.radians(55.0), math.radians(80.0)
    _STEEPEST = math.radians(-25.0)
    _NEAREST, _FURTHEST, _RISE, _JUMP = 0.3, 1.4, 0.35, 1.5  # m
    _PATIENCE = 3
    """Considerations for which it must have been out of place, so that a glance is not followed."""

    def __init__(self, cover: Cover, rtl: bool) -> None:
        super().__init__(cover, rtl)
        self._eye, self._yaw, self._pitch = ZERO, 0.0, 0.0
        self._goal: tuple[Vec, float] | None = None
        self._astray = 0
        self._toasts: Frame | None = None

    def unpin(self) -> None:
        self.pinned, self._yaw, self._pitch = False, heading(self.frame[1]), 0.0
        self._eye = sub(self.frame[0], rotate(about(Y, self._yaw), self._TOP))
        self._goal, self._astray = None, self._PATIENCE
        self.frame = self._frame(self._eye, self._yaw)

    def consider(self, head: Frame, attended: bool) -> None:
        eye, facing = head[0], heading(head[1])
        anchor, yaw = self._goal or (self._eye, self._yaw)
        frame = self._frame(anchor, yaw) if self._goal else self.frame
        x, _, z = sub(frame[0], eye)
        aside = abs(math.remainder(math.atan2(-x, -z) - facing, math.tau))
        near = self._NEAREST < math.hypot(x, z) < self._FURTHEST
        lost = aside > self._LOST or not near or abs(anchor[1] - eye[1]) > self._RISE
        lost = lost or abs(math.remainder(math.atan2(-x, -z) - yaw, math.tau)) > self._LOST
        cost = 0.0 if lost or self._central else self._cost(eye, frame)
        self._astray = self._astray + 1 if (lost or cost >= NEEDED) and not attended else 0
        jumped = not self._placed or distance(anchor, eye) > self._JUMP
        if not jumped and self._astray < self._PATIENCE:
            return
        self._astray, (least, best) = 0, self._best(eye, facing)
        if jumped:
            # A debrief opens where the trainee is looking, which may well be down at the work.
            rise = rotate(head[1], FORWARD)[1] if self._central else 0.0
            self._pitch = max(self._STEEPEST, min(rise + 0.2, 0.0))
            self._eye, self._yaw, self._goal, self._placed = eye, best, None, True
            self.frame = self._frame(eye, best)
        elif lost or least < cost - NEEDED / 2:
            # From far behind it would take long to come round, unseen.
            behind = math.remainder(self._yaw - facing, math.tau)
            self._yaw = facing + max(-self._ENTRY, min(behind, self._ENTRY))
            self._goal = eye, best

    def follow(self, head: Frame, seconds: float) -> None:
        if not self._placed:
            self.consider(head, attended=False)
        if self._goal is None or self.pinned:
            return
        (eye, yaw), share = self._goal, _share(seconds)
        if abs(yaw - self._yaw) + distance(eye, self._eye) < _ARRIVED:
            self._goal = None
        self._eye, self._yaw = mix(self._eye, eye, share), self._yaw + (yaw - self._yaw) * share
        self.frame = self._frame(self._eye, self._yaw)

    def hold(self, head: Frame, origin: Vec, direction: Vec, reach: float, at: Vec) -> Frame:
        """It turns to face the eyes."""
        point = along(origin, direction, reach)
        middle = (point[0], point[1] - 0.4 * self.height * self.scale, point[2])
        turn = _toward(sub(sub(middle, rotate(self.frame[1], (at[0], 0.0, 0.0))), head[0]))
        return sub(point, rotate(turn, at)), turn

    def toasts(self, head: Frame, height: float, fresh: bool) -> Frame:
        """They keep clear of where a gliding window will stop."""
        width, window = WIDTH * self.scale, self.frame
        if self._goal and not self.pinned:
            window = self._frame(*self._goal)
        size, its = (width, height * self.scale), (width, self.height * self.scale)
        last = None if fresh else self._toasts
        self._toasts = toast_place(head, last, size, (window, its), self._cover)
        return self._toasts

    def _best(self, eye: Vec, facing: float) -> tuple[float, float]:
        """The least cost, and the yaw that has it. Looking aside costs a little."""
        if self._central:
            return 0.0, facing
        turns = [(effort, -self._side * math.radians(angle)) for effort, angle in self._ASIDE]
        turns += [(effort + 0.8, -turn) for effort, turn in turns]
        return min(
            (effort + self._cost(eye, self._frame(eye, facing + turn)), facing + turn)
            for effort, turn in turns
        )

    def _frame(self, eye: Vec, yaw: float) -> Frame:
        turn = multiply(about(Y, yaw), about(X, self._pitch)) if self._pitch else about(Y, yaw)
        return to_world((eye, turn), self._TOP), turn


def _toward(offset: Vec) -> Quat:
    """Level from side to side, with its -Z along `offset`."""
    x, y, z = offset
    return multiply(about(Y, math.atan2(-x, -z)), about(X, math.atan2(y, math.hypot(x, z))))
