"""The mouse and keys of one who only watches: they fly the camera, and point at panels."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial

from drillbay.components.input import Input
from drillbay.devices.desktop.camera import Camera, Cursor
from drillbay.devices.desktop.controls import AIM_START, HUD_KEYS, LONGEST_FRAME, WALK_SPEED, Key
from drillbay.devices.display import DisplayFrame
from drillbay.kernels.rotation import UPRIGHT, about, rotate
from drillbay.kernels.vector import ZERO, Vec, Y, add, scale

_FLIGHTS: dict[Key, Vec] = {
    "w": (0.0, 0.0, -1.0),
    "s": (0.0, 0.0, 1.0),
    "a": (-1.0, 0.0, 0.0),
    "d": (1.0, 0.0, 0.0),
    "e": (0.0, 1.0, 0.0),
    "q": (0.0, -1.0, 0.0),
}
_REPEATING: set[Key] = {"left", "right", ",", "."}
_HURRY = 3.0  # times the usual speed
_NOTCH = 0.1  # m
_DIP = 0.08
"""Of the window's height, so that the front of a bench shows over a replay's bar."""


class Roamer:
    """A frame shows one edge of a button at most, so a click between two frames is not lost."""

    def __init__(self, camera: Camera, cursor: Cursor, trainee: Input) -> None:
        """In a facility the view starts with the `trainee`, who may go from room to room."""
        self.camera, self._cursor = camera, cursor
        self._usual = trainee if camera.scene.floorplan else None
        self.ridden: Input | None = None
        """Whose head the camera is in."""
        self._input, self._time = Input(), 0.0
        self._events: deque[Callable[[], None]] = deque()
        self._down: set[Key] = set()
        self._pressed: list[Key] = []
        self._looking = self._edge = False
        self.recentre()

    def move(self, cursor: Cursor) -> None:
        self._events.append(partial(self._move, cursor))

    def left_button(self, down: bool) -> None:
        self._events.append(partial(self._pull, down))

    def right_button(self, down: bool) -> None:
        self._events.append(partial(setattr, self, "_looking", down))

    def scroll(self, notches: float) -> None:
        self._events.append(partial(self._scroll, notches))

    def key(self, key: Key, down: bool) -> None:
        """A key that repeats goes down again without coming up."""
        self._events.append(partial(self._key, key, down))

    def text(self, characters: str) -> None:
        """There is nothing to type into."""

    def recentre(self) -> None:
        self.camera.recentre()
        self.camera.look(0.0, _DIP)
        self.ridden = self._usual

    def frame(self, elapsed: float, focused: bool) -> DisplayFrame:
        camera, viewer, elapsed = self.camera, self._input, min(elapsed, LONGEST_FRAME)
        # The first frame, like the one after Esc, shows that nothing is pressed.
        self._edge, viewer.left.menu = viewer.left.menu or not viewer.head_valid, False
        self._time += elapsed
        self._pressed = []
        while self._events and not self._edge:
            self._events.popleft()()
        self._fly(elapsed)
        if self.ridden:
            camera.ride(self.ridden)
        viewer.rig.frame = camera.scene.spawn, UPRIGHT
        viewer.head.frame, viewer.head_valid = camera.frame, True
        viewer.right.place((camera.ray(self._cursor).at(AIM_START), camera.aim(self._cursor)))
        shortcuts = "".join(HUD_KEYS.get(key, "") for key in self._pressed)
        keys = tuple(self._pressed)
        return DisplayFrame(self._time, viewer, focused, shortcuts=shortcuts, keys=keys)

    def _move(self, cursor: Cursor) -> None:
        if self._looking:
            self.camera.look(cursor[0] - self._cursor[0], cursor[1] - self._cursor[1])
            self.ridden = None
        self._cursor = cursor

    def _pull(self, down: bool) -> None:
        self._input.right.trigger, self._edge = float(down), True

    def _scroll(self, notches: float) -> None:
        self.camera.fly(scale(self.camera.ray(self._cursor).direction, notches * _NOTCH))
        self.ridden = None

    def _key(self, key: Key, down: bool) -> None:
        if not down:
            self._down.discard(key)
        elif key in _REPEATING or key not in self._down:
            self._down.add(key)
            self._pressed.append(key)
            if key == "home":
                self.recentre()
            elif key == "escape":
                self._input.left.menu = self._edge = True

    def _fly(self, seconds: float) -> None:
        way = ZERO
        for key, step in _FLIGHTS.items():
            if key in self._down or key in self._pressed:
                way = add(way, step)
        if way != ZERO:
            speed = WALK_SPEED * self.camera.pace(hurried=False)
            stride = speed * seconds * (_HURRY if "shift" in self._down else 1.0) / math.hypot(*way)
            self.camera.fly(rotate(about(Y, self.camera.yaw), scale(way, stride)))
            self.ridden = None
